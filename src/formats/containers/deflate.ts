import { concat } from "../json/split.ts";
import type { Chunks } from "../json/values.ts";
import { BadContainer, ByteReader, viewOf } from "./bytes.ts";
import { crc32 } from "./crc32.ts";

/** Deflate packs a thousandfold at most, so a step unpacks to 8 MB at most. */
const STEP_BYTES = 1 << 13;
const TRAILER_BYTES = 8;

/** The data of a zip entry. */
export async function* inflate(chunks: Chunks): AsyncGenerator<Uint8Array> {
  const { Inflate } = await import("fflate/browser");
  const unpacked: Uint8Array[] = [];
  const inflater = new Inflate((bytes) => unpacked.push(bytes));
  for await (const step of steps(chunks)) {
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
  let checksum = 0;
  const inflater = new Gunzip((bytes) => {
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
  for await (const step of steps(chunks)) {
    recent = concat([recent.subarray(-STEP_BYTES), step]);
    packedSize += step.length;
    yield* attempt(() => inflater.push(step), "the gzip data is damaged, and the rest cannot be unpacked");
  }
  yield* attempt(() => {
    inflater.push(new Uint8Array(0), true);
    endMember(packedSize, "the gzip data is damaged or cut off: its checksum is wrong");
  }, "the gzip data is cut off before its end");
}

async function* steps(chunks: Chunks): AsyncGenerator<Uint8Array> {
  const reader = new ByteReader(chunks);
  for (let step = await reader.take(STEP_BYTES); step.length > 0; step = await reader.take(STEP_BYTES)) yield step;
}
