// Reads the file away from the page's thread, so that typing never waits for it.
import { BOTS, type BotReadings, diffForAnyEngine, lint, parseForBots, type Severity } from '@mannerly/robots';
import { changesIn } from './changes.js';
import type { Answer, Question, Review } from './messages.js';

/** More than the lists show, because the editor puts each finding beside its line. */
const MAX_SENT = 2000;
const GRAVITY: Severity[] = ['error', 'warning', 'note'];

interface Version {
  edited: string | undefined;
  readings: BotReadings;
  review: Review;
}

const partOf = <Item>(all: Item[]) => ({ items: all.slice(0, MAX_SENT), total: all.length });

function versionOf(live: Uint8Array, edited: string | undefined): Version {
  const findings = lint(edited ?? live).toSorted((a, b) => GRAVITY.indexOf(a.severity) - GRAVITY.indexOf(b.severity));
  const compared = edited === undefined ? undefined : diffForAnyEngine(live, edited);
  const review = {
    findings: partOf(findings),
    changes: partOf(compared ? changesIn(compared) : []),
    engine: compared?.engine,
    isFullyCompared: compared?.complete ?? true,
  };
  return { edited, readings: parseForBots(edited ?? live), review };
}

function answer(question: Question, { readings, review }: Version, live: BotReadings): Answer {
  const columns = question.urls.map((url) => {
    const before = live.check(url);
    return readings.check(url).map(({ verdict: { allowed, rule } }, bot) => ({
      allowed,
      wasAllowed: before[bot]?.verdict.allowed === true,
      line: rule?.line,
    }));
  });
  const [url, bot] = [question.urls[question.selected.url], BOTS[question.selected.bot]];
  return { ...review, question, columns, explanation: url && bot ? readings.explain(url, bot) : undefined };
}

// The first message is the live file, and each later one a question.
self.onmessage = ({ data: liveFile }: MessageEvent<Uint8Array>) => {
  const live = versionOf(liveFile, undefined);
  let latest = live;
  self.onmessage = ({ data: question }: MessageEvent<Question>) => {
    const { edited } = question;
    if (edited !== latest.edited) latest = edited === undefined ? live : versionOf(liveFile, edited);
    postMessage(answer(question, latest, live.readings));
  };
};
