import { fill, shapeOf, shapesOf } from '../examples.js';
import type { Rule } from '../rules.js';
import { type Finding, type FindingCode, type Findings, quote } from './finding.js';
import type { Subject } from './subject.js';

export function* neverWins({ audiences, filler }: Subject): Findings {
  for (const { rules } of audiences) {
    const losers = new Map<number, [Rule, Rule]>();
    const winners = new Set<number>();
    for (const rule of rules.rules) {
      const strongest = shapesOf(rule.pattern).map((shape) => rules.strongest(fill(shape, filler)) ?? rule);
      // A line may have two readings, and needs to win with only one.
      if (strongest.includes(rule)) winners.add(rule.line);
      else if (strongest[0] && !losers.has(rule.line)) losers.set(rule.line, [rule, strongest[0]]);
    }
    const lost = [...losers.values()].filter(([{ line }]) => !winners.has(line));
    // Harmless ones last, so that they never crowd out the others.
    lost.sort(([a, overA], [b, overB]) => Number(a.type === overA.type) - Number(b.type === overB.type));
    for (const [rule, winner] of lost) yield defeat(rule, winner);
  }
}

function defeat({ line, type, pattern }: Rule, winner: Rule): Finding<FindingCode> {
  if (type === winner.type) {
    const message = `This rule adds nothing: ${quote(winner.written)} on line ${winner.line} decides all its URLs the same way.`;
    return { code: 'never-wins', severity: 'note', line, message, fix: 'Remove one of the two.' };
  }
  const effect = `its URLs are ${winner.type === 'allow' ? 'open' : 'blocked'}`;
  if (shapeOf(pattern) === shapeOf(winner.pattern)) {
    const message = `Line ${winner.line} says the opposite of the same paths and wins, so ${effect}.`;
    return { code: 'contradiction', severity: 'warning', line, message, fix: 'Remove the one that is not meant.' };
  }
  return {
    code: 'never-wins',
    severity: 'warning',
    line,
    message: `This rule never wins: ${quote(winner.written)} on line ${winner.line} outranks it everywhere, so ${effect}.`,
    fix: `Make this pattern longer than the one on line ${winner.line}, or remove it.`,
  };
}

export function* firstParameterOnly({ audiences, filler, budget }: Subject): Findings {
  for (const { rules } of audiences) {
    for (const { type, line, written, pattern } of rules.rules) {
      const [, path, parameter] = /^([^?]*\*)\?([\w%.[\]-]+=[^?]*)$/.exec(shapeOf(pattern)) ?? [];
      if (type !== 'disallow' || !path) continue;
      const later = `${path.replace(/^\*/, '/*')}?a=1&${parameter}`;
      if (rules.strongest(fill(later, filler))?.type === 'disallow' || budget.isSpent) continue;
      yield {
        code: 'first-parameter-only',
        // A rule for one section or one value is likely to describe links whose form its author knows.
        severity: /^\/?\*\?[^=]+=\*$/.test(shapeOf(pattern)) ? 'warning' : 'note',
        line,
        message: `This matches only when the parameter comes first, so ${quote(fill(later, 'x'))} stays open.`,
        fix: `Add ${quote(`Disallow: ${written.replace('?', '&')}`)}.`,
      };
    }
  }
}
