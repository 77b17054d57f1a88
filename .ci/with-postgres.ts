// Runs a command with REFEREE_POSTGRES set to a scratch server.
import { spawnSync } from 'node:child_process';
import { startPostgres } from '../test/support/postgres.js';

const [command, ...args] = process.argv.slice(2);
const postgres = await startPostgres();
const { status } = spawnSync(command, args, {
  stdio: 'inherit',
  env: { ...process.env, REFEREE_POSTGRES: postgres.url },
});
await postgres.remove();
process.exitCode = status ?? 1;
