import { type FileHandle, open } from 'node:fs/promises';
import type { Writable } from 'node:stream';
import { CrawlError } from '@mannerly/fetcher';

/** A file's path, or a stream such as `process.stdout`. */
export type Destination = string | Writable;

/** Takes rows as JSON, and resolves when they are written. */
export interface Sink {
  write(rows: string[]): Promise<void>;
  close(): Promise<void>;
}

function failure(name: string) {
  return (cause: Error) => {
    throw new CrawlError('ERR_OUTPUT', `Cannot write to ${name}: ${cause.message}.`, { cause });
  };
}

/** JSON escapes the C0 controls but not these, and a terminal acts on them too. */
function toLines(rows: string[]): string {
  return `${rows.join('\n')}\n`.replace(/[\x7f-\x9f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`);
}

function fileSink(file: FileHandle, path: string): Sink {
  return { write: (rows) => file.writeFile(toLines(rows)).catch(failure(path)), close: () => file.close() };
}

function streamSink(stream: Writable): Sink {
  // The error reaches the write's callback. Without a listener it would also end the process.
  const ignore = () => {};
  stream.on('error', ignore);
  return {
    write: (rows) =>
      new Promise<void>((resolve, reject) => {
        stream.write(toLines(rows), (error) => (error ? reject(error) : resolve()));
      }).catch(failure('the output')),
    close: async () => void stream.off('error', ignore),
  };
}

export async function openSink(destination: Destination): Promise<Sink> {
  if (typeof destination !== 'string') return streamSink(destination);
  return fileSink(await open(destination, 'w').catch(failure(destination)), destination);
}
