interface Link<Reason> {
  callback(reason: Reason): void;
  previous: Link<Reason> | undefined;
  next: Link<Reason> | undefined;
}

/**
 * Callbacks that come and go with each request. A Set and an EventTarget both leave traces of what was removed in the
 * old heap, which keep finished requests and their bodies alive until a full garbage collection.
 */
export class Callbacks<Reason = void> {
  #first: Link<Reason> | undefined;

  get isEmpty(): boolean {
    return !this.#first;
  }

  /** Returns the function that removes it. */
  add(callback: (reason: Reason) => void): () => void {
    const link: Link<Reason> = { callback, previous: undefined, next: this.#first };
    if (this.#first) this.#first.previous = link;
    this.#first = link;
    return () => this.#remove(link);
  }

  /** Removes and calls each, the newest first. */
  callAll(reason: Reason): void {
    for (let link = this.#first; link; link = this.#first) {
      this.#remove(link);
      link.callback(reason);
    }
  }

  #remove(link: Link<Reason>): void {
    const { previous, next } = link;
    if (link === this.#first) this.#first = next;
    if (previous) previous.next = next;
    if (next) next.previous = previous;
    link.previous = link.next = undefined;
  }
}
