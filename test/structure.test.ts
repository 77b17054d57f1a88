import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';

const root = fileURLToPath(new URL('..', import.meta.url));

/** A package may import only from the layers after its own. */
const LAYERS = [['cli'], ['workbench', 'agent'], ['core'], ['browser'], ['fetcher'], ['scheduler', 'robots']];
const layerOf = (name) => LAYERS.findIndex((layer) => layer.includes(name));

function importsOf(name) {
  const source = join(root, 'packages', name, 'src');
  const files = readdirSync(source, { recursive: true }).filter((file) => file.endsWith('.ts'));
  return files.flatMap((file) => {
    const text = readFileSync(join(source, file), 'utf8');
    const targets = [...text.matchAll(/(?:\bfrom |\bimport[ (])'([^']+)'/g)].map(([, target]) => target);
    return targets.map((target) => ({ source, file: join(source, file), target }));
  });
}

it.each(readdirSync(join(root, 'packages')))('%s imports only from the layers below it, and by their index', (name) => {
  const isSound = ({ source, file, target }) => {
    if (target.startsWith('.')) {
      const path = resolve(dirname(file), target);
      return path.startsWith(source + sep) || path === join(root, 'package.json');
    }
    return target.startsWith('@mannerly/')
      ? layerOf(target.slice('@mannerly/'.length)) > layerOf(name)
      : !/^mannerly/.test(target);
  };
  expect(layerOf(name)).toBeGreaterThanOrEqual(0);
  expect(importsOf(name).filter((each) => !isSound(each))).toEqual([]);
});

it('robots imports nothing of Node, so it runs in a browser', () => {
  expect(importsOf('robots').filter(({ target }) => target.startsWith('node:'))).toEqual([]);
});

it('the README lists every page of the manual, and no link between pages is broken', () => {
  const manual = readdirSync(join(root, 'docs'))
    .filter((file) => file.endsWith('.md'))
    .map((file) => join(root, 'docs', file));
  const linksIn = (page) =>
    [
      ...readFileSync(page, 'utf8')
        .replace(/```.*?```|`.*?`/gs, '')
        .matchAll(/\]\((?!https?:|#)([^)#]+)/g),
    ].map(([, href]) => resolve(dirname(page), href));
  const readme = join(root, 'README.md');
  expect(manual.filter((page) => !linksIn(readme).includes(page))).toEqual([]);
  expect([readme, ...manual].flatMap(linksIn).filter((path) => !existsSync(path))).toEqual([]);
});
