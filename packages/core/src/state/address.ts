import { statePath, stateShape } from '@mannerly/fetcher';

/** Where a crawl that is to be looked at is kept. */
export interface StateAddress {
  /** A file, or a `postgres://` URL. */
  state: string;
  /** The crawl's name in that database. */
  name?: string;
}

export const addressShape = { state: statePath, name: stateShape.name };
