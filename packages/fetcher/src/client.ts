import { hostName, memoryRecords } from '@mannerly/scheduler';
import { cookiesForOneCall, cookiesIn } from './call-cookies.js';
import type { CookieJar, Cookies } from './cookies.js';
import { Door, type SendOptions } from './door.js';
import { type FinalAnswer, type FollowOptions, followToEnd } from './follow.js';
import type { DoorRequest } from './message.js';
import type { DoorSettings } from './options.js';

export type CallOptions = Partial<Pick<SendOptions, 'policy' | 'signal' | 'maxWaitMs' | 'purpose'>> &
  Pick<FollowOptions, 'stopsAtRedirect'>;

/** A door that many callers share. They share its pace and its robots.txt files, and nothing private. */
export class Client {
  readonly door: Door;
  /** The user's jar, if one was given. */
  readonly jarCookies: Cookies | undefined;

  constructor(settings: DoorSettings, jar: CookieJar | undefined) {
    this.jarCookies = jar && cookiesIn(jar);
    const headersFor = ({ hostname }: URL) => settings.hosts[hostName(hostname)]?.headers;
    this.door = new Door(settings, { records: memoryRecords(), headersFor });
  }

  /** One call, through its redirects. It is never retried: that is for the caller to decide. */
  call(request: DoorRequest, { stopsAtRedirect, ...options }: CallOptions): Promise<FinalAnswer> {
    const { maxBodyBytes, maxRedirects } = this.door.settings;
    const cookies = this.jarCookies ?? cookiesForOneCall();
    const each = { ...options, cookies, policy: options.policy ?? { maxBytes: maxBodyBytes, wants: () => true } };
    return followToEnd(request, (hop) => this.door.send(hop, each), { maxRedirects, retries: 0, stopsAtRedirect });
  }
}
