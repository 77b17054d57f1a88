// Type-checks every TypeScript sample in the README and the manual, each as a program of its own.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { root, run } from './run.js';

// Within node_modules, so that a sample finds the libraries that it imports.
const folder = join(root, 'node_modules/.cache/samples');
const pages = ['README.md', ...readdirSync(join(root, 'docs')).map((file) => `docs/${file}`)].filter((page) =>
  page.endsWith('.md'),
);

rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
const files = pages.flatMap((page) => {
  const text = readFileSync(join(root, page), 'utf8');
  return [...text.matchAll(/^ *```(?:ts|js|typescript|javascript)\n(.*?)^ *```/gms)].map(({ 1: code, index }) => {
    // Named and padded so that an error points at the page and its line.
    const line = text.slice(0, index).split('\n').length;
    const file = `${basename(page)}.${line}.mts`;
    writeFileSync(join(folder, file), '\n'.repeat(line) + code);
    return file;
  });
});
const config = { extends: join(root, 'tsconfig.json'), include: [join(root, 'packages/*/src/**/*.d.ts')], files };
writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));
run('npx tsc --project node_modules/.cache/samples');
console.log(`${files.length} samples type-check.`);
