export { hostName, registrableDomain } from './host-name.js';
export type { HostLimits, SiteTiming, WaitReason } from './pace.js';
export { type HostRecords, memoryRecords, type RobotsCopy } from './records.js';
export { type HostWait, Scheduler } from './scheduler.js';
export { StoreError } from './store/database.js';
export { openStateFile, type StateAccess } from './store/state-file.js';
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
  Store,
} from './store/store.js';
export { openTemporaryStore } from './store/temporary.js';
export type { Deferral, Turn, TurnOutcome, TurnRequest } from './turn.js';
