import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ENGINE_NAMES, lint, MAX_ROBOTS_BYTES } from '../src/index.js';

const all = (...lines) => ['User-agent: *', ...lines].join('\n');
const latin1 = (text) => Buffer.from(text, 'latin1');
const padded = (bytes) => `${all('Disallow: /cart')}\n#`.padEnd(bytes, '.');
const found = (input, code, options?) => lint(input, options).filter((finding) => finding.code === code);

// The code, its severity and line, a file with the mistake, and a near miss.
// biome-ignore format: a table
const MISTAKES = [
  ['blocks-everything', 'error', 2, all('Disallow: /'), 'User-agent: GPTBot\nDisallow: /'],
  ['blocks-everything', 'error', 2, all('Disallow: *'), all('Disallow: /$')],
  ['blocks-everything', 'note', 2, all('Disallow: /', 'Allow: /docs/'), all('Disallow: https://staging.example.com/')],
  ['blocks-everything', 'warning', 2, 'User-agent: Googlebot\nDisallow: /', 'User-agent: Googlebot-Image\nDisallow: /'],
  ['hash-in-rule', 'error', 2, all('Disallow: /#'), all('Disallow: /cart # the basket')],
  ['hash-in-rule', 'warning', 2, all('Disallow: /app#/cart'), all('Disallow: /cart# the basket')],
  ['short-prefix', 'warning', 2, all('Disallow: /p'), all('Disallow: /p/')],
  ['short-prefix', 'warning', 2, all('Disallow: /de'), all('Disallow: /api')],
  ['group-misses-rules', 'warning', 3, all('Disallow: /cart', 'User-agent: FooBot', 'Disallow: /tmp'), all('Disallow: /cart', 'User-agent: FooBot', 'Disallow: /')],
  ['group-misses-rules', 'warning', 3, all('Disallow: /cart', 'User-agent: FooBot', 'Crawl-delay: 5'), all('Disallow: /cart', 'User-agent: FooBot', 'Disallow: /cart')],
  ['group-misses-rules', 'note', 3, all('Disallow: /cart', 'User-agent: FooBot', 'Disallow:'), all('Disallow: /cart', 'User-agent: FooBot', 'Allow: /cart')],
  ['merged-groups', 'warning', 1, 'User-agent: A\nCrawl-delay: 5\n\nUser-agent: B\nDisallow: /', 'User-agent: A\n\nUser-agent: B\nCrawl-delay: 5\nDisallow: /'],
  ['adsbot-not-covered', 'note', 1, all('Disallow: /cart'), all('User-agent: AdsBot-Google', 'Disallow: /cart')],
  ['first-parameter-only', 'warning', 2, all('Disallow: /*?sort='), all('Disallow: /*?sort=', 'Disallow: /*&sort=')],
  ['first-parameter-only', 'note', 2, all('Disallow: /shop/*?sort='), all('Disallow: /*?*sort=')],
  ['regex-syntax', 'warning', 2, all('Disallow: /item/[0-9]+'), all('Disallow: /*filter[size]=')],
  ['regex-syntax', 'warning', 2, all('Disallow: /*.(pdf|doc)$'), all('Disallow: /wiki/Mercury_(planet)')],
  ['regex-syntax', 'warning', 2, all('Disallow: /files/.*'), all('Disallow: /files/*.*')],
  ['regex-syntax', 'warning', 2, all('Disallow: /*\\.pdf$'), all('Disallow: /*.pdf$')],
  ['regex-syntax', 'warning', 2, all('Disallow: /*.pdf$/'), all('Disallow: /*$history')],
  ['missing-slash', 'error', 2, all('Disallow: cart/'), all('Disallow: */cart/', 'Disallow:')],
  ['several-paths', 'warning', 2, all('Disallow: /cart /admin'), all('Disallow: /annual report/')],
  ['rule-before-group', 'error', 1, `Disallow: /cart\n${all()}`, `Sitemap: https://example.com/s.xml\n${all('Disallow: /cart')}`],
  ['typo', 'warning', 2, all('Dissallow: /cart'), all('DISALLOW : /cart')],
  ['typo', 'warning', 2, all('Disallow /cart'), all('# Disallow /cart')],
  ['typo', 'error', 2, all('Alow: /cart'), all('Follow: /cart')],
  ['typo', 'error', 2, all('Disalolw: /cart'), all('Comment: /cart')],
  ['unknown-line', 'warning', 3, all('Disallow:', '/cart'), all('ACAP-crawler: *', ' \t')],
  ['contradiction', 'warning', 2, all('Disallow: /cart', 'Allow: /cart'), all('Disallow: /cart', 'Allow: /cart$')],
  ['never-wins', 'warning', 3, all('Disallow: /shop/***', 'Allow: /shop/a'), all('Disallow: /shop/*', 'Allow: /shop/a')],
  ['never-wins', 'note', 2, all('Disallow: /cart', 'Disallow: /cart*'), all('Disallow: /cart', 'Disallow: /cart/a')],
  ['blocked-resources', 'warning', 2, all('Disallow: /*.css$'), all('Disallow: /*.json$')],
  ['blocked-resources', 'warning', 2, all('Disallow: /js/'), all('Disallow: /js/', 'Allow: /js/*.js')],
  ['confidential-path', 'warning', 2, all('Disallow: /db/dump.sql'), all('Disallow: /*.sql$', 'Disallow: /admin/')],
  ['confidential-path', 'warning', 2, all('Disallow: /secret/'), all('Disallow: /secretary/', 'Disallow: /user/password')],
  ['html', 'error', undefined, '\n<!DOCTYPE html>\n<p>Not found', `# <html>\n${all()}`],
  ['bad-encoding', 'error', undefined, Buffer.from(`\ufeff${all()}`, 'utf16le'), `\ufeff${all()}`],
  ['bad-encoding', 'warning', 2, latin1(all('Disallow: /caf\xe9s')), latin1(all('# caf\xe9'))],
  ['bad-encoding', 'error', 2, all('Disallow:\xa0/cart'), all('Disallow: /voilà')],
  ['raw-cyrillic', 'warning', 2, all('Disallow: /корзина'), all('Disallow: /%D0%BA # корзина')],
  ['oversize', 'error', 3, padded(MAX_ROBOTS_BYTES + 1), padded(MAX_ROBOTS_BYTES)],
  ['relative-sitemap', 'warning', 1, 'Sitemap: /sitemap.xml', 'Sitemap: https://example.com/sitemap.xml'],
  ['bad-clean-param', 'warning', 1, 'Clean-param: sid, ref', 'Clean-param: sid&ref /shop/*.php'],
  ['bad-clean-param', 'warning', 1, 'Clean-param: /shop/ sid', 'Clean-param: sid'],
  ['bad-clean-param', 'warning', 1, `Clean-param: ${'a'.repeat(501)}`, `Clean-param: ${'a'.repeat(480)}`],
  ['bad-pace', 'warning', 2, all('Crawl-delay: 10s'), all('Crawl-delay: 0', 'Request-rate: 1/10s')],
  ['ignored-crawl-delay', 'warning', 2, 'User-agent: Googlebot\nCrawl-delay: 5', 'User-agent: bingbot\nCrawl-delay: 5'],
  ['ignored-crawl-delay', 'warning', 2, 'User-agent: Yandex\nCrawl-delay: 5', 'User-agent: ClaudeBot\nCrawl-delay: 5'],
  ['ignored-host', 'note', 1, 'Host: example.com', '# Host: example.com'],
  ['ignored-noindex', 'warning', 2, all('Noindex: /cart'), all('Disallow: /noindex')],
].map(([code, severity, line, mistake, nearMiss]) => ({ code, severity, line, mistake, nearMiss }));

it.each(MISTAKES)('finds $code as $severity, but not its near miss (%#)', ({ mistake, nearMiss, ...expected }) => {
  expect(found(mistake, expected.code).map(({ code, severity, line }) => ({ code, severity, line }))).toEqual([
    expected,
  ]);
  expect(found(nearMiss, expected.code)).toEqual([]);
});

it('has only notes for an ordinary sound file', () => {
  const file = all(
    'Crawl-delay: 2',
    'Disallow: /wp-admin/',
    'Allow: /wp-admin/admin-ajax.php',
    'Disallow: /?s=',
    'Content-Signal: ai-train=no',
    '',
    'User-agent: GPTBot',
    'Disallow: /',
    '',
    'User-agent: Mediapartners-Google',
    'Disallow:',
    'Sitemap: https://example.com/s.xml',
  );
  expect(new Set(lint(file.replaceAll('\n', '\r\n')).map(({ severity }) => severity))).toEqual(new Set(['note']));
});

it.each([
  ['polite', 'note'],
  ['google', 'warning'],
])('under %s, a general Crawl-delay is a %s', (engine, severity) => {
  expect(found(all('Crawl-delay: 5'), 'ignored-crawl-delay', { engine })).toMatchObject([{ severity }]);
});

it('lists 25 findings of a kind, and says that there are more', () => {
  const file = all(...Array.from({ length: 100 }, (_, i) => `Disallow: page${i}/`));
  expect(found(file, 'missing-slash')).toHaveLength(25);
  expect(lint(file).at(-1)).toMatchObject({ code: 'incomplete', message: expect.stringContaining('missing-slash') });
});

it('says when it could not compare every rule, and invents nothing', () => {
  const file = all(...Array.from({ length: 9000 }, (_, i) => `Disallow: /*?p${i}=\nDisallow: /*&p${i}=`));
  expect(lint(file).map(({ code }) => code)).toEqual(['adsbot-not-covered', 'incomplete']);
}, 30_000);

it('gives plain findings, free of control characters, for any bytes', () => {
  const words = [
    '\nUser-agent: ',
    '\nDisallow: ',
    '\nAlow ',
    '\nSitemap: ',
    '\nClean-param: ',
    '\x1b[2J',
    '\u202e',
    ...'/*$#?=a',
  ];
  const part = fc.oneof(
    fc.constantFrom(...words).map((word) => Buffer.from(word)),
    fc.uint8Array({ maxLength: 2 }),
  );
  const property = fc.property(
    fc.array(part, { maxLength: 60, size: 'max' }),
    fc.constantFrom(...ENGINE_NAMES),
    (parts, engine) => {
      const findings = lint(Buffer.concat(parts), { engine });
      expect(JSON.parse(JSON.stringify(findings))).toStrictEqual(findings);
      expect(findings.map(({ message, fix }) => message + fix).join('')).not.toMatch(/[\p{Cc}\p{Cf}]/u);
    },
  );
  fc.assert(property, { seed: 9309, numRuns: 1000 });
});
