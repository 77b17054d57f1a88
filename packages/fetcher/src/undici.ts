import { createRequire } from 'node:module';
import type { Client as PublicClient } from 'undici';

export type Client = PublicClient;

// undici's index also loads fetch, WebSocket, caches and mocks, for three times the start-up cost of this one file.
// The path is no part of its API, which is why package.json holds undici to one minor version.
// An `import` would first scan the file for its exports, which takes as long as loading it.
export const Client: typeof PublicClient = createRequire(import.meta.url)('undici/lib/dispatcher/client.js');
