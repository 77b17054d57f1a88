import type { Syntax } from './engines.js';

const NAME = /^\w(?:[\w.-]*\w)?/;
const BROWSER_PART = /^(mozilla|applewebkit|khtml|gecko|chrome|firefox|safari|version|mobile|msie|trident|edge?)$/i;

/** The name that robots.txt knows a crawler by: `FooBot` in `FooBot/1.0` and in `Mozilla/5.0 (compatible; FooBot/1.0)`. */
export function productToken(userAgent: string): string {
  const text = userAgent.trim();
  const first = nameAtStart(text);
  if (first.toLowerCase() !== 'mozilla') return first;
  const afterCompatible = /compatible[;,] *([^;)]*)/i.exec(text)?.[1] ?? '';
  const outsideComments = text.replace(/\([^()]*\)/g, ' ').split(/[\s;]+/);
  const versioned = text.split(/[\s;()]+/).filter((word) => /^[\w.-]+\/v?\d/.test(word));
  const candidates = [afterCompatible, ...outsideComments, ...versioned].filter((word) => !/^https?:/.test(word));
  return (
    candidates.map(nameAtStart).find((name) => /^[a-z]|^\d+[a-z]/i.test(name) && !BROWSER_PART.test(name)) ?? first
  );
}

/** The crawlers that the value of a User-agent line names, in lower case. */
export function namesIn(value: string, names: Syntax['names']): string[] {
  if (/^\*([ \t]|$)/.test(value)) return ['*'];
  const name = value.toLowerCase();
  // Every engine reads a simple name alike.
  if (/^[a-z][a-z-]*[a-z]$/.test(name)) return [name];
  if (names === 'letters') return name.match(/^[a-z_-]+/) ?? [];
  if (names === 'alphanumeric') return name.match(NAME) ?? [];
  const listed = name.includes('(') ? [name] : name.split(',');
  return listed.map(intendedName).filter(Boolean);
}

function intendedName(written: string): string {
  const name = written.replace(/^[\s:"']+/, '');
  return /^\*(?![\w*])/.test(name) ? '*' : productToken(name.replace(/^\*+/, ''));
}

const nameAtStart = (text: string) => NAME.exec(text)?.[0] ?? '';

/** A name from `namesIn`, in the letter case that the line gives it. */
export function asWritten(name: string, value: string): string {
  const start = value.toLowerCase().indexOf(name);
  return value.slice(start, start + name.length);
}
