import { createReadStream, fstatSync, openAsBlob, type Stats } from "node:fs";
import { open, readdir, realpath, stat } from "node:fs/promises";
import { dirname, join, relative, resolve, sep } from "node:path";
import type { Input } from "../formats/containers/documents.ts";
import { type Problem, UnreadableFile } from "../formats/problem.ts";
import { systemCause, UsageError } from "./errors.ts";

/** Named as typed, or as found under a folder that was typed. */
export interface FileInput extends Input {
  /** Null for standard input and pipes, which can be read only once. */
  size: number | null;
  open(): AsyncIterable<Uint8Array>;
}

/** Node 20 cannot slice a Blob beyond this. */
const MAX_BLOB_BYTES = 2 ** 32;

async function* chunksOf(path: string): AsyncGenerator<Uint8Array> {
  try {
    yield* createReadStream(path, { highWaterMark: 1 << 20 });
  } catch (error) {
    throw new UnreadableFile(systemCause(error));
  }
}

/** Gives fewer bytes than asked for at the end of the file. */
export async function bytesOf(path: string, start: number, end: number): Promise<Uint8Array> {
  try {
    const file = await open(path);
    const length = end - start;
    const read = await file.read(Buffer.allocUnsafe(length), 0, length, start).finally(() => file.close());
    return read.buffer.subarray(0, read.bytesRead);
  } catch (error) {
    throw new UnreadableFile(systemCause(error));
  }
}

/** Names a file as dropping it, or the folder that was typed, on the page would. */
export function droppedName(typed: string, path: string): string {
  return relative(dirname(resolve(typed)), path).replaceAll(sep, "/");
}

/** The files behind the paths, in order. A path that does not exist is a usage error; one inside a folder is a problem. */
export async function findInputs(paths: string[], report: (problem: Problem) => void): Promise<FileInput[]> {
  const inputs: FileInput[] = [];
  const output = fstatSync(process.stdout.fd);
  const entered = new Set<string>();
  const add = async (path: string, stats: Stats): Promise<void> => {
    // `annotate . > out.jsonl` must not read what it writes.
    if (stats.isFile() && stats.ino === output.ino && stats.dev === output.dev) return;
    if (!stats.isDirectory()) {
      const input = { name: path, size: null, open: () => chunksOf(path) };
      const blob = stats.size < MAX_BLOB_BYTES ? () => openAsBlob(path) : undefined;
      inputs.push(stats.isFile() ? { ...input, size: stats.size, reopen: input.open, blob } : input);
      return;
    }
    // A link back to a parent folder would otherwise never end.
    const real = await realpath(path);
    if (entered.has(real)) return;
    entered.add(real);
    for (const name of (await readdir(path)).filter((entry) => !entry.startsWith(".")).sort()) {
      const inner = join(path, name);
      await stat(inner)
        .then((found) => (found.isFile() || found.isDirectory() ? add(inner, found) : undefined))
        .catch((error) => report({ kind: "unreadable", file: inner, line: null, cause: systemCause(error) }));
    }
  };
  for (const path of paths) {
    if (path === "-") inputs.push({ name: "standard input", size: null, open: () => process.stdin });
    else {
      await stat(path)
        .then((stats) => add(path, stats))
        .catch((error) => Promise.reject(new UsageError(`${path}: ${systemCause(error)}`)));
    }
  }
  return inputs;
}
