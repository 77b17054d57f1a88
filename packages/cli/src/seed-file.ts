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

/** The last line above the first URL that names a column of URLs. Exports put titles and dates above it. */
function findHeader(lines: Entry[]): Header | undefined {
  let header: Header | undefined;
  for (const { text, line } of lines.slice(0, MAX_LINES_ABOVE_HEADER)) {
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

function tableEntries(text: string, { line, delimiter, names, columns }: Header): Entry[] {
  const [column = 0] = columns;
  if (columns.length > 1) {
    const rivals = columns.map((index) => `"${names[index]}"`).join(' and ');
    throw new LineError(line, `${rivals} could each hold the seeds. Name only the right one "url".`);
  }
  const entries: Entry[] = [];
  // The title lines are emptied rather than dropped, so that the parser's line numbers stay the file's.
  parse(
    text
      .split('\n')
      .fill('', 0, line - 1)
      .join('\n'),
    {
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
        if (lines > line) entries.push({ text: unquote(cells[column] ?? ''), line: lines });
        return null;
      },
    },
  );
  return entries;
}

function listEntries(lines: Entry[]): Entry[] {
  return lines.map(({ text, line }) => {
    const entry = text.replace(/\s#.*/, '').trim();
    const url = unquote(entry);
    if (url === entry && /\s|[,;|]https?:\/\/|[,;]$/.test(url.replace(/\?\S*/, ''))) {
      throw new LineError(line, `expected one URL. Quote it if that is what it is. ${HEADER_ADVICE}`);
    }
    return { text: url, line };
  });
}

/** URLs may hold commas, but a comma on every line is more likely a table that has lost its header. */
function refuseHeaderlessTable(lines: Entry[]): void {
  const [first] = lines;
  const delimiter = DELIMITERS.find((each) => lines.every(({ text }) => text.trim().includes(each)));
  if (!first || !delimiter) return;
  const advice = `${HEADER_ADVICE} If each line is one URL, add a first line that says only "url".`;
  throw new LineError(first.line, `every line holds ${JSON.stringify(delimiter)}. ${advice}`);
}

function entriesOf(text: string): Entry[] {
  const lines = text
    .split('\n')
    .map((each, index) => ({ text: each, line: index + 1 }))
    .filter((each) => !/^[\s,;]*(#|$)/.test(each.text));
  const header = findHeader(lines);
  if (header && header.names.length > 1) return tableEntries(text, header);
  if (!header) refuseHeaderlessTable(lines);
  return listEntries(lines.filter(({ line }) => line > (header?.line ?? 0)));
}

/** Reads a list with one URL a line, or a CSV or TSV table whose header names a column of URLs. */
export function* parseSeedFile(bytes: Buffer, name: string): Generator<URL> {
  try {
    const content = decodeBuffer(bytes, { defaultEncoding: 'utf-8' }).replace(/\r\n?/g, '\n');
    if (content.includes('\0')) throw new UsageError(`${name} is not UTF-8 text. Save it as "CSV UTF-8" or as text.`);
    for (const { text, line } of entriesOf(content)) {
      if (text === '') continue;
      if (text.includes('\uFFFD')) throw new LineError(line, 'this URL is not UTF-8. Save the file as UTF-8.');
      const url = toUrl(text);
      if (!url) throw new LineError(line, notAUrl(text));
      yield url;
    }
  } catch (error) {
    if (!(error instanceof LineError || error instanceof CsvError)) throw error;
    throw new UsageError(`${name}, ${error.message}`, { cause: error });
  }
}
