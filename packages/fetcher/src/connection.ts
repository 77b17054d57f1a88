import { isIP, type LookupFunction, type Socket } from 'node:net';
import { buildConnector, Client } from 'undici';
import type { AddressGuard } from './guard.js';

/** However long a server offers to hold an idle socket. */
const MAX_IDLE_MS = 10_000;
/** Node's 16 KiB is less than some sites' cookies and security policies. */
const MAX_HEADER_BYTES = 256 * 1024;

function lookupOf(addresses: string[]): LookupFunction {
  const all = addresses.map((address) => ({ address, family: isIP(address) }));
  return (_name, _options, answer) => process.nextTick(answer, null, all);
}

/** At most one socket to one origin, opened on demand, and only to an address that the guard has passed. */
export class Connection {
  readonly origin: string;
  readonly client: Client;
  #socket: Socket | undefined;

  constructor(url: URL, guard: AddressGuard) {
    const dial = async (options: buildConnector.Options, connected: buildConnector.Callback) => {
      const lookup = lookupOf(await guard.addressesOf(url));
      if (this.client.destroyed) return;
      const connect = buildConnector({ lookup, autoSelectFamily: true, timeout: 0, maxCachedSessions: 0 });
      // The connector returns its socket, though its type does not say so.
      this.#socket = connect(options, connected) as unknown as Socket;
    };
    this.origin = url.origin;
    // undici's time-outs are off: a request has one deadline of its own.
    this.client = new Client(url.origin, {
      connect: (options, connected) => void dial(options, connected).catch((error) => connected(error, null)),
      headersTimeout: 0,
      bodyTimeout: 0,
      keepAliveMaxTimeout: MAX_IDLE_MS,
      maxHeaderSize: MAX_HEADER_BYTES,
    });
  }

  destroy(): void {
    this.client.destroy(null, () => {});
    // The client does not know of a socket that is still connecting.
    this.#socket?.destroy();
  }
}
