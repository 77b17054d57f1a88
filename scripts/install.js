// Installs the locked dependencies with the project's own pnpm, so that a newcomer needs only Node.
import { readJson, run } from './run.js';

const { packageManager } = readJson('package.json');

// Without --ignore-scripts, `prepare` would run a full build that the caller may not need.
run(
  `npx --yes ${packageManager} install --frozen-lockfile --prod=false --ignore-scripts ` +
    '--config.confirmModulesPurge=false --config.updateNotifier=false --loglevel=warn',
);
