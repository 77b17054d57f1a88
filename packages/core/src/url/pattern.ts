/**
 * A RegExp is tested on the whole URL. A string is a glob in which `*` stands for any run: with `://` it matches
 * from the start of the URL, with a leading `/` from the start of the path, and otherwise anywhere.
 */
export type Pattern = string | RegExp;

export function matcherFor(pattern: Pattern): (url: URL) => boolean {
  // `search` ignores the state that a global RegExp keeps between tests.
  if (pattern instanceof RegExp) return ({ href }) => href.search(pattern) >= 0;

  const fromPath = pattern.startsWith('/');
  const anchored = fromPath || pattern.includes('://');
  const escaped = pattern.toWellFormed().replace(/[^!-~]+/g, encodeURI);
  const [head = '', ...parts] = (anchored ? escaped : `*${escaped}`).split('*');
  return (url) => {
    const text = fromPath ? url.pathname + url.search : url.href;
    let position = head.length;
    const findsNext = (part: string) => {
      const found = text.indexOf(part, position);
      position = found + part.length;
      return found >= 0;
    };
    return text.startsWith(head) && parts.every(findsNext);
  };
}
