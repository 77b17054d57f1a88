import type { Connection } from './connection.js';
import type { Route } from './route.js';

/** Keeps connections for reuse, and bounded over any number of hosts. Spare ones make way first, then the longest idle. */
export class ConnectionPool {
  readonly #connect: (route: Route) => Connection;
  readonly #maxIdle: () => number;
  readonly #idle = new Set<Connection>();
  readonly #spare = new Set<Connection>();
  readonly #idleByOrigin = new Map<string, Connection[]>();

  constructor(connect: (route: Route) => Connection, maxIdle: () => number) {
    this.#connect = connect;
    this.#maxIdle = maxIdle;
  }

  take(route: Route): Connection {
    const connection = this.#idleByOrigin.get(route.origin)?.findLast((idle) => idle.route.via === route.via);
    if (!connection) return this.#connect(route);
    this.#remove(connection);
    return connection;
  }

  giveBack(connection: Connection): void {
    const { origin } = connection.route;
    if (!this.#idleByOrigin.get(origin)?.push(connection)) this.#idleByOrigin.set(origin, [connection]);
    this.#idle.add(connection);
    while (this.#idle.size > this.#maxIdle()) {
      const [unwanted = connection] = this.#spare.size > 0 ? this.#spare : this.#idle;
      this.#remove(unwanted);
      unwanted.destroy();
    }
  }

  /** No request to this origin is in sight. */
  markSpare(origin: string): void {
    for (const connection of this.#idleByOrigin.get(origin) ?? []) this.#spare.add(connection);
  }

  #remove(connection: Connection): void {
    const { origin } = connection.route;
    const peers = this.#idleByOrigin.get(origin) ?? [];
    peers.splice(peers.lastIndexOf(connection), 1);
    if (peers.length === 0) this.#idleByOrigin.delete(origin);
    this.#idle.delete(connection);
    this.#spare.delete(connection);
  }

  close(): void {
    for (const connection of this.#idle) {
      this.#remove(connection);
      connection.destroy();
    }
  }
}
