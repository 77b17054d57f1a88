/** The first few of any number of things, and how many there were. */
export class Sample<Item> {
  readonly items: Item[] = [];
  count = 0;

  constructor(readonly limit: number) {}

  add(item: Item): void {
    // A copy, since a string cut from a page keeps the whole page alive.
    if (this.count++ < this.limit) this.items.push(structuredClone(item));
  }
}

const MAX_TEXT_LENGTH = 500;

/** A site decides how long its URLs and rules are. */
export const clip = (text: string) => (text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH)}…` : text);
