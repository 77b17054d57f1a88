// Installs the package in an empty folder and uses it there: command line, import, require and types.
// usage: tsx .ci/check-install.ts TARBALL|GIT_URL
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { startDemoSite } from '../examples/demo-site/server.js';
import manifest from '../package.json' with { type: 'json' };

const [source] = process.argv.slice(2);
assert(source, 'Name a tarball or a git URL.');

const program = `
import { crawl } from 'mannerly';
import { read } from 'mannerly/agent';
import { parseRobots } from 'mannerly/robots';
import { testerPage } from 'mannerly/workbench';

const url = process.argv[2] ?? '';
for await (const page of crawl(url, { allowPrivate: true, maxPages: 1 })) {
  // @ts-expect-error: this passes unnoticed if the declarations have decayed to any.
  page.status satisfies string;
  console.log(page.$('h1').text(), parseRobots('User-agent: *\\nDisallow: /').check(url, 'FooBot').allowed);
}
const { markdown } = await read(url, { allowPrivate: true });
console.log(markdown.includes('# Harbour Notes'), (await testerPage({ robots: '' })).includes('<script'));
`;

const folder = mkdtempSync(join(tmpdir(), 'mannerly-install-'));
const site = await startDemoSite();
const run = async (command: string, ...args: string[]) =>
  (await promisify(execFile)(command, args, { cwd: folder })).stdout;

try {
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  writeFileSync(join(folder, 'program.ts'), program);
  const tools = (['typescript', '@types/node'] as const).map((name) => `${name}@${manifest.devDependencies[name]}`);
  await run('npm', 'install', '--no-audit', '--no-fund', source, ...tools);

  const row = JSON.parse(await run('npx', '--no', 'mannerly', 'crawl', site.url, '--max-pages', '1'));
  assert.equal(row.title, 'Harbour Notes');

  await run('npx', '--no', '--', 'tsc', '--strict', '--module', 'nodenext', '--types', 'node', 'program.ts');
  assert.equal(await run('node', 'program.js', site.url), 'Harbour Notes false\ntrue true\n');

  assert.equal(await run('node', '--print', 'typeof require("mannerly").crawl'), 'function\n');
  console.log('The command line, import, require and types all work.');
} finally {
  await site.close();
  rmSync(folder, { recursive: true });
}
