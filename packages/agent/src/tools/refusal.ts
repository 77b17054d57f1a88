import {
  type CrawlError,
  type DeferredError,
  type DisallowedError,
  type ErrorCode,
  isTrouble,
  type ReservedError,
} from '@mannerly/fetcher';
import { StatusError, statusText } from '../status-error.js';
import { clipped, fieldLines, reply } from './reply.js';

const FINAL = 'Trying again will not help.';
export const RESPECT = 'Do not try again, or look for another way to it. Tell the user, who can open it in a browser.';
const LATER = 'It may work if you try once more in a minute.';

/** The library's own messages name options that only the operator has, so a model is told in other words. */
const REASONS: Partial<Record<ErrorCode, [why: string, advice: string]>> = {
  ERR_ROBOTS_DISALLOWED: ["The site's robots.txt does not allow this URL, or one that it redirects to.", RESPECT],
  ERR_RESERVED: ['The site has reserved this content from the use that this tool makes of it.', RESPECT],
  ERR_ADDRESS_REFUSED: ['The address is private, or outside the domains that this tool may reach.', FINAL],
  ERR_DEFERRED: ['The site cannot be asked now: it is busy, is failing or wants a pause.', LATER],
  ERR_INVALID_URL: ['The URL, or one that it redirects to, is not a whole http or https URL.', 'Check it.'],
  ERR_NAME_NOT_FOUND: ['The host name does not exist.', 'Check its spelling.'],
  ERR_CONNECTION: ['The connection failed.', LATER],
  ERR_PROXY: ['The connection failed.', LATER],
  ERR_TIMEOUT: ['The page could not be read in time.', LATER],
  ERR_TLS: ['No secure connection could be made.', FINAL],
  ERR_BAD_RESPONSE: ['The answer is not valid HTTP.', FINAL],
  ERR_BODY_TOO_LARGE: ['The page is too large.', FINAL],
  ERR_TOO_MANY_REDIRECTS: ['The URL redirects too many times.', FINAL],
  ERR_UNSUPPORTED_TYPE: ['This type of file cannot be read as text.', FINAL],
  ERR_NO_BROWSER: ['This tool is set to use a browser, and has none that works.', 'Tell the user.'],
  ERR_RENDER: ['The page could not be shown in a browser.', FINAL],
  ERR_CONVERSION: ['The file could not be turned into text.', FINAL],
};

/** For these, the error's own message is shown too, as it names the type or the fault. */
const WITH_DETAIL = new Set<ErrorCode>(['ERR_UNSUPPORTED_TYPE', 'ERR_CONVERSION', 'ERR_NO_BROWSER']);

type Refusal = CrawlError &
  Partial<Pick<DisallowedError, 'rule'> & Pick<DeferredError, 'notBefore'> & Pick<ReservedError, 'statement'>>;

function reasonFor(error: Refusal): [why: string, advice: string] {
  if (error instanceof StatusError) {
    const { status, retryAfter } = error;
    const why = `The site answered ${statusText(status)}.`;
    if (status === 402) return [why, 'This tool cannot pay. Tell the user the price, if one is given.'];
    if (!isTrouble(status)) return [why, FINAL];
    return [why, retryAfter ? 'Try again when its Retry-After has passed.' : LATER];
  }
  const [why, advice] = REASONS[error.code] ?? ['The URL could not be fetched.', FINAL];
  if (!error.notBefore) return [why, advice];
  const seconds = Math.max(1, Math.ceil((error.notBefore.getTime() - Date.now()) / 1000));
  return [why, `Try again in ${seconds} s, after ${error.notBefore.toISOString()}.`];
}

/** Why there is no page, and whether to come back, with nothing in it that a site wrote. */
export const briefly = (error: Refusal): string => reasonFor(error).join(' ');

export const ruleText = ({ line, type, pattern }: NonNullable<Refusal['rule']>): string =>
  `line ${line}, ${type === 'allow' ? 'Allow' : 'Disallow'}: ${pattern}`;

export function refusalText(error: Refusal): string {
  if (error.code === 'ERR_INVALID_OPTION') return `Wrong arguments. ${clipped(error.message)}`;
  const answer = error instanceof StatusError ? error : undefined;
  const evidence = fieldLines({
    URL: answer?.url,
    Price: answer?.price,
    'Retry-After': answer?.retryAfter,
    Rule: error.rule && ruleText(error.rule),
    Statement: error.statement?.text,
    Detail: WITH_DETAIL.has(error.code) ? error.message : undefined,
  });
  return reply([`${error.code}: ${briefly(error)}`], evidence);
}
