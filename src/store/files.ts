import type { Input } from "../formats/containers/documents.ts";
import { RANGE_BYTES } from "../formats/parallel/ranges.ts";
import { UnreadableFile } from "../formats/problem.ts";
import type { ImportFile } from "./model.ts";

/** So that a file has one fingerprint, whichever way it is read. */
const CHUNK_BYTES = RANGE_BYTES;

export async function bytesOf(blob: Blob, start: number, end: number): Promise<Uint8Array> {
  const buffer = await blob
    .slice(start, end)
    .arrayBuffer()
    .catch(() => Promise.reject(new UnreadableFile("the file was moved or changed while it was being read")));
  return new Uint8Array(buffer);
}

export async function* chunksOf(blob: Blob, onRead?: (bytes: number) => void): AsyncGenerator<Uint8Array> {
  for (let at = 0; at < blob.size; at += CHUNK_BYTES) {
    yield await bytesOf(blob, at, at + CHUNK_BYTES);
    onRead?.(Math.min(blob.size, at + CHUNK_BYTES));
  }
}

export function inputOf({ name, blob }: ImportFile, onRead?: (bytes: number) => void): Input {
  return { name, open: () => chunksOf(blob, onRead), reopen: () => chunksOf(blob), blob: async () => blob };
}
