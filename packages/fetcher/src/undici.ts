import type { Client as PublicClient } from 'undici';
// undici's index also loads fetch, WebSocket, caches and mocks, for three times the start-up cost of this one file.
// The path is no part of its API, which is why package.json holds undici to one minor version.
// @ts-expect-error Only the index has types.
import InnerClient from 'undici/lib/dispatcher/client.js';

export type Client = PublicClient;
export const Client: typeof PublicClient = InnerClient;
