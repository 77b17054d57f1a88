import { gzipSync } from 'node:zlib';
import { signalsOf, statementsInHeaders } from '@mannerly/robots';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { decodeBody, decodersFor } from '../src/content-coding.js';
import { openJar, storeCookies } from '../src/cookies.js';
import { CrawlError } from '../src/errors.js';
import { pauseAskedFor } from '../src/pause.js';
import { redirectedRequest } from '../src/redirect.js';

const settings = { seed: 9110, numRuns: 500 };
const url = new URL('https://example.com/a/b');

/** Words of the header's own grammar, among any of the bytes that a header can hold. */
function textOf(...words) {
  const byte = fc.integer({ min: 0x20, max: 0xff }).map((code) => String.fromCharCode(code));
  const unit = fc.oneof(fc.constantFrom(...words), fc.constantFrom(...' \t,;="'), byte);
  return fc.string({ unit, maxLength: 12, size: 'max' });
}

function headersOf(names, value) {
  const field = fc.oneof(value, fc.array(value, { minLength: 2, maxLength: 3 }));
  return fc.dictionary(fc.constantFrom(...names), field);
}

it('pauses for a year at most, whatever the headers say', () => {
  const names = ['retry-after', 'date', 'ratelimit', 'x-ratelimit-remaining', 'x-ratelimit-reset'];
  const value = textOf('0', '-1', '.', '9'.repeat(400), '1735689600', 'r=0', 't=', 'Sun, 06 Nov 1994 08:49:37 GMT');
  const property = fc.property(headersOf(names, value), (headers) => {
    expect(pauseAskedFor(headers, 0)).toSatisfy((ms) => ms >= 0 && ms <= 366 * 86_400_000);
  });
  fc.assert(property, settings);
});

it('reads headers of the largest size', () => {
  expect(pauseAskedFor({ 'retry-after': `${'1,'.repeat(130_000)}2` }, 0)).toBe(2000);
  expect(pauseAskedFor({ 'retry-after': '2000000000,'.repeat(11_000), date: `a${' '.repeat(130_000)}a` }, 2e12)).toBe(
    0,
  );
  expect(decodersFor({ 'content-encoding': `a${' '.repeat(260_000)}a, gzip` })).toHaveLength(1);
});

it('follows a redirect only to a web address, and takes no secret to another origin', () => {
  const value = textOf('//', '/', '\\', 'http:', 'https://', 'file:', 'a:b@', 'example.com', '#', '%', '..', '[');
  const property = fc.property(value, (location) => {
    const request = { url, method: 'GET', headers: { authorization: 'secret' } };
    const next = redirectedRequest(request, { status: 302, headers: { location } });
    if (next instanceof CrawlError) return void expect(next.code).toBe('ERR_INVALID_URL');
    expect(next.url.href).toMatch(/^https?:\/\/[^@/]+\/[^#]*$/);
    expect('authorization' in next.headers).toBe(next.url.origin === url.origin);
  });
  fc.assert(property, settings);
});

it('decodes a damaged body within its limit, or refuses it with a code', () => {
  const coding = fc.array(fc.constantFrom('gzip', ' GZIP ', 'deflate', 'br', 'zstd', 'utf-8', ''), { maxLength: 4 });
  const sound = gzipSync('tide '.repeat(100));
  const body = fc
    .tuple(fc.nat(sound.length), fc.uint8Array())
    .map(([kept, rest]) => Buffer.concat([sound.subarray(0, kept), rest]));
  const property = fc.property(coding, body, fc.boolean(), (codings, bytes, truncate) => {
    let length = 0;
    try {
      const decoders = decodersFor({ 'content-encoding': codings.join() });
      length = decodeBody(bytes, decoders, { maxBytes: 20, truncate }).length;
    } catch (error) {
      expect(['ERR_BAD_RESPONSE', 'ERR_BODY_TOO_LARGE']).toContain(error.code);
    }
    expect(length).toBeLessThanOrEqual(20);
  });
  fc.assert(property, settings);
});

it('keeps a "no" to training, whatever else the headers say', () => {
  const value = textOf('ai-train=yes', 'train-ai=y', 'search', '1', '(', ':', '?', '@');
  const property = fc.property(
    value,
    headersOf(['content-usage', 'tdm-reservation', 'tdm-policy'], value),
    (rest, others) => {
      const headers = { ...others, 'content-signal': `ai-train=no, ${rest}` };
      expect(signalsOf(statementsInHeaders(headers)).aiTrain).toBe(false);
    },
  );
  fc.assert(property, settings);
});

it('gives no cookie to another site, and loses no sound one to a malformed one', async () => {
  const value = textOf('a=b', '; Domain=', '; Path=', '; Expires=', '; Max-Age=', 'com', 'other.com', '.', '/', '-1');
  const property = fc.asyncProperty(fc.array(value, { maxLength: 4 }), async (cookies) => {
    const jar = await openJar();
    await storeCookies(jar, url, [...cookies, 'sound=1']);
    expect(jar.getCookieStringSync(url.href)).toContain('sound=1');
    expect(jar.getCookieStringSync('https://other.com/a/b')).toBe('');
  });
  await fc.assert(property, settings);
});
