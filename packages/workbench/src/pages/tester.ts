import { check } from '@mannerly/fetcher';
import * as z from 'zod/mini';
import { robotsFile } from '../file-option.js';
import { documentOf } from './document.js';
import { html } from './html.js';
import type { TesterData } from './tester-data.js';

export interface TesterOptions {
  /** The site that the file belongs to, such as `https://example.com`. */
  origin?: string;
  /** The live file, which edits are compared with. */
  robots: Uint8Array | string;
  /** Absolute URLs or paths to begin with. The default is `/` and some paths that the file names. */
  urls?: readonly string[];
}

const isSite = (value: unknown) => typeof value === 'string' && /^https?:/i.test(value) && URL.canParse(value);

const shape = {
  origin: z.optional(check.expect<string>('an origin such as https://example.com', isSite)),
  robots: robotsFile,
  urls: z.optional(z.readonly(z.array(check.text))),
};

const main = html`
<noscript><p class="notice">The tester needs JavaScript.</p></noscript>
<p id="failure" class="notice" role="alert"></p>
<div class="columns">
<div>
  <section aria-labelledby="file-title">
    <div class="heading">
      <h2 id="file-title">The file</h2>
      <button id="reset" type="button" disabled>Back to live</button>
      <button id="download" type="button">Download</button>
    </div>
    <div id="editor"></div>
    <p id="status" class="quiet" role="status"></p>
  </section>
  <section aria-labelledby="changes-title">
    <h2 id="changes-title">What your edit changes</h2>
    <div id="changes"></div>
  </section>
  <section aria-labelledby="findings-title">
    <h2 id="findings-title">Findings</h2>
    <div id="findings"></div>
  </section>
</div>
<div>
  <section>
    <div class="heading"><h2><label for="urls">URLs or paths, one to a line</label></h2></div>
    <textarea id="urls" rows="4" spellcheck="false" autocapitalize="off" aria-describedby="url-notes"></textarea>
    <div id="url-notes" class="quiet" aria-live="polite"></div>
  </section>
  <section aria-labelledby="grid-title">
    <h2 id="grid-title">Who may fetch what</h2>
    <p id="reason" role="status"></p>
    <div class="scroller"><table id="grid" role="grid" aria-labelledby="grid-title" aria-describedby="grid-help"></table></div>
    <p id="grid-help" class="quiet">Click a verdict, or move with the arrow keys, to highlight the line that decides it.</p>
  </section>
</div>
</div>`;

function suggestedPaths(text: string): string[] {
  const plainPaths = text.match(/(?<=^(?:dis)?allow: ?)\/[\w/.-]+$/gim) ?? [];
  return [...new Set(['/', ...plainPaths])].slice(0, 4);
}

/** One HTML file in which to edit a robots.txt and see what each bot makes of it. */
export async function testerPage(options: TesterOptions): Promise<string> {
  const { origin, robots, urls } = check.checkOptions(shape, options);
  const [{ default: code }, { default: style }, { legacyHookDecode }] = await Promise.all([
    import('inline:./browser/main.ts'),
    import('inline:./styles/tester.css'),
    import('@exodus/bytes/encoding.js'),
  ]);
  const bytes = Buffer.from(robots);
  const text = legacyHookDecode(bytes);
  const data: TesterData = {
    origin: origin && new URL(origin).origin,
    text,
    bytes: bytes.toString('base64'),
    urls: urls?.length ? urls : suggestedPaths(text),
  };
  const subtitle = data.origin ?? 'A local file';
  return documentOf({ title: 'robots.txt tester', subtitle, style, main, script: { code, data } });
}
