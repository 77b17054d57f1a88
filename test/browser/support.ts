import { execFileSync } from 'node:child_process';
import { describe } from 'vitest';
import { findInstall } from '../../packages/browser/src/install.js';
import { collect } from '../support/collect.js';
import { html } from '../support/site.js';

const missing = await findInstall(undefined).then(
  () => undefined,
  (error) => error.message,
);

export function describeRendering(name, defineTests) {
  if (missing) process.stderr.write(`Skipping "${name}". ${missing}\n`);
  describe.skipIf(missing)(name, { timeout: 60_000 }, defineTests);
}

export const script = (body, headers = {}) => ({ body, headers: { 'content-type': 'text/javascript', ...headers } });

/** An empty shell that runs `code`, in which `show(text)` adds a paragraph and `get(url)` fetches text. */
export const app = (code, rest = '', headers = {}) =>
  html(
    `<!doctype html><div id="app"></div>${rest}<script type="module">
      const show = (text) => app.append(Object.assign(document.createElement('p'), { textContent: text }));
      const get = (url, init) => fetch(url, init).then((answer) => answer.text(), () => 'refused');
      ${code}
    </script>`,
    headers,
  );

export const shown = (page) =>
  page
    .$('p')
    .toArray()
    .map((element) => page.$(element).text());

export const render = (seeds, options = {}) => collect(seeds, { render: true, ...options });

/** The running processes below one, each with its command line. */
export function descendantsOf(root) {
  const all = processes();
  const below = (parent) => all.filter(({ ppid }) => ppid === parent).flatMap((child) => [child, ...below(child.pid)]);
  return below(root).filter(({ command }) => /chrom/.test(command));
}

export function processes() {
  const rows = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,stat=,args='], { encoding: 'utf8' })
    .trim()
    .split('\n');
  return rows
    .map((row) => row.trim().split(/\s+/))
    .filter(([, , state]) => !state.startsWith('Z'))
    .map(([pid, ppid, , ...words]) => ({ pid: Number(pid), ppid: Number(ppid), command: words.join(' ') }));
}
