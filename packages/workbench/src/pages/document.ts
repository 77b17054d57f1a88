import { createHash, randomUUID } from 'node:crypto';
import { html, Markup } from './html.js';

interface Parts {
  title: string;
  subtitle: string;
  style: string;
  main: Markup;
  /** The script finds its data as JSON in the element `#data`. */
  script?: { code: string; data: unknown };
}

function policyFor(styleNonce: string, code: string | undefined): string {
  const rules = ["default-src 'none'", "base-uri 'none'", "form-action 'none'", `style-src 'nonce-${styleNonce}'`];
  if (code) rules.push(`script-src 'sha256-${createHash('sha256').update(code).digest('base64')}'`, 'worker-src blob:');
  return rules.join('; ');
}

/** Entities mean nothing inside a script element, and only a `<` can end one. */
const asJson = (data: unknown) => new Markup(JSON.stringify(data).replaceAll('<', '\\u003c'));

/** A whole page, which may load nothing and run no script but its own. */
export function documentOf({ title, subtitle, style, main, script }: Parts): string {
  // A nonce rather than a hash, because the editor adds a style sheet of its own.
  const styleNonce = randomUUID();
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policyFor(styleNonce, script?.code)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>${title}: ${subtitle}</title>
<style nonce="${styleNonce}">${new Markup(style)}</style>
</head>
<body>
<header><h1>${title}</h1><p>${subtitle}</p></header>
<main>${main}</main>
<footer>Made by mannerly. This page works offline and sends nothing anywhere.</footer>
${
  script &&
  html`<script id="data" type="application/json">${asJson(script.data)}</script>
<script>${new Markup(script.code)}</script>`
}
</body>
</html>
`.source;
}
