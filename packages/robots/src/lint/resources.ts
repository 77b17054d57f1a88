import { ENGINES } from '../engines.js';
import { fill, type Shape, shapesOf } from '../examples.js';
import { type Findings, quote } from './finding.js';
import type { Subject } from './subject.js';

const FOLDER =
  /^\/(\*\/)?(css|js|javascripts?|styles?|stylesheets|scripts|assets|static|_next(\/static)?|wp-includes|wp-content(\/themes|\/plugins)?)\/?\*$/i;

export function* blockedResources({ audienceOf, filler }: Subject): Findings {
  const rules = audienceOf('Googlebot', ENGINES.google)?.rules;
  if (!rules) return;
  const isBlocked = (shape: Shape) => rules.strongest(fill(shape, filler))?.type === 'disallow';
  for (const { type, pattern, written, line } of rules.rules) {
    const [shape = ''] = shapesOf(pattern);
    const resources = type === 'disallow' ? resourcesIn(shape) : [];
    if (resources.length === 0 || !resources.every(isBlocked)) continue;
    yield {
      code: 'blocked-resources',
      // `/scripts` often holds programs for the server, which are rightly blocked.
      severity: shape.includes('/scripts') ? 'note' : 'warning',
      line,
      message: `${quote(written)} hides any styles or scripts there from Googlebot, which then judges pages without them.`,
      fix: 'Remove the rule, or allow the .css and .js files that pages use.',
    };
  }
}

function resourcesIn(shape: Shape): Shape[] {
  if (FOLDER.test(shape)) return [`${shape}.css`, `${shape}.js`];
  return /\/\*\.(css|js)\*?$/.test(shape) ? [shape.replace(/\*$/, '')] : [];
}
