export { type MarkdownFolder, openMarkdownFolder } from './folder.js';
export { withFrontMatter } from './front-matter.js';
export { type MapOptions, map, type SiteMap } from './map/map.js';
export type { MapEntry } from './map/url-list.js';
export { type Reading, type ReadOptions, read } from './read.js';
export { markdownRows } from './rows.js';
export { StatusError } from './status-error.js';
export type { Tool, ToolCall, ToolReply } from './tools/tool.js';
export { createTools, type ToolOptions } from './tools/tools.js';

/** Only `mannerly mcp` pays for the SDK. */
export const loadMcp = () => import('./mcp.js');
