import { setImmediate as nextTick } from 'node:timers/promises';
import type { Connection, Database } from './database.js';

/** Gathers the calls of one turn of the event loop, and those that come while the database is busy, to serve as one. */
export function batcher<Call, Answer>(
  database: Database,
  serve: (db: Connection, calls: Call[]) => Promise<Answer>,
): (call: Call) => Promise<Answer> {
  let gathering: { calls: Call[]; served: Promise<Answer> } | undefined;
  return (call) => {
    if (!gathering) {
      const calls: Call[] = [];
      const close = () => {
        if (gathering?.calls === calls) gathering = undefined;
      };
      const served = nextTick().then(() =>
        database.use((db) => {
          close();
          return serve(db, calls);
        }),
      );
      served.catch(close);
      gathering = { calls, served };
    }
    gathering.calls.push(call);
    return gathering.served;
  };
}
