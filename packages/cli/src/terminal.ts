import { Writable } from 'node:stream';

const { stdout, stderr } = process;
const canRedraw = stderr.isTTY && process.env.TERM !== 'dumb';
const REDRAW_MS = 200;
const LOG_MS = 30_000;
const ERASE_LINE = '\r\x1b[K';

/** Characters that move the cursor, start an escape sequence or reorder the text around them. */
const CONTROLS = /[\p{Cc}\p{Bidi_Control}]/gu;

/** Spelled as JSON spells them, so an escaped row still parses to the same value. */
const escapeControls = (line: string) =>
  line.replace(CONTROLS, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

let liveLineShown = false;

function eraseLiveLine(): void {
  if (liveLineShown) stderr.write(ERASE_LINE);
  liveLineShown = false;
}

/** Writes one line to standard error. */
export function say(line: string): void {
  eraseLiveLine();
  stderr.write(`${escapeControls(line)}\n`);
}

function redraw(line: string): void {
  // A line that wrapped could not be erased.
  stderr.write(ERASE_LINE + escapeControls(line).slice(0, (stderr.columns || 80) - 1));
  liveLineShown = true;
}

/** Keeps a line up to date on a terminal, and repeats it now and then in a log. Returns the way to end it. */
export function showLiveLine(line: () => string): () => void {
  const [show, everyMs] = canRedraw ? [redraw, REDRAW_MS] : [say, LOG_MS];
  const timer = setInterval(() => show(line()), everyMs).unref();
  return () => {
    clearInterval(timer);
    eraseLiveLine();
  };
}

/** Writes a site's text to standard output. Its tabs and line ends stay. */
export function print(text: string): void {
  eraseLiveLine();
  // Right-to-left prose needs its marks, and they mislead only on a screen.
  const unsafe = stdout.isTTY ? /[^\t\n]+/g : /[^\P{Cc}\t\n]/gu;
  stdout.write(text.replaceAll('\r\n', '\n').replace(unsafe, escapeControls));
}

/** Standard output for rows. JSON leaves C1 controls as they are, and terminals obey them. */
export function rowsToStdout(format?: string): Writable {
  // CSV has no escapes, so a program that reads it gets the cells as they are.
  if (format === 'csv' && !stdout.isTTY) return stdout;
  return new Writable({
    decodeStrings: false,
    write(rows, _encoding, done) {
      eraseLiveLine();
      stdout.write(String(rows).split(/\r?\n/).map(escapeControls).join('\n'), done);
    },
  });
}
