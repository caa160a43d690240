import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { systemCause, UsageError } from "./errors.ts";

/** Gives any failure the file's name. */
export function onDisk<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof UsageError ? error : new UsageError(`${path}: ${systemCause(error)}`);
  }
}

/** Hidden, so that it is not read as a transcript with the rest of its folder. */
export function beside(path: string, ending: string): string {
  return join(dirname(path), `.${basename(path)}.${ending}`);
}

/** Enough to hold a whole report, and little enough to read from a file of any size. */
const SAMPLE_BYTES = 1 << 24;

/** A command replaces only what it would write itself: `-o runs/*.jsonl` names a transcript. */
export async function refuseOtherFile(path: string, kind: string, isOwn: (start: string) => boolean): Promise<void> {
  const stats = path === "-" ? undefined : onDisk(path, () => fs.statSync(path, { throwIfNoEntry: false }));
  if (stats?.isDirectory()) throw new UsageError(`${path} is a folder. Name a file to write`);
  if (!stats?.isFile() || stats.size === 0) return;
  const start = await fs
    .openAsBlob(path)
    .then((blob) => blob.slice(0, SAMPLE_BYTES).text())
    .catch(() => "");
  if (!isOwn(start)) throw new UsageError(`${path} is not ${kind}, so it is left as it is. Name another file to write`);
}

/**
 * Writes all of the text or leaves the earlier file as it was.
 * write-file-atomic and atomically both take a short write for a whole one, which is what a full disk gives.
 */
export function writeWhole(path: string, text: string | Uint8Array): void {
  onDisk(`${path} could not be written`, () => {
    const earlier = fs.statSync(path, { throwIfNoEntry: false });
    if (earlier && !earlier.isFile()) return fs.writeFileSync(path, text);
    if (earlier) fs.accessSync(path, fs.constants.W_OK);
    const target = earlier ? fs.realpathSync(path) : path;
    const draft = join(dirname(target), `.turnscope-${randomUUID()}`);
    try {
      fs.writeFileSync(draft, text, { flush: true, mode: earlier?.mode });
      if (earlier) fs.chmodSync(draft, earlier.mode);
      fs.renameSync(draft, target);
    } finally {
      fs.rmSync(draft, { force: true });
    }
  });
}

/** Adds all of the text or none, so that a later line never follows half of one. */
export function appendWhole(path: string, text: string | Uint8Array, mode?: number, flush = false): void {
  onDisk(`${path} could not be written`, () => {
    const earlier = fs.statSync(path, { throwIfNoEntry: false });
    try {
      fs.appendFileSync(path, text, { mode, flush });
    } catch (error) {
      if (!earlier) fs.rmSync(path, { force: true });
      else if (earlier.isFile()) fs.truncateSync(path, earlier.size);
      throw error;
    }
  });
}

/** The lock of a killed command goes stale, and the retries outlast it. */
const LOCKING = { stale: 5000, update: 1000, retries: { retries: 28, factor: 1, minTimeout: 250 }, realpath: false };

/** Keeps other commands off a file until this one ends. The result throws if one has taken it over all the same. */
export async function lockFile(path: string): Promise<() => void> {
  const { lock } = await import("proper-lockfile");
  const inUse = new UsageError(`${path} is being written by another command. Wait for it, or name another file`);
  const target = fs.existsSync(path) ? fs.realpathSync(path) : path;
  onDisk(path, () => fs.accessSync(dirname(target), fs.constants.W_OK));
  // The library's exit hook would make this signal fatal, where Node reports a failed write.
  process.on("SIGXFSZ", () => {});
  let isLost = false;
  const onCompromised = (): void => {
    isLost = true;
  };
  await lock(target, { ...LOCKING, lockfilePath: beside(target, "lock"), onCompromised }).catch((error) => {
    throw error.code === "ELOCKED" ? inUse : new UsageError(`${path}: ${systemCause(error)}`);
  });
  return () => {
    if (isLost) throw inUse;
  };
}
