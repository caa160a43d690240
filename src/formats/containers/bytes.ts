import { concat } from "../json/split.ts";
import type { Chunks, ReadFrom } from "../json/values.ts";
import { UnreadableFile } from "../problem.ts";
import { LIMITS, MB, sizeText } from "./limits.ts";

/** A container is damaged, or is beyond a limit. It costs the rest of that container, and no file beside it. */
export class BadContainer extends UnreadableFile {}

/** Reads a stream in lengths of the caller's choosing, so that its chunk boundaries cannot matter. */
export class ByteReader {
  private readonly source: AsyncGenerator<Uint8Array>;
  private held: Uint8Array = new Uint8Array(0);
  /** Thrown only once the bytes that came before it have been taken. */
  private failure: BadContainer | undefined;

  constructor(chunks: Chunks) {
    this.source = (async function* () {
      yield* chunks;
    })();
  }

  /** The next bytes, left in place. Fewer only at the end. */
  async peek(length: number): Promise<Uint8Array> {
    if (this.held.length >= length) return this.held.subarray(0, length);
    const parts = this.held.length > 0 ? [this.held] : [];
    try {
      for (let size = this.held.length; size < length; ) {
        const next = await this.source.next();
        if (next.done) break;
        parts.push(next.value);
        size += next.value.length;
      }
    } catch (error) {
      if (!(error instanceof BadContainer)) throw error;
      this.failure = error;
    }
    this.held = concat(parts);
    return this.held.subarray(0, length);
  }

  async take(length: number): Promise<Uint8Array> {
    const bytes = await this.peek(length);
    if (bytes.length === 0 && length > 0 && this.failure) throw this.failure;
    this.held = this.held.subarray(bytes.length);
    return bytes;
  }

  async *rest(): AsyncGenerator<Uint8Array> {
    yield this.held;
    if (this.failure) throw this.failure;
    yield* this.source;
  }

  async close(): Promise<void> {
    await this.source.return(undefined);
  }
}

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export async function collect(chunks: Chunks): Promise<Blob> {
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > LIMITS.heldBytes) {
      throw new BadContainer(
        `over ${sizeText(LIMITS.heldBytes)}, too large to read from a pipe or an archive: give it as a file`,
      );
    }
    parts.push(new Uint8Array(chunk));
  }
  return new Blob(parts);
}

const CHANGED = "the file was moved or changed while it was being read";

export async function readSlice(blob: Blob, start: number, end: number): Promise<ArrayBuffer> {
  // Node aborts the whole process on such a slice.
  if (!Number.isInteger(start) || !Number.isInteger(end)) throw new BadContainer("the file's index is damaged");
  return blob
    .slice(start, end)
    .arrayBuffer()
    .catch(() => Promise.reject(new UnreadableFile(CHANGED)));
}

export async function* streamSlice(blob: Blob, start: number, end: number): AsyncGenerator<Uint8Array> {
  for (let at = start; at < Math.min(end, blob.size); at += MB) {
    yield new Uint8Array(await readSlice(blob, at, Math.min(at + MB, end)));
  }
}

/** Null where the engine cannot read a file into a buffer of ours. */
function fillerOf(blob: Blob): ReadableStreamBYOBReader | null {
  try {
    return blob.stream().getReader({ mode: "byob" });
  } catch {
    return null;
  }
}

export function lendingReader(blob: () => Promise<Blob>): ReadFrom {
  return async function* (position, least = 0) {
    const file = await blob();
    if (file.size - position <= least) return;
    const reader = fillerOf(file.slice(position));
    if (!reader) return yield* streamSlice(file, position, file.size);
    try {
      for (let room = new Uint8Array(MB); ; ) {
        const { value, done } = await reader.read(room).catch(() => Promise.reject(new UnreadableFile(CHANGED)));
        if (done) return;
        yield value;
        room = new Uint8Array(value.buffer);
      }
    } finally {
      await reader.cancel().catch(() => {});
    }
  };
}
