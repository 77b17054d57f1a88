import { expect, it } from 'vitest';
import { pauseAskedFor } from '../src/pause.js';

const now = Date.UTC(2025, 0, 1);
const date = 'Sun, 06 Nov 1994 08:49:37 GMT';

it.each([
  [{}, 0],
  [{ 'retry-after': '120' }, 120],
  [{ 'retry-after': '1.5' }, 1.5],
  [{ 'retry-after': '-5' }, 0],
  [{ 'retry-after': 'soon' }, 0],
  [{ 'retry-after': ['120', '1'] }, 120],
  [{ 'retry-after': '120, 120' }, 120],
  [{ 'retry-after': '999999999' }, 366 * 86_400],
  [{ 'retry-after': 'Wed, 01 Jan 2025 00:01:00 GMT' }, 60],
  [{ 'retry-after': 'Wed, 01 Jan 2025 00:01:00 GMT', date: 'nonsense' }, 60],
  [{ 'retry-after': date }, 0],
  [{ 'retry-after': 'Sun, 06 Nov 1994 08:50:37 GMT', date }, 60],
  [{ 'retry-after': 'Sunday, 06-Nov-94 08:50:37 GMT', date }, 60],
  [{ 'retry-after': 'Sun Nov  6 08:50:37 1994', date }, 60],
  [{ ratelimit: '"a";r=0;t=20' }, 20],
  [{ ratelimit: '"a";r=5;t=90, "b";r=0;t=20' }, 20],
  [{ ratelimit: ['"a";r=0;t=90', '"b";r=0;t=20'] }, 90],
  [{ ratelimit: '"a";r=0' }, 1],
  [{ ratelimit: 'limit=60, remaining=0, reset=20' }, 20],
  [{ ratelimit: 'limit=60, remaining=10, reset=20' }, 0],
  [{ ratelimit: '"a";r=0;t=20', 'retry-after': '5' }, 5],
  [{ 'ratelimit-remaining': '0', 'ratelimit-reset': '20' }, 20],
  [{ 'x-ratelimit-remaining': '1', 'x-ratelimit-reset': '20' }, 0],
  [{ 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(now / 1000 + 20) }, 20],
  [{ 'x-rate-limit-remaining': '0.0', 'x-rate-limit-reset': String(now + 20_000) }, 20],
])('%j asks for %d s', (headers, seconds) => {
  expect(pauseAskedFor(headers, now)).toBe(seconds * 1000);
});
