export type { AgentRules, Verdict } from './agent-rules.js';
export { ENGINE_NAMES, ENGINES, type Engine, type EngineName, MAX_ROBOTS_BYTES } from './engines.js';
export { productToken } from './names.js';
export type { Pace } from './pace.js';
export { statementsInHeaders, statementsInMetas } from './page-signals.js';
export { type ParseOptions, parseRobots } from './parse.js';
export type { Robots } from './robots.js';
export { type Signals, type Statement, signalsOf } from './signals.js';
export { parseTdmRep, type TdmRep } from './tdmrep.js';
