export type { AgentRules, EngineName, Pace, ParseOptions, Robots, Signals, Statement, Verdict } from '@mannerly/robots';
export { ENGINE_NAMES, MAX_ROBOTS_BYTES, parseRobots, productToken } from '@mannerly/robots';
