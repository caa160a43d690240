import { sum } from "d3-array";
import { Pipeline, type Store } from "../engine/pipeline.ts";
import type { SourcedConversation } from "../engine/range.ts";
import type { Input } from "../formats/containers/documents.ts";
import { joinFingerprints } from "../formats/copies.ts";
import { joinedFormatOf } from "../formats/glance.ts";
import type { Mapping } from "../formats/mapping/mapping.ts";
import type { Instruction } from "../transcript/conversation.ts";
import type { Label } from "../transcript/label.ts";
import type { BlockPool } from "./block-pool.ts";
import type { BlockTarget } from "./block-work.ts";
import type { Database } from "./database.ts";
import { inputOf } from "./files.ts";
import type { ImportReports } from "./import-reports.ts";
import type { ImportRequest, Progress } from "./model.ts";

interface Setup {
  db: Database;
  pool: BlockPool;
  target: Omit<BlockTarget, "index">;
  reports: ImportReports;
  mappings: Mapping[];
}

/** The page's store: blocks of source records and their digests, in IndexedDB. */
function blockStore({ db, pool, target, reports, mappings }: Setup): Store<SourcedConversation, unknown> {
  const { dataset, isDeferred } = target;
  return {
    width: () => pool.width,
    write(batch, bytes, index) {
      // Listing a conversation costs less than sending it to a worker.
      if (isDeferred) return pool.local.storeBatch({ ...target, index }, batch);
      return pool.expect(bytes).run((work) => work.storeBatch({ ...target, index }, batch));
    },
    openRanges({ name, size }, first) {
      const report = reports.of(name);
      const blob = reports.blobOf(report);
      if (report.copyOf || !blob) return null;
      const fingerprints: string[] = [];
      return {
        async write(range, claim) {
          // The first range is stored before any worker starts, so that there is soon something to show.
          if (range.index === 1) pool.expect(size);
          const order = { ...target, index: first + range.index, blob, range, mappings };
          const stored = await pool.run((work) => work.storeRange(order, claim));
          fingerprints[range.index] = stored?.fingerprint ?? "";
          return stored;
        },
        async commit() {
          report.fingerprint = await joinFingerprints(fingerprints);
        },
        discard: () =>
          db.transaction("rw", [db.blocks, db.digests], async () => {
            for (const table of [db.blocks, db.digests])
              await table.where("[dataset+index]").between([dataset, first], [dataset, Infinity]).delete();
          }),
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
  const { reports, mappings } = setup;
  const labels: Label[] = [];
  const total = sum(files, ({ blob }) => blob.size) || 1;
  let before = 0;
  const progress = (bytes: number): void =>
    onProgress({ done: (before + bytes) / total, conversations: pipeline.conversations });
  const pipeline = new Pipeline(blockStore(setup), {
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
    for (const { name: given, blob } of files) {
      const { name, copyOf } = await reports.open({ name: given, blob });
      // A file that is here already is left out, unless a new one may need it, as answers need their questions.
      if (!copyOf || (copyOf.dataset !== id && (await joinedFormatOf(inputOf({ name, blob })))))
        yield { ...inputOf({ name, blob }, progress), size: blob.size };
      before += blob.size;
    }
  }
  const { conversations, synthetic, instructions } = await pipeline.run(
    inputs(),
    files.map((file) => inputOf(file)),
  );
  return { conversations, synthetic, instructions, labels };
}
