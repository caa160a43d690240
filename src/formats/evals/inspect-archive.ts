import { BadContainer, collect } from "../containers/bytes.ts";
import { LIMITS, sizeText } from "../containers/limits.ts";
import type { Entry } from "../containers/zip.ts";
import { type Fields, fieldsOf, RecordError } from "../fields.ts";
import type { BadValue, JsonValue } from "../json/pieces.ts";
import { parsePiece } from "../json/pieces.ts";
import { sampleRecord } from "./inspect/log.ts";

/** A sample is one file, or in the chunked layout a folder of them. */
interface Sample {
  id: string;
  epoch: number;
  /** By their names inside the folder. The one file has the empty name. */
  parts: Map<string, Entry>;
}

const HEADER = "header.json";
/** Written when the run starts. The header is written when it ends. */
const START = "_journal/start.json";
const SAMPLE_PART = /^samples\/(.*)_epoch_(\d+)(?:\/(.+))?\.json$/;
/** The chunked layout's lists, and the fields that hold them in a sample of one file. */
const SEQUENCES = { messages: "message_pool", events: "events", calls: "call_pool", attachments: "attachments" };

export function isEvalArchive(names: string[]): boolean {
  if (names.includes(START)) return true;
  return names.includes(HEADER) && names.some((name) => name === "summaries.json" || SAMPLE_PART.test(name));
}

/** The samples of a `.eval` file, each with the log's header, by epoch and then by id as in a `.json` log. */
export async function* evalValues(entries: Entry[]): AsyncGenerator<JsonValue | BadValue> {
  const log = yield* readHeader(entries);
  if (!log) return;
  const samples = samplesOf(entries);
  if (samples.length === 0) yield asValue({ ...log, samples: [] });
  let position = 0;
  for (const { id, epoch, parts } of samples) {
    try {
      const whole = parts.get("");
      const sample = whole ? await jsonOf(whole) : await joinChunks(parts, `samples/${id}_epoch_${epoch}`);
      const entry = whole?.name ?? `samples/${id}_epoch_${epoch}`;
      yield asValue({ entry, ...sampleRecord(log, sample, ++position) });
    } catch (error) {
      yield problemOf(error);
    }
  }
}

async function* readHeader(entries: Entry[]): AsyncGenerator<BadValue, Fields | null> {
  for (const name of [HEADER, START]) {
    const entry = entries.find((one) => one.name === name);
    try {
      if (entry) return { status: "started", plan: {}, ...fieldsOf(await jsonOf(entry)) };
    } catch (error) {
      yield problemOf(error);
    }
  }
  return null;
}

function samplesOf(entries: Entry[]): Sample[] {
  const samples = new Map<string, Sample>();
  for (const entry of entries) {
    const [, id, epoch, part = ""] = SAMPLE_PART.exec(entry.name) ?? [];
    if (id === undefined) continue;
    const sample = samples.get(`${epoch} ${id}`) ?? { id, epoch: Number(epoch), parts: new Map() };
    samples.set(`${epoch} ${id}`, sample);
    sample.parts.set(part, entry);
  }
  const { compare } = new Intl.Collator("en", { numeric: true });
  return [...samples.values()].sort((a, b) => a.epoch - b.epoch || compare(a.id, b.id));
}

async function joinChunks(parts: Map<string, Entry>, folder: string): Promise<Fields> {
  const shell = parts.get("sample");
  if (!shell) throw new RecordError(`${folder}/sample.json is missing`);
  const metadata = parts.get("metadata");
  const sample: Fields = { ...fieldsOf(await jsonOf(shell)), ...(metadata && { metadata: await jsonOf(metadata) }) };
  for (const [sequence, field] of Object.entries(SEQUENCES)) {
    const items: unknown[] = [];
    const unread = new Map([...parts].filter(([name]) => new RegExp(`^${sequence}/\\d+$`).test(name)));
    while (unread.size > 0) {
      // A chunk is named for the index of its first item.
      const name = `${sequence}/${items.length}`;
      const entry = unread.get(name);
      if (!entry) throw new RecordError(`${folder}/${name}.json is missing`);
      unread.delete(name);
      for (const item of [await jsonOf(entry)].flat()) items.push(item);
    }
    sample[field] = items;
  }
  return sample;
}

async function jsonOf({ name, open }: Entry): Promise<unknown> {
  try {
    const blob = await collect(open());
    if (blob.size > LIMITS.recordBytes) {
      throw new RecordError(`${name}: larger than ${sizeText(LIMITS.recordBytes)}, which is the limit for a record`);
    }
    const item = parsePiece({ bytes: new Uint8Array(await blob.arrayBuffer()), line: 1 });
    if (item && "value" in item) return item.value;
    throw new RecordError(`${name}: ${item?.cause ?? "the file is empty"}`);
  } catch (error) {
    throw error instanceof BadContainer ? new RecordError(`${name}: ${error.message}`) : error;
  }
}

function asValue(value: Fields): JsonValue {
  return { value, text: JSON.stringify(value), line: 1 };
}

function problemOf(error: unknown): BadValue {
  if (error instanceof RecordError) return { line: 1, cause: error.message };
  throw error;
}
