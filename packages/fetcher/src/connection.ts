import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { connect, isIP, type LookupFunction, type Socket } from 'node:net';
import type { Dispatcher } from 'undici';
import { bareHostname } from './address.js';
import type { AddressGuard } from './guard.js';
import type { DoorRequest } from './message.js';
import { type ProxyServer, proxyRefusal, type Route } from './route.js';
import type { TlsClient } from './tls.js';
import { Client } from './undici.js';

/** However long a server offers to hold an idle socket. */
const MAX_IDLE_MS = 10_000;
/** Node's 16 KiB is less than some sites' cookies and security policies. */
const MAX_HEADER_BYTES = 256 * 1024;
const SOCKET_OPTIONS = { autoSelectFamily: true, noDelay: true, highWaterMark: 64 * 1024 };
/** Nobody sees it, and a new one for each connection would cost a stack trace. */
const UNWANTED = new Error('The connection is no longer wanted');

const isSecure = (url: URL) => url.protocol === 'https:';
const portOf = (url: URL) => Number(url.port) || (isSecure(url) ? 443 : 80);

function lookupOf(addresses: string[]): LookupFunction {
  const all = addresses.map((address) => ({ address, family: isIP(address) }));
  return (_name, _options, answer) => process.nextTick(answer, null, all);
}

/** `search` hides a `?` with nothing after it, which a server can tell from none. */
function pathOf({ pathname, search, href }: URL): string {
  return pathname + (search || (href.endsWith('?') && !href.includes('#') ? '?' : ''));
}

/** At most one socket to one origin, opened on demand, and only once the guard has passed the origin's address. */
export class Connection {
  readonly route: Route;
  /** The proxy while it is the one that we talk to: all along for an http site, until the tunnel stands for https. */
  facingProxy: ProxyServer | undefined;
  readonly #client: Client;
  readonly #guard: AddressGuard;
  readonly #tls: TlsClient;
  #socket: Socket | undefined;

  constructor(route: Route, guard: AddressGuard, tls: TlsClient) {
    this.route = route;
    this.#guard = guard;
    this.#tls = tls;
    // undici's time-outs are off: a request has one deadline of its own.
    this.#client = new Client(route.origin, {
      connect: (_options, connected) =>
        void this.#open().then(
          (socket) => connected(null, socket),
          (error) => connected(error, null),
        ),
      headersTimeout: 0,
      bodyTimeout: 0,
      keepAliveMaxTimeout: MAX_IDLE_MS,
      maxHeaderSize: MAX_HEADER_BYTES,
    });
  }

  dispatch({ url, method, headers, body }: DoorRequest, handler: Dispatcher.DispatchHandler): void {
    const { proxy } = this.route;
    const request = { path: pathOf(url), method, headers, body };
    // RFC 9112 §3.2.2. Many proxies open tunnels to port 443 only, so plain HTTP is handed over for forwarding.
    if (proxy && !isSecure(url)) {
      request.path = url.origin + request.path;
      request.headers = { ...headers, ...proxy.headers };
    }
    this.#client.dispatch(request, handler);
  }

  async #open(): Promise<Socket> {
    const { url, proxy } = this.route;
    if (!proxy) return this.#dial(url, await this.#guard.addressesOf(url));

    this.facingProxy = undefined;
    await this.#guard.checkForProxy(url);
    this.facingProxy = proxy;
    const socket = await this.#dial(proxy.url, await this.#guard.lookUp(proxy.url));
    if (!isSecure(url)) return socket;
    await openTunnel(socket, proxy, url);
    this.facingProxy = undefined;
    return this.#ready(this.#tls.secure(socket, url), 'secureConnect');
  }

  async #dial(url: URL, addresses: string[]): Promise<Socket> {
    if (this.#client.destroyed) throw UNWANTED;
    const target = { host: bareHostname(url), port: portOf(url), lookup: lookupOf(addresses), ...SOCKET_OPTIONS };
    const socket = await this.#ready(connect(target), 'connect');
    return isSecure(url) ? this.#ready(this.#tls.secure(socket, url), 'secureConnect') : socket;
  }

  async #ready(socket: Socket, event: 'connect' | 'secureConnect'): Promise<Socket> {
    // An error between two owners of the socket must not crash the process.
    this.#socket = socket.on('error', () => {});
    await once(socket, event);
    return socket;
  }

  destroy(): void {
    this.#client.destroy(UNWANTED, () => {});
    // The client does not know of a socket that is still connecting.
    this.#socket?.destroy();
  }
}

/** RFC 9110 §9.3.6. */
async function openTunnel(socket: Socket, proxy: ProxyServer, url: URL): Promise<void> {
  const host = `${url.hostname}:${portOf(url)}`;
  const request = process.getBuiltinModule('node:http').request({
    method: 'CONNECT',
    path: host,
    headers: { host, connection: 'keep-alive', ...proxy.headers },
    createConnection: () => socket,
  });
  const [{ statusCode = 0 }] = (await once(request.end(), 'connect')) as [IncomingMessage];
  if (statusCode < 200 || statusCode > 299) throw proxyRefusal(proxy, url, statusCode);
}
