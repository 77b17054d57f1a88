export type { AgentRules, Verdict } from './agent-rules.js';
export { ENGINE_NAMES, ENGINES, type Engine, type EngineName, MAX_ROBOTS_BYTES } from './engines.js';
export { productToken } from './names.js';
export type { Pace } from './pace.js';
export { type ParseOptions, parseRobots } from './parse.js';
export type { Robots } from './robots.js';
