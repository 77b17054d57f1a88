import { EXIT } from './exit.js';
import { say } from './terminal.js';

/** npm and npx pass on a Ctrl-C that the terminal has already delivered, so one key press can arrive twice. */
const ECHO_MS = 100;

/** The first Ctrl-C calls `stop`; the second exits at once. */
export function onInterrupt(stop: () => void): void {
  let firstAt: number | undefined;
  process.on('SIGINT', () => {
    if (firstAt === undefined) {
      firstAt = performance.now();
      say('Finishing the requests in hand. Press Ctrl-C again to quit at once.');
      stop();
    } else if (performance.now() - firstAt > ECHO_MS) {
      process.exit(EXIT.interrupted);
    }
  });
}
