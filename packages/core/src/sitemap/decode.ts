import { CrawlError, decoderFor, SNIFFED_BYTES } from '@mannerly/fetcher';
import { MAX_BYTES, notASitemap } from './entry.js';

export type Chunks = AsyncIterable<Buffer> | Iterable<Buffer>;

const PIECE_BYTES = 64 * 1024;
/** Deflate expands a thousandfold at most, so one step gives no more than 4 MiB. */
const ZIPPED_PIECE_BYTES = 4 * 1024;
/** How much input may give no output: more than any real header. fflate rereads an unfinished one at each step. */
const MAX_BARREN_BYTES = 256 * 1024;

/** A sitemap file's text, in pieces of bounded size. Its bytes alone tell its compression and encoding. */
export async function* sitemapText(chunks: Chunks): AsyncGenerator<string> {
  const file = await peek(limited(chunks));
  const isGzip = file.head[0] === 0x1f && file.head[1] === 0x8b;
  const { head, all } = isGzip ? await peek(limited(gunzip(file.all))) : file;
  const decoder = decoderFor(head, 'application/xml');
  for await (const piece of inPieces(all, PIECE_BYTES)) yield decoder.decode(piece, { stream: true });
}

/** Uses fflate because `node:zlib` throws away its last output when other bytes follow the stream. */
async function* gunzip(chunks: Chunks): AsyncGenerator<Buffer> {
  const { Gunzip } = await import('fflate');
  const output: Buffer[] = [];
  let hasOutput = false;
  let barrenBytes = 0;
  const inflater = new Gunzip((data) => {
    if (data.length === 0) return;
    output.push(Buffer.from(data.buffer, data.byteOffset, data.length));
    hasOutput = true;
    barrenBytes = 0;
  });

  for await (const piece of inPieces(chunks, ZIPPED_PIECE_BYTES)) {
    barrenBytes += piece.length;
    if (barrenBytes > MAX_BARREN_BYTES) throw notASitemap('its gzip data holds nothing');
    try {
      inflater.push(piece);
    } catch (cause) {
      if (!hasOutput) throw notASitemap('its gzip data is damaged', { cause });
      return yield* output;
    }
    yield* output.splice(0);
  }
}

async function* limited(chunks: Chunks): AsyncGenerator<Buffer> {
  let room = MAX_BYTES;
  for await (const chunk of chunks) {
    yield chunk.subarray(0, room);
    room -= chunk.length;
    if (room < 0) {
      throw new CrawlError('ERR_SITEMAP_TOO_LARGE', 'The sitemap is over the limit of 50 MiB; the rest was not read.');
    }
  }
}

async function* inPieces(chunks: Chunks, size: number): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += size) yield chunk.subarray(start, start + size);
  }
}

/** Looks at the start of a stream without using it up. */
async function peek(chunks: AsyncGenerator<Buffer>): Promise<{ head: Buffer; all: AsyncGenerator<Buffer> }> {
  let head: Buffer = Buffer.alloc(0);
  while (head.length < SNIFFED_BYTES) {
    const next = await chunks.next();
    if (next.done) break;
    head = Buffer.concat([head, next.value]);
  }

  async function* all(): AsyncGenerator<Buffer> {
    try {
      yield head;
      yield* chunks;
    } finally {
      await chunks.return(undefined);
    }
  }
  return { head, all: all() };
}
