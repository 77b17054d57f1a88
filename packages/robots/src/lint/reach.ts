import { ENGINES } from '../engines.js';
import { fill, shapeOf, shapesOf } from '../examples.js';
import type { Line } from '../lines.js';
import type { Rule } from '../rules.js';
import { type Findings, quote } from './finding.js';
import type { Audience, Subject } from './subject.js';

/** The rule that blocks whatever no other rule opens. */
function blanketOf({ rules }: Audience, filler: string): Rule | undefined {
  const winner = rules.strongest(`/${filler}`);
  // Only `polite` takes a whole URL for its path, and that mistake has its own finding.
  if (winner?.type !== 'disallow' || !/^[/*]/.test(winner.written)) return undefined;
  return /^\/?\*$|^\*\/\*$/.test(shapeOf(winner.pattern)) ? winner : undefined;
}

const hasAllow = ({ rules }: Audience) => rules.rules.some(({ type }) => type === 'allow');

export function* blocksEverything({ audiences, audienceOf, engine, filler }: Subject): Findings {
  const general = audienceOf('*', engine);
  const blanket = general && blanketOf(general, filler);
  if (blanket) {
    // A file that opens some paths, or lets some crawlers in, was written with care.
    const hasExceptions = audiences.some((each) => hasAllow(each) || !blanketOf(each, filler));
    yield {
      code: 'blocks-everything',
      severity: hasExceptions ? 'note' : 'error',
      line: blanket.line,
      message: hasExceptions
        ? 'This blocks the whole site, but for the crawlers and paths that other lines let in.'
        : 'This blocks the whole site for every crawler, and its pages will drop out of search.',
      fix: 'If it is left over from a staging site, remove it.',
    };
  }
  for (const [token, reader] of [
    ['Googlebot', ENGINES.google],
    ['bingbot', ENGINES.bing],
  ] as const) {
    const own = audienceOf(token, reader);
    const rule = own && own !== general && !hasAllow(own) && blanketOf(own, filler);
    if (!rule) continue;
    const message = `This blocks the whole site for ${token}, and its pages will drop out of that search engine.`;
    yield {
      code: 'blocks-everything',
      severity: 'warning',
      line: rule.line,
      message,
      fix: 'Unless that is meant, remove it.',
    };
  }
}

export function* groupMissesRules({ audiences, audienceOf, engine, filler, budget }: Subject): Findings {
  const general = audienceOf('*', engine);
  if (!general || audiences.length === 1 || blanketOf(general, filler)) return;
  const blocked = general.rules.rules.flatMap((rule) => {
    const target = fill(shapesOf(rule.pattern)[0] ?? '', filler);
    return rule.type === 'disallow' && general.rules.strongest(target) === rule ? [{ rule, target }] : [];
  });
  for (const { agents, members, rules } of audiences.filter((each) => each !== general)) {
    if (budget.isSpent) return;
    const missed = blocked.filter(({ target }) => {
      const winner = rules.strongest(target);
      return !winner || (winner.type === 'allow' && /^\/?\*$/.test(shapeOf(winner.pattern)));
    });
    const [first] = missed;
    if (!first || budget.isSpent) continue;
    // A group that repeats some general rules, or opens the site outright, shows that its author knew.
    const opensSite = [...new Set(members.map((member) => member.rules))].flat().some(opensEverything);
    const isOversight = missed.length === blocked.length && !opensSite;
    yield {
      code: 'group-misses-rules',
      severity: isOversight ? 'warning' : 'note',
      line: members[0]?.agent.line,
      message: `${quote(agents[0] ?? '')} follows only its own group, so it may fetch what ${missed.length} of the rules for "*" block, such as ${quote(first.rule.written)} on line ${first.rule.line}.`,
      fix: 'Repeat in this group the general rules that should bind it.',
    };
  }
}

const opensEverything = ({ field, value }: Line) => (field === 'allow' ? /^\/?\*?$/.test(value) : value === '');

export function* adsBotNotCovered({ audienceOf, groups, engine }: Subject): Findings {
  const rule = audienceOf('*', engine)?.rules.rules.find(({ type }) => type === 'disallow');
  if (!rule || groups.has('adsbot-google')) return;
  yield {
    code: 'adsbot-not-covered',
    severity: 'note',
    line: rule.group.line,
    message:
      'AdsBot-Google, which checks the landing pages of Google Ads, ignores the "*" group and may fetch every page.',
    fix: 'If these rules should bind it, add "User-agent: AdsBot-Google" to this group.',
  };
}
