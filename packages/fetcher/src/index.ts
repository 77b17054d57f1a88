export { abortable, withinTime } from '@mannerly/scheduler';
export { Body } from './body.js';
export { decoderFor, decodeText, encodingOf, SNIFFED_BYTES } from './charset.js';
export * as check from './check.js';
export type { CallOptions, Client } from './client.js';
export type { CookieJar } from './cookies.js';
export { type Cookies, RecordedCookies } from './cookies.js';
export type { Hop } from './courier.js';
export { Door, type DoorWait, type SendOptions } from './door.js';
export { bodyTooLarge, CrawlError, type ErrorCode, withoutLogin } from './errors.js';
export {
  clientOf,
  createFetch,
  createFetchBeside,
  type FetchOptions,
  fetchSchema,
  fetchShape,
  type PoliteFetch,
} from './fetch.js';
export { type FinalAnswer, followToEnd, isSafeToRepeat } from './follow.js';
export { type OriginRules, type Ruling, readRules } from './gatekeeper.js';
export {
  type BodyPolicy,
  type DoorRequest,
  type DoorResponse,
  header,
  isTrouble,
  type ResponseHead,
  type ResponseHeaders,
} from './message.js';
export {
  type DoorOptions,
  type DoorSettings,
  doorShape,
  type HostOptions,
  headersSchema,
  hostLimits,
  OWN_HEADERS,
  withRobotsToken,
} from './options.js';
export {
  DeferredError,
  DisallowedError,
  disallowed,
  errorOf,
  isWorthRetrying,
  type Outcome,
  ReservedError,
} from './outcome.js';
export { isMining, type Purpose, reservationIn } from './purpose.js';
export { httpUrl, isRedirect, isShareable, redirectedRequest, shareableOf, tooManyRedirects } from './redirect.js';
export type { RobotsInspection } from './robots-inspection.js';
export { screen } from './screen.js';
export type { SigningOptions } from './signing.js';
export { fleetOptionsOf, type StateOptions, statePath, stateShape } from './state-options.js';
export { TdmFiles } from './tdm-files.js';
