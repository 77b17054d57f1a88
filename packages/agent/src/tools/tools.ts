import { type RenderOptions, renderSettingsIn, renderShape } from '@mannerly/core';
import { check, type Purpose } from '@mannerly/fetcher';
import { type AgentOptions, forModels, openAccess } from '../access.js';
import { PART_CHARS } from '../part.js';
import { checkRobotsTool } from './check-robots.js';
import { crawlTool } from './crawl.js';
import { fetchTool } from './fetch.js';
import { mapTool } from './map.js';
import type { Tool } from './tool.js';

/** The operator's choices. No argument of a tool can change them. */
export interface ToolOptions extends AgentOptions, RenderOptions {
  /** The most page text in one reply. Default 20000. */
  maxChars?: number;
  /** After this long, `crawl` and `map` reply with what they have, and `fetch` gives up. Default 45000. */
  timeLimitMs?: number;
  /** Default: that of `fetch`, else `ai-input`. */
  purpose?: Purpose;
}

const shape = {
  ...renderShape,
  maxChars: check.or(check.wholeNumber(100), PART_CHARS),
  timeLimitMs: check.or(check.timeLimit, 45_000),
};

/** The tools `fetch`, `crawl`, `map` and `check_robots`, behind one door. */
export function createTools(options?: ToolOptions): Tool[] {
  const { access, own } = openAccess(shape, options);
  const toolbox = {
    access: forModels(access),
    rendering: renderSettingsIn(own),
    maxChars: own.maxChars,
    timeLimitMs: own.timeLimitMs,
  };
  return [fetchTool, crawlTool, mapTool, checkRobotsTool].map((create) => create(toolbox));
}
