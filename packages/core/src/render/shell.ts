import { loadDom } from '../html/dom.js';

/** Room for "Loading…", and for a banner or a line of help beside an empty mount point. */
const MAX_CHARS = { alone: 30, besideMount: 400 };
const PROGRAMS = 'script:not([type]), script[type=""], script[type="module" i], script[type*="javascript" i]';
const NOT_CONTENT = 'head, title, script, style, noscript, template, svg, nav, header, footer';
/** Where React, Vue, Next, Nuxt, Gatsby, Svelte, Quasar and Angular put an app, and where any might. */
const MOUNTS = '#root, #app, #__next, #__nuxt, #___gatsby, #svelte, #q-app, app-root, main';

const charsIn = (text: string) => text.replace(/\s+/g, '').length;

/** Whether a page has scripts, and next to nothing to read without them. */
export function isShell(html: string): boolean {
  if (!/<script/i.test(html)) return false;
  try {
    const $ = loadDom(html, 'htmlparser2', 'text/html', 'about:blank');
    if ($(PROGRAMS).length === 0) return false;
    $(NOT_CONTENT).empty();
    const chars = charsIn($.root().text());
    if (chars > MAX_CHARS.besideMount) return false;
    return chars <= MAX_CHARS.alone || $(MOUNTS).is((_index, mount) => charsIn($(mount).text()) === 0);
  } catch {
    // A page past the parser's limits is anything but empty.
    return false;
  }
}
