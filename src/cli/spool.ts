import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import type { Spool } from "../engine/spool.ts";
import { onDisk } from "./output.ts";

const HELD_BYTES = 4 << 20;

const files = new FinalizationRegistry(fs.closeSync);

/** Holds the first megabytes in memory, and the rest in a temporary file. That has no name, so it ends with the command. */
export class FileSpool implements Spool {
  private file: number | undefined;
  private held = 0;
  private written = 0;

  put<Value>(value: Value): () => Value {
    const bytes = this.putBytes(serialize(value));
    return () => deserialize(bytes.subarray());
  }

  putBytes(bytes: Uint8Array): Pick<Uint8Array, "subarray"> {
    this.held += bytes.length;
    if (this.held <= HELD_BYTES) return bytes;
    const file = onDisk(`a temporary file in ${tmpdir()} could not be written (TMPDIR names another folder)`, () => {
      this.file ??= this.open();
      fs.writeFileSync(this.file, bytes);
      return this.file;
    });
    this.written += bytes.length;
    return this.stretch(file, this.written - bytes.length, bytes.length);
  }

  private stretch(file: number, offset: number, length: number): Pick<Uint8Array, "subarray"> {
    const stretch = {
      // The file stays open while its spool can be reached.
      spool: this,
      subarray(start = 0, end = length) {
        const part = Buffer.allocUnsafe(end - start);
        fs.readSync(file, part, 0, part.length, offset + start);
        return part;
      },
    };
    return stretch;
  }

  private open(): number {
    const path = join(tmpdir(), `turnscope-${randomUUID()}`);
    const file = fs.openSync(path, "wx+", 0o600);
    fs.unlinkSync(path);
    files.register(this, file);
    return file;
  }
}
