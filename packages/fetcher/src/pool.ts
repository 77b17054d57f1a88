import type { Connection } from './connection.js';
import type { Route } from './route.js';

/** Is told how many idle sockets the process's other pools hold, since all draw on one limit of open files. */
export type MaxIdle = (inOtherPools: number) => number;

let idleInProcess = 0;

/** Keeps connections for reuse, and bounded over any number of hosts. Unneeded ones make way first, then the longest idle. */
export class ConnectionPool {
  readonly #connect: (route: Route) => Connection;
  readonly #maxIdle: MaxIdle;
  readonly #idle = new Set<Connection>();
  readonly #unneeded = new Set<Connection>();
  readonly #idleByOrigin = new Map<string, Connection[]>();

  constructor(connect: (route: Route) => Connection, maxIdle: MaxIdle) {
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
    idleInProcess++;
    while (this.#idle.size > this.#maxIdle(idleInProcess - this.#idle.size)) {
      const [unwanted = connection] = this.#unneeded.size > 0 ? this.#unneeded : this.#idle;
      this.#remove(unwanted);
      unwanted.destroy();
    }
  }

  /** No request to this origin is in sight. */
  markUnneeded(origin: string): void {
    for (const connection of this.#idleByOrigin.get(origin) ?? []) this.#unneeded.add(connection);
  }

  #remove(connection: Connection): void {
    const { origin } = connection.route;
    const peers = this.#idleByOrigin.get(origin) ?? [];
    peers.splice(peers.lastIndexOf(connection), 1);
    if (peers.length === 0) this.#idleByOrigin.delete(origin);
    this.#idle.delete(connection);
    idleInProcess--;
    this.#unneeded.delete(connection);
  }

  close(): void {
    for (const connection of this.#idle) {
      this.#remove(connection);
      connection.destroy();
    }
  }
}
