/** The libraries behind `page.$`. They load at first use, which a getter cannot do with `import`. */

import { createRequire } from 'node:module';

interface Libraries {
  cheerio: typeof import('cheerio');
  'cheerio/slim': typeof import('cheerio/slim');
  'css-select': typeof import('css-select');
  domhandler: typeof import('domhandler');
  htmlparser2: typeof import('htmlparser2');
  parse5: typeof import('parse5');
  'parse5-htmlparser2-tree-adapter': typeof import('parse5-htmlparser2-tree-adapter');
}

const require = createRequire(import.meta.url);
/** `require` looks for the file again at each call. */
const loaded: Partial<Libraries> = {};

export function library<Name extends keyof Libraries>(name: Name): Libraries[Name] {
  loaded[name] ??= require(name);
  return loaded[name] as Libraries[Name];
}

export function atFirstUse<T>(create: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= create());
}
