import { map } from '../../dist/agent.js';

export async function run({ home, include }) {
  const { urls } = await map(home, { allowPrivate: true, delayMs: 0, limit: 50_000, include });
  return urls.map(({ url, lastmod }) => `${url} ${lastmod}`).join('\n');
}
