import { isIP } from 'node:net';

/** True for the hosts that can be reached without DNS: `localhost` and IP addresses. */
export const isLiteralHost = ({ hostname }: URL): boolean =>
  hostname === 'localhost' || hostname.startsWith('[') || isIP(hostname) !== 0;

/** Reads a URL as people type it: `example.com` means https, while `localhost:3000` and IP addresses mean http. */
export function toUrl(text: string): URL | undefined {
  // The URL parser would drop these, and join two URLs into one.
  if (/[\t\r\n]/.test(text)) return undefined;
  if (/^https?:\/\//i.test(text)) return URL.parse(text) ?? undefined;

  const url = URL.parse(`http://${text}`);
  // A path or an e-mail address would parse as a host too.
  if (!url || /^[./\\]/.test(text) || url.username) return undefined;
  // A bare number would parse as an address: 1.5 as 1.0.0.5.
  if (isIP(url.hostname) && !text.startsWith(url.hostname)) return undefined;
  if (isLiteralHost(url)) return url.port === '443' ? new URL(`https://${text}`) : url;
  if (!/^[\w-]+(\.[\w-]+)+\.?$/.test(url.hostname)) return undefined;
  return /^[^/]*:80(\/|$)/.test(text) ? url : new URL(`https://${text}`);
}

/** Says that `text` is no URL, without its password or more than a line of it. */
export function notAUrl(text: string): string {
  const shown = text.replace(/^(\w*:?\/\/)?[^/:]*:.*@/, '$1…@');
  return `"${shown.length > 80 ? `${shown.slice(0, 80)}…` : shown}" is not an http or https URL.`;
}
