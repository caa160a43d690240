import { BLOCK_BYTES } from "../engine/ranges.ts";
import type { Input } from "../formats/containers/documents.ts";
import { UnreadableFile } from "../formats/problem.ts";
import type { ImportFile } from "./model.ts";

export async function bytesOf(blob: Blob, start: number, end: number): Promise<Uint8Array> {
  const buffer = await blob
    .slice(start, end)
    .arrayBuffer()
    .catch(() => Promise.reject(new UnreadableFile("the file was moved or changed while it was being read")));
  return new Uint8Array(buffer);
}

/** Chunks are as long as ranges, so that a file has one fingerprint whichever way it is read. */
export async function* chunksOf(blob: Blob, onRead?: (bytes: number) => void): AsyncGenerator<Uint8Array> {
  for (let at = 0; at < blob.size; at += BLOCK_BYTES) {
    yield await bytesOf(blob, at, at + BLOCK_BYTES);
    onRead?.(Math.min(blob.size, at + BLOCK_BYTES));
  }
}

export function inputOf({ name, blob }: ImportFile, onRead?: (bytes: number) => void): Input {
  return { name, open: () => chunksOf(blob, onRead), reopen: () => chunksOf(blob), blob: async () => blob };
}
