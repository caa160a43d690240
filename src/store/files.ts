import { BLOCK_BYTES } from "../engine/ranges.ts";
import type { Input } from "../formats/containers/documents.ts";
import { UnreadableFile } from "../formats/problem.ts";
import type { ImportFile } from "./model.ts";

/** Up to this size, asking the browser for a file costs more than its bytes do. */
const SMALL_BYTES = BLOCK_BYTES / 4;
const READ_TOGETHER = 64;

export async function bytesOf(blob: Blob, start: number, end: number): Promise<Uint8Array> {
  // Chromium makes a slice in another process, and this thread waits for it.
  const buffer = await (start === 0 && end >= blob.size ? blob : blob.slice(start, end))
    .arrayBuffer()
    .catch(() => Promise.reject(new UnreadableFile("the file was moved or changed while it was being read")));
  return new Uint8Array(buffer);
}

/** Gives each small file its bytes, reading many at once. One that cannot be read is left to its reader, which says why. */
export async function* withBytes(files: ImportFile[]): AsyncGenerator<ImportFile> {
  const read = async (file: ImportFile): Promise<ImportFile> =>
    file.bytes || file.blob.size === 0 || file.blob.size > SMALL_BYTES
      ? file
      : { ...file, bytes: await bytesOf(file.blob, 0, Infinity).catch(() => undefined) };
  for (let at = 0; at < files.length; at += READ_TOGETHER)
    yield* await Promise.all(files.slice(at, at + READ_TOGETHER).map(read));
}

/** Empty where the file cannot be read, which its import reports. */
export async function openingOf({ blob, bytes }: ImportFile, length: number): Promise<string> {
  return new TextDecoder().decode(
    bytes?.subarray(0, length) ?? (await bytesOf(blob, 0, length).catch(() => undefined)),
  );
}

/** Chunks are as long as ranges, so that a file has one fingerprint whichever way it is read. */
export async function* chunksOf(blob: Blob, onRead?: (bytes: number) => void): AsyncGenerator<Uint8Array> {
  for (let at = 0; at < blob.size; at += BLOCK_BYTES) {
    yield await bytesOf(blob, at, at + BLOCK_BYTES);
    onRead?.(Math.min(blob.size, at + BLOCK_BYTES));
  }
}

export function inputOf({ name, blob, bytes }: ImportFile, onRead?: (bytes: number) => void): Input {
  if (!bytes) return { name, open: () => chunksOf(blob, onRead), reopen: () => chunksOf(blob), blob: async () => blob };
  const open = (): Uint8Array[] => {
    onRead?.(bytes.length);
    return [bytes];
  };
  return { name, open, reopen: () => [bytes], blob: async () => blob };
}
