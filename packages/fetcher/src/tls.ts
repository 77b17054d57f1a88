import { X509Certificate } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { isIP, type Socket } from 'node:net';
import type { SecureContext, TLSSocket } from 'node:tls';
import { LRUCache } from 'lru-cache';
import { bareHostname } from './address.js';

const MAX_SESSIONS = 1024;

export type Pem = string | Uint8Array;

const nodeTls = () => process.getBuiltinModule('node:tls');
const textOf = (pem: Pem) => Buffer.from(pem).toString();

/** Node passes over a `ca` that it cannot read, in silence. */
export function isCertificate(value: unknown): boolean {
  try {
    return Boolean(new X509Certificate(textOf(value as Pem)));
  } catch {
    return false;
  }
}

/** What Node trusts by itself, and stops trusting once it is given a `ca`. */
function defaultRoots(): readonly string[] {
  const tls: { rootCertificates: readonly string[]; getCACertificates?(): string[] } = nodeTls();
  // Since Node 22.15.
  if (tls.getCACertificates) return tls.getCACertificates();
  const extra = process.env.NODE_EXTRA_CA_CERTS ?? '';
  return existsSync(extra) ? [...tls.rootCertificates, readFileSync(extra, 'utf8')] : tls.rootCertificates;
}

/** What one door's TLS sockets share: whom they trust, and sessions that spare a server the full handshake. */
export class TlsClient {
  readonly #ca: string[];
  #context: SecureContext | undefined;
  #sessions: LRUCache<string, Buffer> | undefined;

  constructor(ca: Pem | readonly Pem[] = []) {
    this.#ca = [ca].flat().map(textOf);
  }

  /** Starts TLS on an open socket. The certificate must be that of the URL's host. */
  secure(socket: Socket, url: URL): TLSSocket {
    const { connect, createSecureContext } = nodeTls();
    this.#context ??= createSecureContext(this.#ca.length > 0 ? { ca: [...defaultRoots(), ...this.#ca] } : {});
    this.#sessions ??= new LRUCache({ max: MAX_SESSIONS });
    const host = bareHostname(url);
    return connect({
      socket,
      host,
      // RFC 6066 §3: an address is no server name.
      servername: isIP(host) ? undefined : host,
      secureContext: this.#context,
      session: this.#sessions.get(url.origin),
      ALPNProtocols: ['http/1.1'],
    }).on('session', (session) => this.#sessions?.set(url.origin, session));
  }
}
