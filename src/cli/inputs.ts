import * as fs from "node:fs";
import { open } from "node:fs/promises";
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

const CHUNK_BYTES = 1 << 20;

/** A small file is read in one call, since a stream and its buffer would cost more than analysing it. */
async function* chunksOf(path: string, size: number | null): AsyncGenerator<Uint8Array> {
  try {
    if (size !== null && size <= CHUNK_BYTES) yield fs.readFileSync(path);
    else yield* fs.createReadStream(path, { highWaterMark: CHUNK_BYTES });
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
  const output = fs.fstatSync(process.stdout.fd);
  const entered = new Set<string>();
  const add = (path: string, stats: fs.Stats): void => {
    // `annotate . > out.jsonl` must not read what it writes.
    if (stats.isFile() && stats.ino === output.ino && stats.dev === output.dev) return;
    if (!stats.isDirectory()) return void inputs.push(inputAt(path, stats.isFile() ? stats.size : null));
    // A link back to a parent folder would otherwise never end.
    const real = fs.realpathSync(path);
    if (entered.has(real)) return;
    entered.add(real);
    const names = fs.readdirSync(path).filter((entry) => !entry.startsWith("."));
    for (const inner of names.sort().map((name) => join(path, name))) {
      try {
        const found = fs.statSync(inner);
        if (found.isFile() || found.isDirectory()) add(inner, found);
      } catch (error) {
        report({ kind: "unreadable", file: inner, line: null, cause: systemCause(error) });
      }
    }
  };
  for (const path of paths) {
    try {
      if (path === "-") inputs.push({ name: "standard input", size: null, open: () => process.stdin });
      else add(path, fs.statSync(path));
    } catch (error) {
      throw new UsageError(`${path}: ${systemCause(error)}`);
    }
  }
  return inputs;
}

function inputAt(name: string, size: number | null): FileInput {
  const open = (): AsyncIterable<Uint8Array> => chunksOf(name, size);
  if (size === null) return { name, size, open };
  return { name, size, open, reopen: open, blob: size < MAX_BLOB_BYTES ? () => fs.openAsBlob(name) : undefined };
}
