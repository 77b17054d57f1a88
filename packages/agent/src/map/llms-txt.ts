/** An item of a list that starts with a link: `- [name](url): note`. The URL may hold one level of brackets. */
const ITEM = /^[ \t]*[-*+][ \t]+\[([^\n]{0,300}?)\]\(<?((?:[^\s()<>]|\([^\s()]*\)){1,2048})>?[ )]/gm;

export function linksInLlmsTxt(text: string): { title: string; url: string }[] {
  return [...text.matchAll(ITEM)].map(([, title = '', url = '']) => ({ title, url }));
}
