import { type FormatReader, notASitemap, type OnEntry } from './entry.js';

/** Reads a URL a line. Other lines are passed over, but a file with no URL at all is not a sitemap. */
export function textReader(onEntry: OnEntry): FormatReader {
  let unfinished = '';
  let hasUrl = false;

  function readLine(line: string): void {
    const url = line.trim();
    if (!/^https?:\/\//i.test(url)) return;
    hasUrl = true;
    onEntry({ kind: 'page', url });
  }

  return {
    write(text) {
      const lines = text.split(/[\r\n]+/);
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? '';
      lines.forEach(readLine);
    },
    end() {
      readLine(unfinished);
      if (!hasUrl) throw notASitemap('it is not XML, and no line of it is an http or https URL');
    },
  };
}
