import { CsvError, parse } from 'csv-parse/sync';
import { decodeBuffer } from 'encoding-sniffer';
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

/** The lines that say something, one at a time: a million of them at once would take ten times the file's size. */
function* linesOf(content: string): Generator<Entry> {
  let line = 0;
  for (const [text] of content.matchAll(/(?<=^|\n)[^\n]*/g)) {
    line++;
    if (!/^[\s,;]*(#|$)/.test(text)) yield { text, line };
  }
}

/** The last line above the first URL that names a column of URLs. Exports put titles and dates above it. */
function findHeader(content: string): Header | undefined {
  let header: Header | undefined;
  let linesSeen = 0;
  for (const { text, line } of linesOf(content)) {
    if (++linesSeen > MAX_LINES_ABOVE_HEADER) break;
    const delimiter = DELIMITERS.reduce((a, b) => (text.split(b).length > text.split(a).length ? b : a));
    // A line whose quotes do not close is no header.
    const [cells = []] = parse(text, { delimiter, relax_quotes: true, skip_records_with_error: true });
    const names = cells.map(unquote);
    if (names.some(toUrl)) break;
    const pattern = COLUMN_NAMES.find((each) => names.some((name) => each.test(name)));
    if (pattern) header = { line, delimiter, names, columns: names.flatMap((n, i) => (pattern.test(n) ? [i] : [])) };
  }
  return header;
}

function readTable(content: string, { line, delimiter, names, columns }: Header, take: (entry: Entry) => void): void {
  const [column = 0] = columns;
  if (columns.length > 1) {
    const rivals = columns.map((index) => `"${names[index]}"`).join(' and ');
    throw new LineError(line, `${rivals} could each hold the seeds. Name only the right one "url".`);
  }
  const titles = new RegExp(`^(?:[^\\n]*\\n){${line - 1}}`);
  // The title lines are emptied rather than dropped, so that the parser's line numbers stay the file's.
  parse(content.replace(titles, '\n'.repeat(line - 1)), {
    delimiter,
    comment: '#',
    comment_no_infix: true,
    skip_empty_lines: true,
    relax_quotes: true,
    relax_column_count: true,
    on_record(cells, { lines }) {
      if (cells.slice(names.length).some((cell) => cell.trim())) {
        throw new LineError(lines, `more cells than the header has. Quote any cell that holds "${delimiter}".`);
      }
      if (lines > line) take({ text: unquote(cells[column] ?? ''), line: lines });
      return null;
    },
  });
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
function refuseHeaderlessTable(content: string): void {
  let delimiters = DELIMITERS;
  for (const { text } of linesOf(content)) {
    delimiters = delimiters.filter((each) => text.trim().includes(each));
    if (delimiters.length === 0) return;
  }
  const [first] = linesOf(content);
  const advice = `${HEADER_ADVICE} If each line is one URL, add a first line that says only "url".`;
  if (first) throw new LineError(first.line, `every line holds ${JSON.stringify(delimiters[0])}. ${advice}`);
}

function readEntries(content: string, take: (entry: Entry) => void): void {
  const header = findHeader(content);
  if (!header) refuseHeaderlessTable(content);
  if (header && header.names.length > 1) readTable(content, header, take);
  else for (const entry of linesOf(content)) if (entry.line > (header?.line ?? 0)) take(listEntry(entry));
}

/** Reads a list with one URL a line, or a CSV or TSV table whose header names a column of URLs. */
export function readSeedFile(bytes: Buffer, name: string, take: (url: URL) => void): void {
  try {
    const content = decodeBuffer(bytes, { defaultEncoding: 'utf-8' }).replace(/\r\n?/g, '\n');
    if (content.includes('\0')) throw new UsageError(`${name} is not UTF-8 text. Save it as "CSV UTF-8" or as text.`);
    readEntries(content, ({ text, line }) => {
      if (text === '') return;
      if (text.includes('\uFFFD')) throw new LineError(line, 'this URL is not UTF-8. Save the file as UTF-8.');
      const url = toUrl(text);
      if (!url) throw new LineError(line, notAUrl(text));
      take(url);
    });
  } catch (error) {
    if (!(error instanceof LineError || error instanceof CsvError)) throw error;
    throw new UsageError(`${name}, ${error.message}`, { cause: error });
  }
}
