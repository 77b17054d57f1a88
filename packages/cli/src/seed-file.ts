import { createInterface } from 'node:readline';
import { pipeline, type Readable } from 'node:stream';
import { pipeline as pour } from 'node:stream/promises';
import { CsvError, Parser } from 'csv-parse';
import { parse } from 'csv-parse/sync';
import { DecodeStream } from 'encoding-sniffer';
import { UsageError } from './exit.js';
import { notAUrl, toUrl } from './url.js';

/** A line or a cell, with its line number. */
interface Entry {
  text: string;
  line: number;
}

interface Header {
  line: number;
  delimiter: string;
  names: string[];
  /** The columns whose names say most plainly that they hold URLs. */
  columns: number[];
}

const DELIMITERS = ['\t', ',', ';', '|'];
const MAX_LINES_ABOVE_HEADER = 20;
/** Lines by which a list is told from a table. */
const SAMPLE_LINES = 1000;
/** Names of a column of URLs, the plainest first. */
const COLUMN_NAMES = [
  /^ur[li]s?$/i,
  /(^|[\s_-])urls?($|[\s_-])/i,
  /^((top )?pages?|address(es)?|links?|loc|seeds?|(web)?sites?|domains?|hosts?)$/i,
];
const HEADER_ADVICE = 'A table needs a header row with a column named "url".';

class LineError extends Error {
  constructor(line: number, problem: string) {
    super(`line ${line}: ${problem}`);
  }
}

const unquote = (text: string) => text.trim().replace(/^["'“‘<](.*)["'”’>]$/, '$1');

const isBlank = (text: string) => /^[\s,;]*(#|$)/.test(text);

/** The last line above the first URL that names a column of URLs. Exports put titles and dates above it. */
function findHeader(lines: Entry[], readUrl: typeof toUrl): Header | undefined {
  let header: Header | undefined;
  for (const { text, line } of lines.slice(0, MAX_LINES_ABOVE_HEADER)) {
    const delimiter = DELIMITERS.reduce((a, b) => (text.split(b).length > text.split(a).length ? b : a));
    // A line whose quotes do not close is no header.
    const [cells = []] = parse(text, { delimiter, relax_quotes: true, skip_records_with_error: true });
    const names = cells.map(unquote);
    if (names.some(readUrl)) break;
    const pattern = COLUMN_NAMES.find((each) => names.some((name) => each.test(name)));
    if (pattern) header = { line, delimiter, names, columns: names.flatMap((n, i) => (pattern.test(n) ? [i] : [])) };
  }
  return header;
}

async function readTable(lines: AsyncIterable<Entry>, header: Header, take: (entry: Entry) => void): Promise<void> {
  const { line, delimiter, names, columns } = header;
  const [column = 0] = columns;
  if (columns.length > 1) {
    const rivals = columns.map((index) => `"${names[index]}"`).join(' and ');
    throw new LineError(line, `${rivals} could each hold the seeds. Name only the right one "url".`);
  }
  async function* table() {
    // The title lines are emptied rather than dropped, so that the parser's line numbers stay the file's.
    for await (const each of lines) yield each.line < line ? '\n' : `${each.text}\n`;
  }
  const parser = new Parser({
    delimiter,
    comment: '#',
    comment_no_infix: true,
    skip_empty_lines: true,
    relax_quotes: true,
    relax_column_count: true,
    on_record(cells: string[], at) {
      if (cells.slice(names.length).some((cell) => cell.trim())) {
        throw new LineError(at.lines, `more cells than the header has. Quote any cell that holds "${delimiter}".`);
      }
      if (at.lines > line) take({ text: unquote(cells[column] ?? ''), line: at.lines });
      return null;
    },
  });
  await pour(table, parser);
}

function listEntry({ text, line }: Entry): Entry {
  const entry = text.replace(/\s#.*/, '').trim();
  const url = unquote(entry);
  if (url === entry && /\s|[,;|]https?:\/\/|[,;]$/.test(url.replace(/\?\S*/, ''))) {
    throw new LineError(line, `expected one URL. Quote it if that is what it is. ${HEADER_ADVICE}`);
  }
  return { text: url, line };
}

/** URLs may hold commas, but a comma on every line is more likely a table that has lost its header. */
function refuseHeaderlessTable(lines: Entry[]): void {
  const [first] = lines;
  const delimiter = DELIMITERS.find((each) => lines.every(({ text }) => text.trim().includes(each)));
  if (!first || !delimiter) return;
  const advice = `${HEADER_ADVICE} If each line is one URL, add a first line that says only "url".`;
  throw new LineError(first.line, `every line holds ${JSON.stringify(delimiter)}. ${advice}`);
}

async function* linesOf(source: Readable): AsyncGenerator<Entry> {
  // A failure of the source reaches the reader through the decoder.
  const input = pipeline(source, new DecodeStream({ defaultEncoding: 'utf-8' }), () => {});
  let line = 0;
  for await (const text of createInterface({ input, crlfDelay: Infinity })) {
    line++;
    if (text.includes('\0')) throw new LineError(line, 'this is not UTF-8 text. Save it as "CSV UTF-8" or as text.');
    yield { text, line };
  }
}

async function readEntries(source: Readable, readUrl: typeof toUrl, take: (entry: Entry) => void): Promise<void> {
  const rest = linesOf(source);
  const start: Entry[] = [];
  while (start.length < SAMPLE_LINES) {
    const next = await rest.next();
    if (next.done) break;
    start.push(next.value);
  }
  async function* lines() {
    yield* start;
    yield* rest;
  }

  const sample = start.filter(({ text }) => !isBlank(text));
  const header = findHeader(sample, readUrl);
  if (header && header.names.length > 1) return readTable(lines(), header, take);
  if (!header) refuseHeaderlessTable(sample);
  for await (const entry of lines()) {
    if (entry.line > (header?.line ?? 0) && !isBlank(entry.text)) take(listEntry(entry));
  }
}

/** Reads a list with one URL a line, or a CSV or TSV table whose header names a column of URLs. */
export async function readSeedFile(
  source: Readable,
  name: string,
  take: (url: URL) => void,
  readUrl = toUrl,
): Promise<void> {
  try {
    await readEntries(source, readUrl, ({ text, line }) => {
      if (text === '') return;
      if (text.includes('\uFFFD')) throw new LineError(line, 'this URL is not UTF-8. Save the file as UTF-8.');
      const url = readUrl(text);
      if (!url) throw new LineError(line, notAUrl(text));
      take(url);
    });
  } catch (cause) {
    const { message, syscall } = cause as NodeJS.ErrnoException;
    if (cause instanceof LineError || cause instanceof CsvError) throw new UsageError(`${name}, ${message}`, { cause });
    throw syscall ? new UsageError(`--seeds cannot read ${name} (${message}).`, { cause }) : cause;
  } finally {
    source.destroy();
  }
}
