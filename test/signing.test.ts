import { generateKeyPairSync, hash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { inspect } from 'node:util';
import { createFetch } from 'mannerly';
import { expect, it, onTestFinished } from 'vitest';
import { verify } from 'web-bot-auth';
import { verifierFromJWK } from 'web-bot-auth/crypto';
import { collect } from './support/collect.js';
import { html, onLoopback, redirect, scratch, serve, status } from './support/site.js';

const newKey = (type = 'ed25519') => generateKeyPairSync(type).privateKey.export({ format: 'jwk' });
const key = newKey();
const { d, ...publicKey } = key;
const agent = 'https://bot.example';
const signing = { key, agent };

async function check({ method, path, headers }, host = headers.host) {
  return verify({ method, url: `http://${host}${path}`, headers }, await verifierFromJWK(publicKey));
}

it('signs robots.txt, redirects and retries, each for its own host and at its own time', async () => {
  const site = await serve({ '/b': ({ nth }) => (nth === 0 ? status(503, { 'retry-after': '1' }) : html('x')) });
  site.routes['/'] = redirect(site.at('b.test', '/b'));
  await collect(site.at('a.test'), { signing });

  expect(site.hits.map(({ path }) => path)).toEqual(['/robots.txt', '/', '/robots.txt', '/b', '/b']);
  const keyid = hash('sha256', JSON.stringify({ crv: key.crv, kty: key.kty, x: key.x }), 'base64url');
  for (const hit of site.hits) {
    await check(hit);
    await expect(check(hit, 'other.test')).rejects.toThrow('invalid signature');
    expect(hit.headers['signature-agent']).toBe(`"${agent}"`);
    expect(hit.headers['signature-input']).toContain(`keyid="${keyid}"`);
  }
  const [first, retry] = site.hits.slice(-2).map(({ headers }) => headers['signature-input'].match(/created=(\d+)/)[1]);
  expect(Number(retry)).toBeGreaterThan(Number(first));
});

it("replaces a caller's own signature headers", async () => {
  const site = await serve({ '/': html('x') });
  const fetch = createFetch({ ...onLoopback, signing });
  onTestFinished(() => fetch.close());
  const headers = { Signature: 'theirs=:AA==:', 'Signature-Input': 'theirs=()', 'Signature-Agent': '"theirs"' };
  await fetch(site.url, { method: 'POST', body: 'x', headers });
  await check(site.pageHits[0]);
  expect(JSON.stringify(site.pageHits[0].headers)).not.toContain('theirs');
});

it('keeps the key out of the state', async () => {
  const site = await serve({ '/': html('x') });
  const path = scratch();
  await collect(site.url, { signing, state: path('state.db') });
  const stored = readdirSync(path()).map((name) => readFileSync(path(name), 'latin1'));
  expect(stored.join()).toContain(site.url);
  expect(stored.join()).not.toContain(d);
});

it.each([
  ['a public key', { key: publicKey, agent }, 'signing.key'],
  ['a key as text', { key: JSON.stringify(key), agent }, 'signing.key'],
  ['halves of two keys', { key: { ...key, x: newKey().x }, agent }, 'signing.key'],
  ['another curve', { key: newKey('ed448'), agent }, 'signing.key'],
  ['the key alone', key, 'signing.key'],
  ['no agent', { key }, 'signing.agent'],
  ['an agent without TLS', { key, agent: 'http://bot.example' }, 'signing.agent'],
  ['an agent with a path', { key, agent: `${agent}/keys` }, 'signing.agent'],
])('refuses %s without showing the key', async (_name, wrong, named) => {
  const error = await (async () => createFetch({ signing: wrong }))().catch((error) => error);
  expect(error).toMatchObject({ code: 'ERR_INVALID_OPTION', message: expect.stringContaining(named) });
  expect(inspect(error)).not.toContain(d);
});
