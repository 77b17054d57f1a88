import { type EngineName, type Fetching, type FetchOutcome, MAX_ROBOTS_BYTES } from './engines.js';
import { badInput } from './errors.js';
import { engineFrom } from './options.js';

/** How a request for robots.txt ended. */
export interface RobotsAnswer {
  /** After redirects. Absent when the network failed. */
  readonly status?: number;
  readonly bytes?: number;
  readonly redirects?: number;
}

export interface EngineOutcome {
  /** What happens at first, to a crawler that holds no earlier copy. */
  readonly effect: 'rules' | 'allow-all' | 'disallow-all' | 'unknown';
  readonly note: string;
}

/** RFC 9309 §2.3.1.2: every crawler follows this many. */
const SAFE_REDIRECTS = 5;

const OUTCOMES: Readonly<Record<FetchOutcome, EngineOutcome>> = {
  'allow-all': { effect: 'allow-all', note: 'it crawls as if there were no file' },
  'disallow-all': { effect: 'disallow-all', note: 'it crawls nothing until the file can be read' },
  'last-good-copy': {
    effect: 'disallow-all',
    note: 'it uses a good copy up to 30 days old, and without one crawls nothing',
  },
  'pause-then-last-good-copy': {
    effect: 'disallow-all',
    note: 'it stops crawling for 12 hours, then uses its last good copy for 30 days (without one, it crawls everything), then acts as if there were no file unless the whole site is down',
  },
  unknown: { effect: 'unknown', note: 'what it does is not documented' },
};

/** What the real engine does on an answer to its request for robots.txt. */
export function engineOutcome(engine: EngineName, answer: RobotsAnswer): EngineOutcome {
  const { fetching } = engineFrom({ engine });
  const { status, bytes = 0, redirects = 0 } = checked(answer);
  const { maxRedirects, clientError, serverError } = fetching;
  if (redirects > (maxRedirects ?? SAFE_REDIRECTS)) {
    return outcome(
      `After more than ${maxRedirects ?? SAFE_REDIRECTS} redirects`,
      maxRedirects ? clientError : 'unknown',
    );
  }
  if (status === undefined) return outcome('On a network failure', serverError);
  if (status === 429) return outcome('On status 429', fetching.tooManyRequests);
  if (status < 200 || status >= 500) return outcome(`On status ${status}`, serverError);
  if (status >= 300 || (fetching.needs200 && status !== 200)) return outcome(`On status ${status}`, clientError);
  return onSize(bytes, fetching);
}

function onSize(bytes: number, { maxBytes = MAX_ROBOTS_BYTES, oversize }: Fetching): EngineOutcome {
  if (bytes <= maxBytes) return { effect: 'rules', note: 'It follows the rules in the file.' };
  const limit = `${maxBytes / 1024} KiB`;
  if (oversize !== 'ignore-rest') return outcome(`On a file over ${limit}`, oversize);
  return { effect: 'rules', note: `It follows the rules in the first ${limit} and ignores the rest.` };
}

function outcome(cause: string, kind: FetchOutcome): EngineOutcome {
  const { effect, note } = OUTCOMES[kind];
  return { effect, note: `${cause} ${note}.` };
}

function checked(answer: RobotsAnswer): RobotsAnswer {
  const isCount = (value = 0) => Number.isInteger(value) && value >= 0;
  if (answer && typeof answer === 'object' && [answer.status, answer.bytes, answer.redirects].every(isCount))
    return answer;
  throw badInput(
    'ERR_INVALID_OPTION',
    `Expected whole numbers as in { status: 200, bytes: 512 }, got ${JSON.stringify(answer)}.`,
  );
}
