// `npm start` runs the demo, and `npm start -- ARGUMENTS` the command line.
import './install.js';
import { run } from './run.js';

run('node scripts/build.js --quick');

if (process.argv.length > 2) {
  // npm has moved to the project's root, but the user's paths start from where they typed the command.
  process.chdir(process.env.INIT_CWD ?? '.');
  await import('../dist/cli.js');
} else {
  await import('tsx');
  await import('../examples/demo.ts');
}
