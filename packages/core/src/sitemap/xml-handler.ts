import { isoDate } from './date.js';
import { notASitemap, type OnEntry, type SitemapEntry } from './entry.js';

interface Format {
  kind: SitemapEntry['kind'];
  /** The element that holds one entry. */
  entry: string;
  /** Its children that give the URL and the date, best first. */
  url: string[];
  date: string[];
}

const RSS: Format = { kind: 'page', entry: 'item', url: ['link', 'guid'], date: ['pubdate', 'dc:date'] };
const FORMATS_BY_ROOT = new Map<string, Format>([
  ['urlset', { kind: 'page', entry: 'url', url: ['loc'], date: ['lastmod'] }],
  ['sitemapindex', { kind: 'sitemap', entry: 'sitemap', url: ['loc'], date: ['lastmod'] }],
  ['feed', { kind: 'page', entry: 'entry', url: ['link'], date: ['updated', 'modified', 'published'] }],
  ['rss', RSS],
  ['rdf', RSS],
]);

/** The parser's cost for each tag grows with its depth. */
const MAX_DEPTH = 100;

/** Finds the entries in the events of an XML parser. Namespaces are ignored, as sites often get them wrong. */
export class EntryHandler {
  readonly #onEntry: OnEntry;
  #format: Format | undefined;
  /** The root's prefix, such as `sm:`. Elements with another, such as `image:loc`, are extensions. */
  #prefix = '';
  #depth = 0;
  /** The open entry, with the first value of each child that has closed. */
  #entry: { depth: number; fields: Map<string, string> } | undefined;
  #text = '';

  constructor(onEntry: OnEntry) {
    this.#onEntry = onEntry;
  }

  get isBetweenUrls(): boolean {
    return this.#format?.entry === 'url' && this.#prefix === '' && this.#depth === 1;
  }

  onopentag(tag: string, attributes: Record<string, string>): void {
    if (++this.#depth > MAX_DEPTH) throw notASitemap(`its elements nest more than ${MAX_DEPTH} deep`);
    this.#format ??= this.#readRoot(tag);
    const name = this.#localName(tag);
    this.#text = '';
    // An entry directly inside another means that the first was left unclosed.
    if (name === this.#format.entry && (!this.#entry || this.#depth === this.#entry.depth + 1)) {
      this.#finishEntry('');
      this.#entry = { depth: this.#depth, fields: new Map() };
    } else if (name === 'link' && attributes.href && (attributes.rel ?? 'alternate') === 'alternate') {
      this.#setField(name, attributes.href);
    }
  }

  ontext(text: string): void {
    if (this.#entry) this.#text += text;
  }

  onclosetag(tag: string): void {
    if (this.#depth === this.#entry?.depth) this.#finishEntry(this.#text);
    else this.#setField(this.#localName(tag), this.#text);
    this.#text = '';
    this.#depth--;
  }

  end(): void {
    if (!this.#format) throw notASitemap('it has no root element');
    this.#finishEntry('');
  }

  #readRoot(tag: string): Format {
    this.#prefix = tag.slice(0, tag.indexOf(':') + 1);
    const format = FORMATS_BY_ROOT.get(this.#localName(tag));
    if (!format) throw notASitemap(`its root element is none of ${[...FORMATS_BY_ROOT.keys()].join(', ')}`);
    return format;
  }

  #localName(tag: string): string {
    return tag.startsWith(this.#prefix) ? tag.slice(this.#prefix.length) : tag;
  }

  #setField(name: string, text: string): void {
    const entry = this.#entry;
    if (!entry || this.#depth !== entry.depth + 1 || entry.fields.has(name)) return;
    const isWanted = this.#format?.url.includes(name) || this.#format?.date.includes(name);
    const value = isWanted ? text.trim() : '';
    // A guid may be any string at all.
    if (value && (name !== 'guid' || /^https?:\/\//i.test(value))) entry.fields.set(name, value);
  }

  /** Some sites leave out `<loc>`, and write the URL as the entry's own text. */
  #finishEntry(ownText: string): void {
    const fields = this.#entry?.fields;
    if (!fields || !this.#format) return;
    this.#entry = undefined;
    const best = (names: string[]) => names.map((name) => fields.get(name)).find(Boolean);
    const url = best(this.#format.url) ?? ownText.trim();
    if (url) this.#onEntry({ kind: this.#format.kind, url, lastmod: isoDate(best(this.#format.date)) });
  }
}
