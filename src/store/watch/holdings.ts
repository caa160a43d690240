import { group, max, sum } from "d3-array";
import { BLOCK_BYTES } from "../../engine/ranges.ts";
import { holdsSpans, storedPartsOf, tiesOfAll } from "../../engine/watch/parts.ts";
import { movedLabels } from "../../engine/watch/succession.ts";
import type { ConversationEvent } from "../../formats/events.ts";
import type { Ties } from "../../formats/format.ts";
import { type Signature, SYNTHETIC } from "../../formats/repeats.ts";
import { withScore } from "../../formats/scoring/scores.ts";
import { analysedDigestOf } from "../../query/digest.ts";
import { type Label, slotOf } from "../../transcript/label.ts";
import type { BlockPool } from "../block-pool.ts";
import { conversationFrom, recordsOf } from "../blocks.ts";
import type { Database, StoredRecord } from "../database.ts";
import { labelsByKey, mergeInto } from "../labels.ts";
import { holding, SUCCESSION } from "../locks.ts";
import type { Dataset } from "../model.ts";
import { isCurrent, loadPreferences } from "../preferences.ts";
import { signedBlocks } from "../repeats.ts";
import { type Addition, rewriteBlock } from "../rewrite.ts";
import { DELETED } from "./feed.ts";

/** A stored conversation, without its text. */
export interface Held {
  record: StoredRecord;
  signature: Signature;
  block: number;
  /** Those of its parts, once they were asked for. */
  ties?: Ties;
}

/** A conversation that was just read. */
export interface Arrival extends ConversationEvent {
  signature: Signature;
  isRetired: boolean;
}

export interface Change {
  added: Arrival[];
  /** With the conversation that goes on from each, if one does. */
  removed: Map<Held, Arrival | Held | null>;
  /** What changes beside a record's text. */
  edited: Map<Held, Partial<StoredRecord>>;
}

/** Each addition writes the last block again, so this bounds the cost of one. */
const TAIL_BYTES = BLOCK_BYTES / 4;

/** The conversations of a watched dataset, and the one way in which they change. */
export class Holdings {
  private constructor(
    private readonly db: Database,
    public dataset: Dataset,
    /** In the order in which they are stored. */
    public all: Held[],
  ) {}

  static async of(db: Database, pool: BlockPool, dataset: Dataset): Promise<Holdings> {
    const all = (await signedBlocks(db, pool, dataset.id)).flatMap(({ index: block, records, signed }) =>
      records.map((record, at) => ({ record, block, signature: signed?.signatures[at] as Signature })),
    );
    return new Holdings(db, dataset, all);
  }

  /** Reads each block once, and holds one at a time. */
  async *sourcesOf(some: Iterable<Held>): AsyncGenerator<[Held, StoredRecord & { text: string }]> {
    for (const [index, own] of group(some, ({ block }) => block)) {
      const block = await this.db.blocks.get([this.dataset.id, index]);
      const read = block ? await recordsOf({ ...block, records: own.map(({ record }) => record) }) : [];
      for (const [at, { record, text }] of read.entries()) yield [own[at] as Held, { ...record, text }];
    }
  }

  /** Those that a new part may belong to: spans from any file, or rows and requests from one. */
  async withTies(file?: string): Promise<Held[]> {
    const formats = new Set([...new Set(this.all.map(({ record }) => record.format))].filter(holdsSpans));
    const own = this.all.filter(({ record }) =>
      formats.has(record.format) ? file === undefined : record.file === file,
    );
    for await (const [held, source] of this.sourcesOf(own.filter(({ ties }) => !ties))) {
      held.ties = tiesOfAll(storedPartsOf(source));
    }
    return own;
  }

  /** Makes a change whole or not at all, with whatever `alongside` writes. */
  async commit(change: Change, alongside: (all: Held[]) => Promise<unknown>): Promise<void> {
    const { db, dataset } = this;
    const { added, removed } = change;
    const { thresholds } = await loadPreferences(db);
    const edited = new Map(change.edited);
    const sources = group(removed.keys(), (held) => removed.get(held));
    const inherited = (heir: Arrival | Held): Partial<StoredRecord> => inheritance(sources.get(heir) ?? [], heir);
    for (const heir of sources.keys())
      if (heir && "record" in heir) edited.set(heir, { ...edited.get(heir), ...inherited(heir) });
    const additions = added.map((arrival): Addition => {
      const { conversation, source, files, signature, isRetired } = arrival;
      const record = { ...source, key: conversation.key, file: files[0] ?? "", ...inherited(arrival) };
      const scored = record.joined ? withScore(conversation, record.joined) : conversation;
      const digest = analysedDigestOf(scored, thresholds);
      return { record: { ...record, ...(isRetired && { isRetired }) }, signature, digest };
    });
    const blocks = group(this.all, ({ block }) => block);
    const batches = await this.inBlocks(additions, blocks, (stamp) => isCurrent(stamp, thresholds));
    const touched = new Set([...[...removed.keys(), ...edited.keys()].map(({ block }) => block), ...batches.keys()]);
    await holding(SUCCESSION, async () => {
      const labels = await this.labelsToMove(removed);
      await db.transaction("rw", db.tables, async () => {
        if (!(await db.datasets.get(dataset.id))) throw new Error(DELETED);
        for (const block of touched) {
          const [before = [], batch = []] = [blocks.get(block), batches.get(block)];
          const edits = before.map((held) => (removed.has(held) ? null : (edited.get(held) ?? {})));
          const records = await rewriteBlock(db, [dataset.id, block], edits, batch, thresholds);
          const own = [...before.filter((held) => !removed.has(held)), ...batch];
          blocks.set(
            block,
            records.map((record, at) => ({ block, record, ...pick(own[at]) })),
          );
        }
        await db.labels.bulkDelete(labels.spent);
        await mergeInto(db, [...labels.moved, ...added.flatMap(({ conversation }) => conversation.labels)]);
        const all = [...blocks.values()].flat();
        await db.datasets.update(dataset.id, (own) => {
          own.conversations = all.length;
          own.synthetic = sum(all, ({ signature }) => Number((signature.flags & SYNTHETIC) !== 0));
          if (touched.size > 0) own.revision = (own.revision ?? 0) + 1;
          this.dataset = own;
        });
        await alongside(all);
        this.all = all;
      });
    });
  }

  /** Fills the last block while it is small and analysed as the additions are, and then new ones. */
  private async inBlocks(
    additions: Addition[],
    blocks: Map<number, Held[]>,
    isAlike: (stamp: Dataset["stamp"]) => boolean,
  ): Promise<Map<number, Addition[]>> {
    let index = max(blocks.keys()) ?? -1;
    const last = additions.length > 0 ? await this.db.digests.get([this.dataset.id, index]) : undefined;
    let bytes = blocks.get(index)?.at(-1)?.record.end ?? 0;
    if (!last || bytes >= TAIL_BYTES || !isAlike(last.stamp)) bytes = BLOCK_BYTES;
    return group(additions, ({ record }) => {
      if (bytes >= BLOCK_BYTES) [index, bytes] = [index + 1, 0];
      bytes += record.text.length;
      return index;
    });
  }

  /** A label stays on the state that it was given to, and goes from those that it only passed through. */
  private async labelsToMove(removed: Change["removed"]): Promise<{ moved: Label[]; spent: string[] }> {
    const grown = [...removed].filter(([{ signature }, heir]) => heir && heir.signature.key !== signature.key);
    const labels = grown.length > 0 ? await labelsByKey(this.db) : new Map<string, Label[]>();
    const [moved, spent]: [Label[], string[]] = [[], []];
    const read = async (held: Held): ReturnType<typeof conversationFrom> =>
      conversationFrom(held.record, (await this.sourcesOf([held]).next()).value[1].text);
    for (const [held, heir] of grown) {
      const own = labels.get(held.record.key);
      if (!own || !heir) continue;
      moved.push(...movedLabels(own, await read(held), "record" in heir ? await read(heir) : heir.conversation));
      const older = held.record.formerKeys?.flatMap((key) => labels.get(key) ?? []) ?? [];
      const isCopy = ({ at, reviewer }: Label): boolean =>
        older.some((one) => one.at === at && one.reviewer === reviewer);
      spent.push(...own.filter(isCopy).map(slotOf));
    }
    return { moved, spent };
  }
}

function pick(from: Held | Addition | undefined): Pick<Held, "signature" | "ties"> {
  const { signature, ties } = from as Held;
  return { signature, ties };
}

/** An heir answers to its forerunners' keys, so that an open page or an old link finds it, and has their joined scores. */
function inheritance(forerunners: Held[], heir: Arrival | Held): Partial<StoredRecord> {
  const own = "record" in heir ? heir.record : undefined;
  const keys = new Set(forerunners.flatMap(({ record }) => [...(record.formerKeys ?? []), record.key]));
  keys.delete(heir.signature.key);
  const joined = !own && forerunners.find(({ record }) => record.joined)?.record.joined;
  return { ...(keys.size > 0 && { formerKeys: [...(own?.formerKeys ?? []), ...keys] }), ...(joined && { joined }) };
}
