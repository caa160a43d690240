import { randomBytes } from "node:crypto";
import { accessSync, constants, mkdirSync, statSync } from "node:fs";
import { open, readdir } from "node:fs/promises";
import { join } from "node:path";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { MB } from "../../formats/containers/limits.ts";
import { UsageError } from "../errors.ts";
import { appendWhole, onDisk } from "../output.ts";
import { lastBreak } from "../watch/extent.ts";

const FILE_CHARACTERS = 64 * MB;
const OWN_NAME = /^spans-\d{8}T\d{9}Z-[\da-f]{6}\.jsonl$/;
/** Transcripts are private, as are the keys that spans can carry. */
const OWNER_ONLY = 0o600;
/** Another command may be writing to the same folder, and would finish its line in this time. */
const WRITE_MS = 200;

/** Writes lines into files that no other command writes to: a new one at each start, each day, and each 64 MB. */
export class SpanFiles {
  private file = { path: "", day: "", characters: 0 };
  private batch: { lines: string[]; written: Promise<void> } | undefined;

  private constructor(private readonly folder: string) {}

  static async in(folder: string): Promise<SpanFiles> {
    if (statSync(folder, { throwIfNoEntry: false })?.isFile())
      throw new UsageError(`${folder} is a file. -o takes a folder`);
    onDisk(folder, () => {
      mkdirSync(folder, { recursive: true });
      accessSync(folder, constants.W_OK);
    });
    for (const name of await readdir(folder)) {
      // A file that cannot be mended costs only a warning when it is read.
      if (OWN_NAME.test(name)) await dropHalfLine(join(folder, name)).catch(() => {});
    }
    return new SpanFiles(folder);
  }

  /** Resolves once the disk has the line. Lines that come together share one flush. */
  add(line: string): Promise<void> {
    this.batch ??= { lines: [], written: nextTurn().then(() => this.write()) };
    this.batch.lines.push(line);
    return this.batch.written;
  }

  private write(): void {
    const text = `${this.batch?.lines.join("\n")}\n`;
    this.batch = undefined;
    const now = new Date().toISOString().replace(/[-:.]/g, "");
    const day = now.slice(0, 8);
    if (this.file.day !== day || this.file.characters >= FILE_CHARACTERS) {
      const path = join(this.folder, `spans-${now}-${randomBytes(3).toString("hex")}.jsonl`);
      this.file = { path, day, characters: 0 };
    }
    // The folder may have been cleared away since.
    onDisk(this.folder, () => mkdirSync(this.folder, { recursive: true }));
    appendWhole(this.file.path, text, OWNER_ONLY, true);
    this.file.characters += text.length;
  }
}

/** A command that was killed while it wrote never acknowledged that line, so its exporter sends it again. */
async function dropHalfLine(path: string): Promise<void> {
  const file = await open(path, "r+");
  try {
    const { size } = await file.stat();
    const end = await lastBreak(file, 0, size);
    if (end === size) return;
    await sleep(WRITE_MS);
    if ((await file.stat()).size === size) await file.truncate(end);
  } finally {
    await file.close();
  }
}
