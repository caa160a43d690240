import { concat } from "../json/split.ts";
import type { Chunks } from "../json/values.ts";
import { BadContainer, ByteReader, viewOf } from "./bytes.ts";
import { crc32 } from "./crc32.ts";

/** Deflate packs a thousandfold at most, so a step unpacks to 8 MB at most. */
const STEP_BYTES = 1 << 13;
/** Past this, the inflater throws its buffer away after each step, and grows another by doubling. */
const UNPACKED_STEP_BYTES = 1 << 18;
const LEAST_STEP_BYTES = 1 << 8;
const TRAILER_BYTES = 8;

/** The data of a zip entry. */
export async function* inflate(chunks: Chunks): AsyncGenerator<Uint8Array> {
  const { Inflate } = await import("fflate/browser");
  const unpacked: Uint8Array[] = [];
  let size = 0;
  const inflater = new Inflate((bytes) => {
    size += bytes.length;
    unpacked.push(bytes);
  });
  for await (const step of steps(chunks, () => size)) {
    try {
      inflater.push(step);
    } catch {
      throw new BadContainer("the zip archive is damaged: this file cannot be unpacked");
    }
    yield* unpacked.splice(0);
  }
}

/** Not DecompressionStream, which in a browser refuses a second member and drops what it holds on an error. */
export async function* gunzip(chunks: Chunks): AsyncGenerator<Uint8Array> {
  const { Gunzip } = await import("fflate/browser");
  const unpacked: Uint8Array[] = [];
  let recent: Uint8Array = new Uint8Array(0);
  let packedSize = 0;
  let size = 0;
  let checksum = 0;
  const inflater = new Gunzip((bytes) => {
    size += bytes.length;
    checksum = crc32(bytes, checksum);
    unpacked.push(bytes);
  });
  const endMember = (end: number, fault: string): void => {
    const trailer = recent.length - (packedSize - end) - TRAILER_BYTES;
    if (viewOf(recent).getUint32(trailer, true) !== checksum) throw new BadContainer(fault);
    checksum = 0;
  };
  inflater.onmember = (start) => endMember(start, "the gzip data is damaged: its checksum is wrong");
  function* attempt(work: () => void, fault: string): Generator<Uint8Array> {
    try {
      work();
    } catch (error) {
      yield* unpacked.splice(0);
      throw error instanceof BadContainer ? error : new BadContainer(fault);
    }
    yield* unpacked.splice(0);
  }
  for await (const step of steps(chunks, () => size)) {
    recent = concat([recent.subarray(-STEP_BYTES), step]);
    packedSize += step.length;
    yield* attempt(() => inflater.push(step), "the gzip data is damaged, and the rest cannot be unpacked");
  }
  yield* attempt(() => {
    inflater.push(new Uint8Array(0), true);
    endMember(packedSize, "the gzip data is damaged or cut off: its checksum is wrong");
  }, "the gzip data is cut off before its end");
}

/** Steps are shorter where the data is packed tightly. `unpacked` counts all that they have given so far. */
async function* steps(chunks: Chunks, unpacked: () => number): AsyncGenerator<Uint8Array> {
  const reader = new ByteReader(chunks);
  for (let length = LEAST_STEP_BYTES; ; ) {
    const step = await reader.take(length);
    if (step.length === 0) return;
    const before = unpacked();
    yield step;
    const fitting = Math.floor((step.length * UNPACKED_STEP_BYTES) / (unpacked() - before));
    length = Math.max(LEAST_STEP_BYTES, Math.min(STEP_BYTES, 2 * length, fitting));
  }
}
