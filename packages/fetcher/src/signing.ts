import { createPrivateKey, createPublicKey, type JsonWebKey, sign } from 'node:crypto';
import * as z from 'zod/mini';
import { expect } from './check.js';
import { httpUrl } from './redirect.js';

export interface SigningOptions {
  /** A private Ed25519 key, as a JWK. */
  key: Pick<JsonWebKey, 'kty' | 'crv' | 'x' | 'd'>;
  /** The https origin that publishes the public key. */
  agent: string;
}

/** Gives a hop's headers with its signature among them. */
export type Sign = (url: URL, method: string, headers: Record<string, string>) => Promise<Record<string, string>>;

/** Long enough for clocks that differ a little, and short enough that a copied signature is soon worthless. */
const LIFETIME_MS = 5 * 60_000;
const SIGNATURE_HEADERS = /^signature(?:-input|-agent)?$/i;

const privateKeyOf = (key: unknown) => createPrivateKey({ key: key as JsonWebKey, format: 'jwk' });

function isKeyPair(jwk: unknown): boolean {
  try {
    const { crv, x } = createPublicKey(privateKeyOf(jwk)).export({ format: 'jwk' });
    // The key's id is made from `x`, so a wrong one would give signatures that nobody can verify.
    return crv === 'Ed25519' && x === (jwk as JsonWebKey).x;
  } catch {
    return false;
  }
}

function isHttpsOrigin(value: unknown): boolean {
  const url = typeof value === 'string' ? httpUrl(value) : undefined;
  return url?.href === `https://${url?.host}/`;
}

export const signingSchema = z.strictObject({
  key: expect<SigningOptions['key']>('a private Ed25519 key as a JWK object, whose `d` and `x` match', isKeyPair),
  agent: expect<string>('the https origin of the key directory, such as https://bot.example', isHttpsOrigin),
});

async function loadSigner({ key, agent }: SigningOptions): Promise<Sign> {
  const { helpers, jwkToKeyID, signatureHeadersSync } = await import('web-bot-auth');
  const privateKey = privateKeyOf(key);
  const signer = {
    alg: 'ed25519' as const,
    keyid: await jwkToKeyID(key, helpers.WEBCRYPTO_SHA256, helpers.BASE64URL_DECODE),
    // WebCrypto would queue behind name look-ups in the thread pool, while the host's turn is held.
    signSync: (data: string) => sign(null, Buffer.from(data), privateKey),
  };
  const covered = { 'signature-agent': `"${new URL(agent).origin}"` };

  return async (url, method, headers) => {
    const now = Date.now();
    const validity = { created: new Date(now), expires: new Date(now + LIFETIME_MS) };
    const signed = signatureHeadersSync({ url: url.href, method, headers: covered }, signer, validity);
    const others = Object.fromEntries(Object.entries(headers).filter(([name]) => !SIGNATURE_HEADERS.test(name)));
    return { ...others, ...covered, 'signature-input': signed['Signature-Input'], signature: signed.Signature };
  };
}

/** Signs by Web Bot Auth. The library is loaded for the first request. */
export function signerFor(options: SigningOptions): Sign {
  let loading: Promise<Sign> | undefined;
  return async (...hop) => {
    loading ??= loadSigner(options);
    return (await loading)(...hop);
  };
}
