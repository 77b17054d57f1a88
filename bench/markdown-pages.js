import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';

/** Each of Debian's manuals, with the elements in which its generator puts the content and the navigation. */
export const GENERATORS = {
  Sphinx: {
    apt: 'python3.11-doc',
    folder: 'python3.11-doc/html',
    content: '[role=main]',
    navigation: '.mobile-nav, div.related, .sphinxsidebar, div.footer',
  },
  DocBook: {
    apt: 'postgresql-doc-15',
    folder: 'postgresql-doc-15/html',
    content: 'body',
    navigation: '.navheader, .navfooter',
  },
  AsciiDoc: { apt: 'git-doc', folder: 'git-doc', content: '#content', navigation: '#footer' },
  Doxygen: {
    apt: 'libeigen3-doc',
    folder: 'libeigen3-dev/html',
    content: '.contents',
    navigation: '#top, #side-nav, #nav-path, .header .summary',
  },
  MkDocs: {
    apt: 'mkdocs-doc',
    folder: 'mkdocs/html',
    content: '[role=main]',
    navigation: '.navbar, .bs-sidebar, footer, .modal',
  },
};

/** Up to `count` pages, evenly spaced in the order of their paths. */
export function samplePages({ apt, folder }, count) {
  const root = `/usr/share/doc/${folder}`;
  assert(existsSync(root), `${root} is missing. On Debian 12: apt-get install ${apt}`);
  const paths = readdirSync(root, { recursive: true })
    .filter((path) => path.endsWith('.html'))
    .sort();
  const size = Math.min(count, paths.length);
  return Array.from({ length: size }, (_, index) => {
    const path = paths[Math.floor(((index + 0.5) * paths.length) / size)];
    return { url: `https://docs.example/${path}`, bytes: readFileSync(`${root}/${path}`) };
  });
}
