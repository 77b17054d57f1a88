import { CrawlError, httpUrl, withoutLogin } from '@mannerly/fetcher';
import { type Discovery, hostName, type Notes } from '@mannerly/scheduler';
import type { Admission } from './admission.js';
import type { Consumer } from './consumer.js';
import { Credentials, refuseStoredSecrets } from './credentials.js';
import { feedList, feedStream, type Hopper } from './loop/feed.js';
import type { Settings } from './options.js';
import { type CrawlRequest, checkRequest, type RequestSpec } from './request.js';
import { Scope } from './url/scope.js';

export type Seed<Request = CrawlRequest> = string | URL | Request;
/** An array is checked whole before any request. Any other iterable is read as the crawl goes. */
export type Seeds<Request = CrawlRequest> = Seed<Request> | Iterable<Seed<Request>> | AsyncIterable<Seed<Request>>;

interface ParsedSeed {
  url: URL;
  /** The URL with its user name and password, which `url` lacks. */
  given: URL;
  spec: RequestSpec | undefined;
}

function parseSeed(seed: unknown): ParsedSeed {
  const spec = typeof seed === 'object' && seed !== null && !(seed instanceof URL) ? checkRequest(seed) : undefined;
  const text = spec?.url ?? String(seed);
  const url = httpUrl(text);
  if (url) return { url, given: text.includes('@') ? new URL(text) : url, spec };
  const hint = text.includes('://') ? '' : ' It needs its scheme, as in https://example.com/.';
  throw new CrawlError(
    'ERR_INVALID_SEED',
    `The seed "${withoutLogin(text).slice(0, 200)}" is no http or https URL.${hint}`,
  );
}

function manyOf(seeds: Seeds): Seed[] | Iterable<Seed> | AsyncIterable<Seed> {
  if (seeds instanceof Set) return [...seeds];
  const isMany =
    typeof seeds === 'object' && seeds !== null && (Symbol.iterator in seeds || Symbol.asyncIterator in seeds);
  return isMany ? seeds : [seeds];
}

/** A run's seeds, and what follows from them: its scope, and the origins that may see its credentials. */
export class Seeding {
  readonly scope: Scope;
  readonly credentials: Credentials;
  readonly #settings: Settings;
  readonly #consumer: Consumer;
  readonly #seeds: ReturnType<typeof manyOf>;
  /** Folders of seeds that a state has yet to be told of. */
  readonly #newRoots = new Set<string>();
  #lastOrigin: string | undefined;

  /** Checks a list of seeds at once. */
  constructor(seeds: Seeds, settings: Settings, consumer: Consumer) {
    this.#settings = settings;
    this.#consumer = consumer;
    this.#seeds = manyOf(seeds);
    this.scope = new Scope(settings);
    this.credentials = new Credentials(settings);
    if (!Array.isArray(this.#seeds)) return;
    for (const seed of this.#seeds) this.#register(seed);
    // With sitemaps alone, their hosts are what is crawled.
    if (this.#seeds.length === 0) for (const url of settings.extraSitemaps) this.#takeIn(new URL('/', url));
  }

  #register(seed: Seed): ParsedSeed {
    const parsed = parseSeed(seed);
    this.#consumer.checkSeed?.(parsed.spec);
    if (parsed.spec) refuseStoredSecrets(parsed.spec, this.#settings);
    this.#takeIn(parsed.given);
    return parsed;
  }

  #takeIn(seed: URL): void {
    const { maxDepth, state } = this.#settings;
    this.credentials.trust(seed);
    const widens = maxDepth > 0 && this.scope.addRoot(seed);
    if (state && (widens || seed.origin !== this.#lastOrigin)) {
      this.#newRoots.add(seed.origin + (maxDepth > 0 ? new URL('.', seed).pathname : '/'));
    }
    this.#lastOrigin = seed.origin;
  }

  get hasNewRoots(): boolean {
    return this.#newRoots.size > 0;
  }

  /** Takes in the seeds of earlier runs. They see this run's credentials only if it has no list of its own. */
  async recall(notes: Notes): Promise<void> {
    const hasOwnList = Array.isArray(this.#seeds) && this.#seeds.length > 0;
    for await (const roots of notes.roots()) {
      for (const root of roots.map((href) => new URL(href))) {
        this.#newRoots.delete(root.href);
        if (this.#settings.maxDepth > 0) this.scope.addRoot(root);
        if (!hasOwnList) this.credentials.trust(root);
      }
    }
  }

  async feed(loop: Hopper, admission: Admission, notes: Notes): Promise<void> {
    const seeds = this.#seeds;
    const admit = ({ url, spec }: ParsedSeed) => admission.seed(url, spec);
    const add = async (found: Discovery[]) => {
      const roots = [...this.#newRoots];
      this.#newRoots.clear();
      if (roots.length > 0) await notes.addRoots(roots);
      await loop.add(found);
    };
    if (Array.isArray(seeds)) await feedList(seeds, (batch) => add(batch.map(parseSeed).map(admit)), loop);
    else await feedStream(seeds, (seed) => admit(this.#register(seed)), add, loop, this.#settings.maxPages);

    const sitemaps = this.#settings.extraSitemaps.flatMap((href) => httpUrl(href) ?? []);
    if (sitemaps.length === 0 || admission.isList || loop.isStopping) return;
    await add(sitemaps.map((url) => admission.sitemap(url, { site: hostName(url.hostname), level: 0 })));
  }
}
