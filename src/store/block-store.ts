import { sum } from "d3-array";
import { Pipeline, type Store } from "../engine/pipeline.ts";
import type { SourcedConversation } from "../engine/range.ts";
import type { Input } from "../formats/containers/documents.ts";
import { joinFingerprints } from "../formats/copies.ts";
import { joinedFormatOf } from "../formats/glance.ts";
import type { Mapping } from "../formats/mapping/mapping.ts";
import type { Settings } from "../query/settings.ts";
import type { Instruction } from "../transcript/conversation.ts";
import type { Label } from "../transcript/label.ts";
import type { BlockPool } from "./block-pool.ts";
import type { BlockTarget, StoredBlock } from "./block-work.ts";
import type { Database } from "./database.ts";
import { Estimating } from "./estimate/estimating.ts";
import { Sampler } from "./estimate/sampler.ts";
import { inputOf, withBytes } from "./files.ts";
import type { ImportReports } from "./import-reports.ts";
import type { ImportRequest, Progress } from "./model.ts";

interface Setup {
  db: Database;
  pool: BlockPool;
  target: Omit<BlockTarget, "index">;
  reports: ImportReports;
  mappings: Mapping[];
  settings: Settings;
}

/** A smaller input is analysed whole within a few seconds. */
const LEAST_SAMPLED_BYTES = 24 << 20;

/** A message for each of thousands of small files would keep the page busy. */
const TOLD_EVERY_BYTES = 1 << 17;

/** The page's store: blocks of source records and their digests, in IndexedDB. */
function blockStore(
  { db, pool, target, reports, mappings }: Setup,
  estimating?: Estimating,
): Store<SourcedConversation, StoredBlock & { end?: number }> {
  const { dataset } = target;
  return {
    width: () => pool.width,
    keep: ({ digests, end }) => estimating?.noteRead(digests, (file) => reports.placeOf(file), end),
    async write(batch, bytes, index) {
      // The first block does not wait, since the page shows no dataset that is empty.
      if (index > 0) await estimating?.first;
      return pool.expect(bytes).run((work) => work.storeBatch({ ...target, index }, batch));
    },
    openRanges({ name, size }, first) {
      const report = reports.of(name);
      const blob = reports.blobOf(report);
      if (report.copyOf || !blob) return null;
      const fingerprints: string[] = [];
      return {
        async write(range, claim) {
          if (range.index === 0) pool.expect(size);
          if (first + range.index > 0) await estimating?.first;
          const order = { ...target, index: first + range.index, blob, range, mappings };
          const stored = await pool.run((work) => work.storeRange(order, claim));
          fingerprints[range.index] = stored?.fingerprint ?? "";
          return stored && { ...stored, end: range.end };
        },
        async commit() {
          report.fingerprint = await joinFingerprints(fingerprints);
        },
        discard() {
          // Its lines do not each stand alone, as the sample took them to.
          estimating?.withdraw();
          return db.transaction("rw", [db.blocks, db.digests], async () => {
            for (const table of [db.blocks, db.digests])
              await table.where("[dataset+index]").between([dataset, first], [dataset, Infinity]).delete();
          });
        },
      };
    },
  };
}

/** Reads the files of one import into blocks. */
export async function storeFiles(
  { id, files }: ImportRequest,
  setup: Setup,
  onProgress: (progress: Progress) => void,
): Promise<{ conversations: number; synthetic: number; instructions: Instruction[]; labels: Label[] }> {
  const { pool, reports, mappings, settings, target } = setup;
  const labels: Label[] = [];
  const total = sum(files, ({ blob }) => blob.size) || 1;
  let before = 0;
  let told = -Infinity;
  let last: Progress = { done: 0, conversations: 0 };
  const progress = (bytes: number): void => {
    last = { done: (before + bytes) / total, conversations: pipeline.conversations };
    if (before + bytes - told < TOLD_EVERY_BYTES && last.done < 1) return;
    told = before + bytes;
    onProgress(last);
  };
  let estimating: Estimating | undefined;
  if (total >= LEAST_SAMPLED_BYTES && !reports.expectsCopies) {
    pool.expect(total);
    onProgress({ ...last, estimate: "pending" });
    const sampler = new Sampler(files, settings, (windows) =>
      pool.run((work) => work.sample(windows, mappings, target.thresholds)),
    );
    estimating = new Estimating(sampler, (estimate) => onProgress({ ...last, estimate }));
  }
  const pipeline = new Pipeline(blockStore(setup, estimating), {
    mappings,
    prepare({ conversation, source, files: from }) {
      if (from.every((file) => reports.of(file).copyOf)) return null;
      for (const label of conversation.labels) labels.push(label);
      return { ...source, file: from[0] ?? "", conversation };
    },
    onRead: (from, counts) => reports.noteRead(from, counts),
    onProblem: (problem) => reports.noteProblem(problem),
    onInstruction: (file) => reports.noteInstruction(file),
    onRange: progress,
  });
  async function* inputs(): AsyncGenerator<Input> {
    for await (const file of withBytes(files)) {
      const { name, copyOf, size } = await reports.open(file);
      // A file that is here already is left out, unless a new one may need it, as answers need their questions.
      if (!copyOf || (copyOf.dataset !== id && (await joinedFormatOf(inputOf({ ...file, name })))))
        yield { ...inputOf({ ...file, name }, progress), size };
      before += size;
    }
  }
  const { conversations, synthetic, instructions } = await pipeline
    .run(
      inputs(),
      files.map((file) => inputOf(file)),
    )
    .finally(() => estimating?.end());
  return { conversations, synthetic, instructions, labels };
}
