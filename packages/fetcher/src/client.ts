import { hostName, memoryRecords, recordsOfState, StoreError, stateLabel } from '@mannerly/scheduler';
import { cookiesForOneCall, cookiesIn } from './call-cookies.js';
import type { CookieJar, Cookies } from './cookies.js';
import { Door, type SendOptions } from './door.js';
import { CrawlError } from './errors.js';
import { type FinalAnswer, type FollowOptions, followToEnd } from './follow.js';
import type { DoorRequest } from './message.js';
import type { DoorSettings } from './options.js';
import { fleetOptionsOf, type StateOptions } from './state-options.js';

export type CallOptions = Partial<
  Pick<SendOptions, 'policy' | 'signal' | 'maxWaitMs' | 'purpose' | 'cookies' | 'holdBack'>
> &
  Pick<FollowOptions, 'stopsAtRedirect'>;

/** A door that many callers share. They share its pace and its robots.txt files, and nothing private. */
export class Client {
  readonly door: Door;
  /** The user's jar, if one was given. */
  readonly jarCookies: Cookies | undefined;
  /** The headers for each hop, robots.txt included. A caller that shares the client with nobody may replace it. */
  headersFor = ({ hostname }: URL) => this.door.settings.hosts[hostName(hostname)]?.headers;

  readonly #state: ReturnType<typeof recordsOfState> | undefined;
  readonly #stateName: string;

  constructor(
    settings: DoorSettings,
    { cookieJar, ...where }: StateOptions & { cookieJar?: CookieJar },
    beside?: Client,
  ) {
    const fleetOptions = fleetOptionsOf(where);
    this.jarCookies = cookieJar && cookiesIn(cookieJar);
    this.#state = where.state ? recordsOfState(where.state, fleetOptions) : undefined;
    this.#stateName = stateLabel(where.state ?? '');
    this.door = new Door(settings, {
      records: this.#state ?? memoryRecords(),
      headersFor: (url) => this.headersFor(url),
      scheduler: beside?.door.scheduler,
    });
  }

  close(): Promise<void> {
    return this.door.close().finally(() => this.#state?.close());
  }

  cookiesForCall(): Cookies {
    return this.jarCookies ?? cookiesForOneCall();
  }

  /** One call, through its redirects. It is never retried: that is for the caller to decide. */
  call(request: DoorRequest, given: CallOptions): Promise<FinalAnswer> {
    const { maxBodyBytes, maxRedirects } = this.door.settings;
    const wholeBody = { maxBytes: maxBodyBytes, wants: () => true };
    const { stopsAtRedirect, cookies = this.cookiesForCall(), policy = wholeBody, ...options } = given;
    const each = { cookies, policy, ...options };
    return followToEnd(request, (hop) => this.door.send(hop, each), {
      maxRedirects,
      retries: 0,
      stopsAtRedirect,
    }).catch((cause) => {
      if (!(cause instanceof StoreError)) throw cause;
      throw new CrawlError('ERR_STATE', `The state ${this.#stateName} cannot be used: ${cause.message}.`, { cause });
    });
  }
}
