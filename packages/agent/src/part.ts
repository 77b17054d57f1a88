import { CrawlError } from '@mannerly/fetcher';
import { type Outline, splitParts } from './content/split.js';

/** Some 5,000 tokens, well within what MCP clients take in one reply. */
export const PART_CHARS = 20_000;

export interface Part {
  /** This part. The parts join to the whole. */
  markdown: string;
  /** Counted from 1. */
  part: number;
  parts: number;
  /** The headings of the whole, each with its part. */
  outline: Outline;
}

export function partOf(whole: string, part: number, maxChars: number): Part {
  const { parts, outline } = splitParts(whole, maxChars);
  const markdown = parts[part - 1];
  if (markdown === undefined)
    throw new CrawlError('ERR_INVALID_OPTION', `\`part\` is ${part}, but the last part is ${parts.length}.`);
  return { markdown, part, parts: parts.length, outline };
}
