import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const MAX_BYTES_IN_MEMORY = { oneBody: 4 * 1024 * 1024, allBodies: 64 * 1024 * 1024 };
const READ_BYTES = 64 * 1024;

/** The bytes that all unread bodies of one door hold in memory. */
export interface BufferGauge {
  bytes: number;
}

function openSpoolFile(): number {
  const path = join(tmpdir(), `mannerly-${randomUUID()}`);
  const file = openSync(path, 'wx+', 0o600);
  unlinkSync(path);
  return file;
}

/**
 * A body that has been, or is being, received: in memory while there is room, else in an unlinked file.
 * Whoever ends up with it calls `bytes` or `discard`.
 */
export class Body {
  size = 0;
  readonly #gauge: BufferGauge;
  #chunks: Buffer[] = [];
  #file: number | undefined;
  #gaugedBytes = 0;

  constructor(gauge: BufferGauge = { bytes: 0 }) {
    this.#gauge = gauge;
  }

  static of(bytes: Buffer): Body {
    const body = new Body();
    body.#chunks = [bytes];
    body.size = bytes.length;
    return body;
  }

  get isSpooled(): boolean {
    return this.#file !== undefined;
  }

  append(chunk: Buffer): void {
    this.size += chunk.length;
    this.#chunks.push(chunk);
    this.#gaugedBytes += chunk.length;
    this.#gauge.bytes += chunk.length;
    const fits = this.size <= MAX_BYTES_IN_MEMORY.oneBody && this.#gauge.bytes <= MAX_BYTES_IN_MEMORY.allBodies;
    if (fits && this.#file === undefined) return;
    this.#file ??= openSpoolFile();
    for (const held of this.#chunks.splice(0)) writeFileSync(this.#file, held);
    this.#ungauge();
  }

  /** The whole body in one buffer, which from now on is the caller's memory. */
  bytes(): Buffer {
    const [first] = this.#chunks;
    const whole = first?.length === this.size ? first : Buffer.concat([...this.chunks()]);
    this.discard();
    this.#chunks = [whole];
    this.size = whole.length;
    return whole;
  }

  *chunks(): Generator<Buffer> {
    yield* this.#chunks;
    for (let position = 0; this.#file !== undefined && position < this.size; position += READ_BYTES) {
      const chunk = Buffer.allocUnsafe(READ_BYTES);
      yield chunk.subarray(0, readSync(this.#file, chunk, 0, READ_BYTES, position));
    }
  }

  discard(): void {
    if (this.#file !== undefined) closeSync(this.#file);
    this.#file = undefined;
    this.#chunks = [];
    this.size = 0;
    this.#ungauge();
  }

  #ungauge(): void {
    this.#gauge.bytes -= this.#gaugedBytes;
    this.#gaugedBytes = 0;
  }
}
