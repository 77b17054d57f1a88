export { abortable, onAbort, withinTime } from './abortable.js';
export { Callbacks } from './callbacks.js';
export { hostName, registrableDomain } from './host-name.js';
export { Latch } from './latch.js';
export type { HostLimits, SiteTiming, WaitReason } from './pace.js';
export { type HostRecords, memoryRecords, type RobotsCopy } from './records.js';
export { type HostWait, Scheduler } from './scheduler.js';
export { StoreError } from './store/database.js';
export { isPostgresUrl, openState, stateLabel } from './store/open.js';
export { recordsOfState } from './store/shared-records.js';
export type {
  Change,
  Counts,
  Discovery,
  Ending,
  FrontierRequest,
  KeptPage,
  Notes,
  Receipt,
  Result,
  Share,
  StateAccess,
  Store,
  Worker,
} from './store/store.js';
export { openTemporaryStore } from './store/temporary.js';
export type { Deferral, Turn, TurnOutcome } from './turn.js';
