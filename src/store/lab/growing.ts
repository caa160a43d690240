import type { ReadEvent } from "../../formats/events.ts";
import { readFile } from "../../formats/read.ts";
import { analysedDigestOf } from "../../query/digest.ts";
import { packDigests } from "../../query/table/packed.ts";
import type { Conversation, Instruction } from "../../transcript/conversation.ts";
import { blocksOf, conversationAt, conversationFrom, recordsOf } from "../blocks.ts";
import type { Database } from "../database.ts";
import { putDigests } from "../digests.ts";
import { holding } from "../locks.ts";
import type { Address } from "../model.ts";
import { unusedDatasetName } from "../names.ts";
import { loadPreferences, stampFor } from "../preferences.ts";
import { endOf, isOutdated, type Tail, tailOf } from "./tail.ts";

export interface NewDataset {
  id: string;
  name: string;
  instructions?: Instruction[];
}

type Read = Extract<ReadEvent, { kind: "conversation" }>;

const encoder = new TextEncoder();

/** Makes an empty dataset that every screen shows. One that has this id already stays as it is. */
export function createDataset(db: Database, { id, name, instructions = [] }: NewDataset): Promise<void> {
  return db.transaction("rw", [db.datasets, db.reports, db.instructions, db.preferences], async () => {
    if (await db.datasets.get(id)) return;
    const own = await unusedDatasetName(db, name);
    const counts = { conversations: 0, instructions: instructions.length };
    const stamp = stampFor((await loadPreferences(db)).thresholds);
    await db.datasets.add({ id, name: own, importedAt: Date.now(), state: "ready", stamp, synthetic: 0, ...counts });
    await db.instructions.put({ dataset: id, instructions });
    const file = { name: own, size: 0, fingerprint: "", formats: [], problems: [], ...counts };
    await db.reports.put({ dataset: id, files: [file] });
  });
}

/** Adds conversations one at a time to a dataset from `createDataset`. Other jobs and tabs may be adding to it too. */
export class GrowingDataset {
  private tail: Tail | null = null;
  private readonly addresses = new Map<string, Address>();
  private file: Promise<string> | undefined;
  private readonly waiting: Read[] = [];
  private next: Promise<void> | null = null;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly db: Database,
    private readonly id: string,
  ) {}

  /** Stores one conversation, as a line of a file would hold it. Once this resolves, it outlives the tab. */
  async add(record: object): Promise<Conversation> {
    this.file ??= this.db.reports.get(this.id).then((report) => report?.files[0]?.name ?? this.id);
    const one = await read(await this.file, record);
    this.waiting.push(one);
    // Additions during a write are batched.
    this.next ??= this.queue.then(() => {
      this.next = null;
      const batch = this.waiting.splice(0);
      return holding(`turnscope.growing.${this.id}`, () => this.append(batch));
    });
    this.queue = this.next.catch(() => {});
    await this.next;
    return one.conversation;
  }

  /** The `id` of each conversation that is stored. */
  async savedIds(): Promise<string[]> {
    const ids: string[] = [];
    for await (const block of blocksOf(this.db, this.id)) {
      for (const [position, { record, text }] of (await recordsOf(block)).entries()) {
        const { id } = await conversationFrom(record, text);
        this.addresses.set(id, { dataset: this.id, block: block.index, position });
        ids.push(id);
      }
    }
    return ids;
  }

  /** One that `savedIds` listed or `add` stored. */
  async load(id: string): Promise<Conversation | null> {
    const address = this.addresses.get(id);
    return (address && (await conversationAt(this.db, address))?.conversation) ?? null;
  }

  private async append(batch: Read[]): Promise<void> {
    const { db, id: dataset } = this;
    const { thresholds } = await loadPreferences(db);
    const tail = await tailOf(db, dataset, thresholds, this.tail);
    const { index } = tail;
    const texts = [...tail.texts, ...batch.map(({ source }) => source.text)];
    const digests = [...tail.digests, ...batch.map(({ conversation }) => analysedDigestOf(conversation, thresholds))];
    this.tail = await db.transaction("rw", [db.datasets, db.reports, db.blocks, db.digests], async () => {
      const stored = await db.datasets.get(dataset);
      if (!stored) throw new Error("Its dataset was deleted.");
      if (await isOutdated(db, dataset, tail, thresholds)) return null;
      let { conversations, synthetic } = stored;
      const records = [...tail.records];
      for (const {
        conversation,
        source,
        files: [file = ""],
      } of batch) {
        const start = endOf(records);
        const end = start + encoder.encode(source.text).length;
        records.push({ key: conversation.key, file, format: source.format, line: ++conversations, start, end });
        if (conversation.synthetic) synthetic++;
      }
      await db.blocks.put({ dataset, index, source: new Blob([texts.join("")]), records });
      await putDigests(db, { dataset, index, stamp: stampFor(thresholds), digests: packDigests(digests) });
      await db.datasets.update(dataset, { conversations, synthetic });
      await db.reports.update(dataset, ({ files: [own] }) => {
        if (!own) return;
        own.conversations = conversations;
        own.size += endOf(records) - endOf(tail.records);
        own.formats = [...new Set([...own.formats, ...batch.map(({ formatName }) => formatName)])];
      });
      const revision = (await db.digests.get([dataset, index]))?.revision ?? null;
      return { index, revision, texts, records, digests };
    });
    if (!this.tail) return this.append(batch);
    for (const [at, { conversation }] of batch.entries()) {
      this.addresses.set(conversation.id, { dataset, block: index, position: tail.records.length + at });
    }
  }
}

async function read(file: string, record: object): Promise<Read> {
  let cause = "it holds no conversation";
  for await (const event of readFile(file, [encoder.encode(`${JSON.stringify(record)}\n`)])) {
    if (event.kind === "conversation") return event;
    if ("cause" in event) cause = event.cause;
  }
  throw new Error(`A finished conversation could not be stored: ${cause}.`);
}
