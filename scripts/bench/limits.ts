/** Input that is past the limit on one record. */

import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { Readable, Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { ZipWriter } from "@zip.js/zip.js";
import { MB } from "../../src/formats/containers/limits.ts";
import { BUILT } from "../peers.ts";
import { inFolder } from "./commands.ts";
import type { Cost } from "./figures.ts";
import { cached } from "./inputs.ts";
import { timedNode } from "./timing.ts";

function* hugeLine(megabytes: number): Generator<Buffer> {
  yield Buffer.from('{"messages": [{"role": "user", "content": "');
  const text = Buffer.alloc(MB, "a");
  for (let left = megabytes; left > 0; left--) yield text;
  yield Buffer.from('"}]}\n');
}

async function writeZip(path: string): Promise<void> {
  const zip = new ZipWriter(Writable.toWeb(createWriteStream(path)) as WritableStream, { useWebWorkers: false });
  await zip.add("runs.jsonl", Readable.toWeb(Readable.from(hugeLine(1000))) as ReadableStream);
  await zip.close();
}

export const OVERSIZED = {
  "a 1 MB gzip of a 1 GB line": () =>
    cached("huge.jsonl.gz", (part) => pipeline(hugeLine(1000), createGzip(), createWriteStream(part))),
  "a 1 MB zip of a 1 GB line": () => cached("huge.zip", writeZip),
  "a line of 600 MB": () => cached("huge.jsonl", (part) => pipeline(hugeLine(600), createWriteStream(part))),
};

export function refusalOf(path: string, timeout: number): Promise<Cost> {
  return inFolder((folder) =>
    timedNode([BUILT, "summary", path], join(folder, "output"), timeout, /which is the limit/),
  );
}
