import type { DoorRequest, OriginRules, Outcome, Ruling, SendOptions } from '@mannerly/fetcher';

export interface HopOptions extends SendOptions {
  /** An answer that is merely remembered will not do. */
  fresh?: boolean;
}

/** The way from a crawl to the web: the door itself, or a layer in front of it. */
export interface Passage {
  rulesFor(url: URL, signal?: AbortSignal): Ruling | Promise<Ruling>;
  knownRules(url: URL): OriginRules | undefined;
  send(request: DoorRequest, options: HopOptions): Promise<Outcome>;
}
