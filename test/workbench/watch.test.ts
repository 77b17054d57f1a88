import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { readHistory, watchRobots } from 'mannerly/workbench';
import { expect, it } from 'vitest';
import { onLoopback, robots, scratch, serve, status } from '../support/site.js';

const OPEN = robots('User-agent: *', 'Disallow: /cart');
const CLOSED = robots('User-agent: *', 'Disallow: /');
const hangUp = ({ request }) => void request.socket.destroy();

async function watched() {
  const [site, at] = [await serve(), scratch()];
  const folder = at();
  const see = async (reply, options = {}) => {
    site.routes['/robots.txt'] = reply;
    return (await watchRobots([site.url], { ...onLoopback, folder, ...options }))[0];
  };
  return { site, folder, see, kept: (name = '') => at(`http_127.0.0.1_${site.port}/${name}`) };
}

it.each([
  ['same', false, OPEN],
  ['edited', false, robots('# Shop', 'user-agent: *', 'disallow: /cart')],
  ['changed', true, CLOSED],
  ['changed', true, robots('User-agent: *', 'Dissallow: /cart')],
  ['changed', true, status(404)],
  ['failing', true, status(503)],
  ['failing', true, status(403)],
  ['failing', true, hangUp],
])('a second look is %s, with alarm %s (%#)', async (event, alarm, reply) => {
  const { see } = await watched();
  expect(await see(OPEN)).toMatchObject({ alarm: false, look: { event: 'first' } });
  const result = await see(reply);
  expect(result).toMatchObject({ alarm, look: { event } });
  expect(result.diff !== undefined).toBe(event === 'changed');
});

it('compares across an outage, and keeps each version and status', async () => {
  const { site, folder, see, kept } = await watched();
  for (const reply of [OPEN, hangUp, OPEN, status(500), CLOSED, CLOSED]) await see(reply);
  const looks = await readHistory(site.url, { folder });
  expect(looks.map(({ event, status }) => `${event} ${status}`)).toEqual([
    'first 200',
    'failing 0',
    'same 200',
    'failing 500',
    'changed 200',
    'same 200',
  ]);
  expect(looks[4].diff.access).toContainEqual(expect.objectContaining({ change: 'closes', url: '/' }));
  expect([0, 4].map((i) => readFileSync(kept(`${looks[i].version}.txt`), 'utf8'))).toEqual([OPEN.body, CLOSED.body]);
  expect(readdirSync(kept())).toHaveLength(3);
});

it('shows 30 days unless asked for more, and forgets nothing', async () => {
  const { site, folder, see, kept } = await watched();
  const { look } = await see(OPEN);
  const aged = (days) => JSON.stringify({ format: 1, ...look, at: new Date(Date.now() - days * 864e5).toISOString() });
  writeFileSync(kept('log.jsonl'), `${aged(400)}\n${aged(29.9)}`);
  await see(OPEN);
  expect(await readHistory(site.url, { folder })).toHaveLength(2);
  expect(await readHistory(site.url, { folder, days: 401 })).toHaveLength(3);
});

it('goes on after a line that a crash cut short', async () => {
  const { site, folder, see, kept } = await watched();
  await see(OPEN);
  appendFileSync(kept('log.jsonl'), '\n{"format":1,"at":"20');
  await see(CLOSED);
  expect((await readHistory(site.url, { folder })).map(({ event }) => event)).toEqual(['first', 'changed']);
});

it('raises an alarm again if it was never delivered', async () => {
  const { see } = await watched();
  await see(OPEN);
  await expect(see(CLOSED, { onResult: () => Promise.reject(new Error('No mail')) })).rejects.toThrow('No mail');
  expect((await see(CLOSED)).look.event).toBe('changed');
});

it('keeps a Retry-After from one run to the next', async () => {
  const { site, see } = await watched();
  await see(status(429, { 'retry-after': '3600' }));
  expect(await see(OPEN)).toMatchObject({ paused: true, alarm: true });
  expect(site.hits).toHaveLength(1);
});

it("lets neither a site's failure nor its history stop the others", async () => {
  const { site, folder, see, kept } = await watched();
  await see(OPEN);
  appendFileSync(kept('log.jsonl'), '\n{"format":2}');
  const [down, up] = [await serve({ '/robots.txt': hangUp }), await serve({ '/robots.txt': OPEN })];
  const results = await watchRobots([site.url, down.url, up.url, `${up.url}again`], { ...onLoopback, folder });
  expect(results.map(({ look, error }) => look?.event ?? error.code)).toEqual([
    'ERR_STATE_REFUSED',
    'failing',
    'first',
  ]);
});

it.each([
  ['http://127.0.0.1/', {}, '`sites` must be an array'],
  [[], { foldr: 'history' }, 'Did you mean `folder`?'],
])('refuses watchRobots(%j, %j)', async (sites, options, message) => {
  await expect(watchRobots(sites, options)).rejects.toThrow(message);
});
