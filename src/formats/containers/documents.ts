import { evalValues, isEvalArchive } from "../evals/inspect-archive.ts";
import type { BadValue, JsonValue } from "../json/pieces.ts";
import type { Chunks } from "../json/values.ts";
import { Allowance, OverAllowance } from "./allowance.ts";
import { BadContainer, ByteReader, collect, lendingReader } from "./bytes.ts";
import { gunzip } from "./deflate.ts";
import { LIMITS } from "./limits.ts";
import { parquetValues } from "./parquet.ts";
import { describeOther, recognise, recogniseOffice, SIGNATURE_BYTES } from "./signatures.ts";
import { salvaged, textValues } from "./text.ts";
import { type Entry, zipEntries } from "./zip.ts";
import { unzstd } from "./zstd.ts";

/** A file as it was given. */
export interface Input {
  name: string;
  /** Null for a pipe. */
  size?: number | null;
  /** Called once at most where there is no `blob`, since standard input cannot be read again. A failure of the disk is an UnreadableFile. */
  open(): Chunks;
  /** The bytes once more, on the side. A stream has none. */
  reopen?(): Chunks;
  /** Where the bytes can be read in any order. */
  blob?(): Promise<Blob>;
}

/** A file of records: an input, or one of the files inside it, named `archive.zip/inner.jsonl`. */
export interface Document {
  name: string;
  values: AsyncIterable<JsonValue | BadValue>;
}

/** Where a file lies within the given one. */
interface Place {
  allowance: Allowance;
  layers: number;
  /** In an archive, takes the images and the like, which are reported together. */
  passOver?(name: string): void;
}

/** Deflate packs no tighter than this. */
const MOST_DEFLATED = 1032;

/** Each document's values are read to their end, or given up, before the next document is asked for. */
export function documentsOf(input: Input): AsyncGenerator<Document> {
  const allowance = new Allowance();
  return unpack({ ...input, open: () => allowance.earn(input.open()) }, { allowance, layers: 0 });
}

async function* unpack({ name, open, reopen, blob }: Input, place: Place): AsyncGenerator<Document> {
  const { allowance, layers, passOver } = place;
  const reader = new ByteReader(open());
  const whole = async (): Promise<Blob> => {
    const bytes = await (blob ? blob() : collect(reader.rest()));
    if (layers === 0) allowance.packed = bytes.size;
    return bytes;
  };
  try {
    const kind = recognise(await reader.peek(SIGNATURE_BYTES));
    if (kind === null) {
      const readFrom = blob && lendingReader(blob);
      const values = layers === 0 ? await textValues(reader.rest(), name, readFrom) : salvaged(reader.rest(), name);
      yield { name, values };
    } else if (typeof kind === "object") {
      if (passOver && !kind.advice) passOver(name);
      else yield refused(name, describeOther(kind));
    } else if (kind === "parquet") {
      yield { name, values: parquetValues(await whole(), allowance) };
    } else if (layers >= LIMITS.layers) {
      yield refused(name, `packed more than ${LIMITS.layers} layers deep, which is the limit: unpack it first`);
    } else if (kind === "zip") {
      yield* archive(name, await zipEntries(await whole(), allowance), { allowance, layers: layers + 1 });
    } else {
      if (kind === "gzip" && layers === 0 && blob && reopen) await refuseEarly(blob, reopen);
      const unpacked = allowance.spendOn((kind === "gzip" ? gunzip : unzstd)(reader.rest()));
      yield* unpack({ name, open: () => unpacked }, { ...place, layers: layers + 1 });
    }
  } catch (error) {
    if (!(error instanceof BadContainer)) throw error;
    yield refused(name, error.message);
  } finally {
    await reader.close();
  }
}

/**
 * A gzip ends with the size that it unpacks to. Where that is too much, a trial that keeps nothing comes first, since
 * a reader may hold all that it is given. The size alone decides nothing, as a file that is cut off ends in any bytes.
 */
async function refuseEarly(blob: () => Promise<Blob>, open: () => Chunks): Promise<void> {
  try {
    const file = await blob();
    if (file.size < LIMITS.freelyUnpackedBytes / MOST_DEFLATED) return;
    const stated = new DataView(await file.slice(-4).arrayBuffer()).getUint32(0, true);
    if (stated <= Math.max(LIMITS.freelyUnpackedBytes, file.size * LIMITS.unpackedRatio)) return;
    const trial = new Allowance();
    trial.packed = file.size;
    for await (const chunk of gunzip(open())) {
      trial.spend(chunk.length);
      // Freed at once where the engine can, since the garbage collector would let a hundred megabytes pile up.
      (chunk.buffer as { transfer?(length: number): unknown }).transfer?.(0);
    }
  } catch (error) {
    // A file that is still growing has no end to read. Any other fault is met again, after what can be read.
    if (error instanceof OverAllowance) throw error;
  }
}

async function* archive(name: string, entries: Entry[], place: Place): AsyncGenerator<Document> {
  const names = entries.map((entry) => entry.name);
  const office = recogniseOffice(names);
  if (office) throw new BadContainer(describeOther(office));
  if (entries.length === 0) throw new BadContainer("the zip archive holds no files, or only hidden ones");
  if (isEvalArchive(names)) return yield { name, values: evalValues(entries) };
  const passed: string[] = [];
  for (const entry of entries) {
    yield* unpack({ ...entry, name: `${name}/${entry.name}` }, { ...place, passOver: (one) => passed.push(one) });
  }
  const [first, ...others] = passed;
  const more = others.length > 0 ? `, with ${others.length} more like it` : "";
  if (first)
    yield noted(first, { line: 1, cause: `an image, a recording or a PDF: passed over${more}`, warning: true });
}

function refused(name: string, cause: string): Document {
  return noted(name, { line: 1, cause });
}

function noted(name: string, note: BadValue): Document {
  async function* values(): AsyncGenerator<BadValue> {
    yield note;
  }
  return { name, values: values() };
}
