import type { Connection } from './connection.js';
import type { Route } from './route.js';

/** Keeps connections for reuse. The longest idle one makes way, so sockets stay bounded over any number of hosts. */
export class ConnectionPool {
  readonly #connect: (route: Route) => Connection;
  readonly #maxIdle: () => number;
  readonly #idle = new Set<Connection>();
  readonly #idleByRoute = new Map<string, Connection[]>();

  constructor(connect: (route: Route) => Connection, maxIdle: () => number) {
    this.#connect = connect;
    this.#maxIdle = maxIdle;
  }

  take(route: Route): Connection {
    const connection = this.#idleByRoute.get(route.key)?.at(-1);
    if (!connection) return this.#connect(route);
    this.#remove(connection);
    return connection;
  }

  giveBack(connection: Connection): void {
    const peers = this.#idleByRoute.get(connection.key);
    if (peers) peers.push(connection);
    else this.#idleByRoute.set(connection.key, [connection]);
    this.#idle.add(connection);
    const maxIdle = this.#maxIdle();
    if (this.#idle.size <= maxIdle) return;
    for (const oldest of this.#idle) {
      this.#remove(oldest);
      oldest.destroy();
      if (this.#idle.size <= maxIdle) break;
    }
  }

  #remove(connection: Connection): void {
    this.#idle.delete(connection);
    const peers = this.#idleByRoute.get(connection.key) ?? [];
    peers.splice(peers.lastIndexOf(connection), 1);
    if (peers.length === 0) this.#idleByRoute.delete(connection.key);
  }

  close(): void {
    for (const connection of this.#idle) connection.destroy();
    this.#idle.clear();
    this.#idleByRoute.clear();
  }
}
