import type { Connection } from './connection.js';

/** Keeps connections for reuse. The longest idle one makes way, so sockets stay bounded over any number of hosts. */
export class ConnectionPool {
  readonly #connect: (url: URL) => Connection;
  readonly #maxIdle: number;
  readonly #idle = new Set<Connection>();
  readonly #idleByOrigin = new Map<string, Connection[]>();

  constructor(connect: (url: URL) => Connection, maxIdle: number) {
    this.#connect = connect;
    this.#maxIdle = maxIdle;
  }

  take(url: URL): Connection {
    const connection = this.#idleByOrigin.get(url.origin)?.at(-1);
    if (!connection) return this.#connect(url);
    this.#remove(connection);
    return connection;
  }

  giveBack(connection: Connection): void {
    const peers = this.#idleByOrigin.get(connection.origin);
    if (peers) peers.push(connection);
    else this.#idleByOrigin.set(connection.origin, [connection]);
    this.#idle.add(connection);
    if (this.#idle.size <= this.#maxIdle) return;
    const [oldest = connection] = this.#idle;
    this.#remove(oldest);
    oldest.destroy();
  }

  #remove(connection: Connection): void {
    this.#idle.delete(connection);
    const peers = this.#idleByOrigin.get(connection.origin) ?? [];
    peers.splice(peers.lastIndexOf(connection), 1);
    if (peers.length === 0) this.#idleByOrigin.delete(connection.origin);
  }

  close(): void {
    for (const connection of this.#idle) connection.destroy();
    this.#idle.clear();
    this.#idleByOrigin.clear();
  }
}
