import type { EngineName } from './engines.js';

export type BotPurpose = 'search' | 'ai-training' | 'ai-search' | 'user' | 'ads' | 'archive';

export interface Bot {
  readonly token: string;
  readonly owner: string;
  /** `user` fetches a page because a person asked for it. */
  readonly purpose: BotPurpose;
  /** Whose reading of the file applies: the standard's, unless the owner's own is known. */
  readonly engine: EngineName;
  /** What is said of it, mostly by its owner. `if-named` ignores the `*` group. */
  readonly obeys: 'yes' | 'if-named' | 'maybe-not' | 'no' | 'unknown';
  /** It never fetches. Its rules govern the use of what the owner's other crawlers fetch. */
  readonly control: boolean;
  /** The crawler whose rules it follows when no group names it. */
  readonly fallback?: string;
}

const bot = (token: string, owner: string, purpose: BotPurpose, more?: Partial<Bot>): Bot => ({
  token,
  owner,
  purpose,
  engine: 'rfc9309',
  obeys: 'yes',
  control: false,
  ...more,
});

export const BOTS: readonly Bot[] = [
  bot('Googlebot', 'Google', 'search', { engine: 'google' }),
  bot('Googlebot-Image', 'Google', 'search', { engine: 'google' }),
  bot('Googlebot-News', 'Google', 'search', { engine: 'google' }),
  bot('bingbot', 'Microsoft', 'search', { engine: 'bing' }),
  bot('YandexBot', 'Yandex', 'search', { engine: 'yandex' }),
  bot('SeznamBot', 'Seznam', 'search', { engine: 'seznam' }),
  bot('Baiduspider', 'Baidu', 'search'),
  bot('DuckDuckBot', 'DuckDuckGo', 'search'),
  bot('Applebot', 'Apple', 'search', { fallback: 'Googlebot' }),
  bot('GPTBot', 'OpenAI', 'ai-training'),
  bot('ClaudeBot', 'Anthropic', 'ai-training'),
  bot('Google-Extended', 'Google', 'ai-training', { engine: 'google', control: true }),
  bot('Applebot-Extended', 'Apple', 'ai-training', { control: true }),
  bot('meta-externalagent', 'Meta', 'ai-training'),
  bot('Amazonbot', 'Amazon', 'ai-training'),
  bot('CCBot', 'Common Crawl', 'ai-training'),
  bot('Bytespider', 'ByteDance', 'ai-training', { obeys: 'no' }),
  bot('OAI-SearchBot', 'OpenAI', 'ai-search'),
  bot('Claude-SearchBot', 'Anthropic', 'ai-search'),
  bot('PerplexityBot', 'Perplexity', 'ai-search'),
  bot('DuckAssistBot', 'DuckDuckGo', 'ai-search'),
  bot('meta-webindexer', 'Meta', 'ai-search'),
  bot('ChatGPT-User', 'OpenAI', 'user', { obeys: 'maybe-not' }),
  bot('Claude-User', 'Anthropic', 'user'),
  bot('Perplexity-User', 'Perplexity', 'user', { obeys: 'no' }),
  bot('Google-Agent', 'Google', 'user', { engine: 'google', obeys: 'no' }),
  bot('meta-externalfetcher', 'Meta', 'user', { obeys: 'maybe-not' }),
  bot('Amzn-User', 'Amazon', 'user', { obeys: 'maybe-not' }),
  bot('MistralAI-User', 'Mistral', 'user'),
  bot('AdsBot-Google', 'Google', 'ads', { engine: 'google', obeys: 'if-named' }),
  bot('OAI-AdsBot', 'OpenAI', 'ads', { obeys: 'unknown' }),
  // The standard's names have no dots, so its reading could never find this one.
  bot('archive.org_bot', 'Internet Archive', 'archive', { engine: 'polite', obeys: 'unknown' }),
];
