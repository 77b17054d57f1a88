import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import PQueue from 'p-queue';
import { type Content, conversionError, tidyFacts } from './content.js';
import { escapeLineStarts, escapeText, withoutControls } from './syntax.js';

const LIMITS = { ms: 15_000, memoryMb: 768, pages: 2000, characters: 5_000_000 };

/** PDF.js cannot be interrupted, so it runs in a thread. As text, the thread's program survives any bundler. */
const READER = `
  const { parentPort, workerData: { library, bytes, limits } } = require('node:worker_threads');
  (async () => {
    const pdf = await require(library).getDocumentProxy(new Uint8Array(bytes), { verbosity: 0, isEvalSupported: false });
    parentPort.postMessage({ pageCount: pdf.numPages, info: (await pdf.getMetadata()).info });
    for (let number = 1, left = limits.characters; number <= Math.min(pdf.numPages, limits.pages); number++) {
      const page = await pdf.getPage(number);
      const { items } = await page.getTextContent();
      const text = items.map((item) => item.str + (item.hasEOL ? '\\n' : '')).join('');
      if ((left -= text.length) < 0) throw new Error('it has more than ' + limits.characters + ' characters');
      parentPort.postMessage({ text });
      page.cleanup();
    }
  })().then(
    () => parentPort.postMessage({ end: 'it has more than ' + limits.pages + ' pages' }),
    (error) => parentPort.postMessage({ end: error.name === 'PasswordException' ? 'it needs a password' : error.message }),
  );`;

interface Extract {
  pageCount: number;
  info: Record<string, unknown>;
  pages: string[];
  /** Why there are no more pages, should any be missing. */
  end: string;
}

type Message = Pick<Extract, 'pageCount' | 'info'> | Pick<Extract, 'end'> | { text: string };

/** One at a time, so that a burst of PDFs takes the memory of one. */
const readers = new PQueue({ concurrency: 1 });

export async function fromPdf(bytes: Buffer, signal?: AbortSignal, limits = LIMITS): Promise<Content> {
  const { pageCount, info, pages, end } = await readers.add(() => readInThread(bytes, limits, signal), { signal });
  const reason = withoutControls(end).slice(0, 200).replace(/\.$/, '');
  if (pages.length === 0) throw conversionError(`the PDF is unreadable (${reason})`);

  const sections = pages.flatMap((text, index) => {
    const lines = withoutControls(text)
      .replace(/[^\S\n]+/g, ' ')
      .replace(/ ?\n ?/g, '\n')
      .trim();
    return lines ? `${pageCount > 1 ? `## Page ${index + 1}\n\n` : ''}${escapeLineStarts(escapeText(lines))}\n` : [];
  });
  const notes = [];
  if (pages.length < pageCount)
    notes.push(`Only ${pages.length} of the PDF's ${pageCount} pages were read: ${reason}.`);
  if (sections.length === 0) notes.push('The PDF holds no text that can be extracted. It may be a scan.');
  const facts = tidyFacts({
    title: info.Title,
    lang: info.Language,
    description: info.Subject,
    published: dayOf(info.CreationDate),
    modified: dayOf(info.ModDate),
  });
  return { kind: 'pdf', markdown: sections.join('\n'), ...facts, notes };
}

const dayOf = (date: unknown) => /^D:(\d{4})(\d\d)(\d\d)/.exec(String(date))?.slice(1).join('-');

/**
 * PDF.js goes through the list of pages again for each page, which is quadratic, unless the stated count is wrong: then
 * it counts and indexes them once. So this overstates each large count, in as many digits, to keep the file's offsets.
 */
function withPagesUncounted(bytes: Buffer): Uint8Array {
  const overstate = (count: string) => '9'.repeat(count.length);
  return Buffer.from(bytes.toString('latin1').replace(/(?<=\/Count )\d{4,}(?=\s{0,8}[/>])/g, overstate), 'latin1');
}

async function readInThread(bytes: Buffer, limits: typeof LIMITS, signal?: AbortSignal): Promise<Extract> {
  const extract: Extract = { pageCount: 0, info: {}, pages: [], end: '' };
  const worker = new Worker(READER, {
    eval: true,
    execArgv: [],
    workerData: { library: createRequire(import.meta.url).resolve('unpdf'), bytes: withPagesUncounted(bytes), limits },
    resourceLimits: { maxOldGenerationSizeMb: limits.memoryMb },
    // Kept from the process's own streams, where an MCP client listens.
    stdout: true,
    stderr: true,
  });
  const deadline = performance.now() + limits.ms;
  // `resourceLimits` does not count buffers, which is where a compressed stream unpacks.
  const maxRss = process.memoryUsage.rss() + limits.memoryMb * 2 ** 20;
  let watch: NodeJS.Timeout | undefined;
  extract.end = await new Promise<string>((stop) => {
    watch = setInterval(() => {
      if (signal?.aborted) stop('the call has ended');
      if (performance.now() > deadline) stop(`it takes more than ${limits.ms / 1000} s`);
      if (process.memoryUsage.rss() > maxRss) stop(`it takes more than ${limits.memoryMb} MB`);
    }, 25);
    worker.on('error', (error) => stop(error.message));
    worker.on('message', (message: Message) => {
      if ('end' in message) stop(message.end);
      else if ('text' in message) extract.pages.push(message.text);
      else Object.assign(extract, message);
    });
  });
  clearInterval(watch);
  await worker.terminate();
  return extract;
}
