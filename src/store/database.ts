import { Dexie, type DexieOptions, type EntityTable, type Table } from "dexie";
import type { Mapping } from "../formats/mapping/mapping.ts";
import type { Signature } from "../formats/repeats.ts";
import type { Join } from "../formats/scoring/joiner.ts";
import type { Joined } from "../formats/scoring/scores.ts";
import type { Hits } from "../query/checks/probes.ts";
import type { PackedDigests } from "../query/table/packed.ts";
import type { Answer, Check } from "../transcript/check.ts";
import type { Instruction } from "../transcript/conversation.ts";
import type { Verdict } from "../transcript/judgement.ts";
import type { Label } from "../transcript/label.ts";
import type { KeptPrompt, KeptTests, Materials, StoredRun } from "./lab/stored.ts";
import type { Dataset, FileReport, PreferencesChange, Stamp } from "./model.ts";
import type { Cursor } from "./watch/cursor.ts";

/** Where one conversation lies in its block, and what `reread` needs beside its text. */
export interface StoredRecord {
  key: string;
  file: string;
  format: string;
  line: number;
  start: number;
  end: number;
  /** The scale of its file's scores, where that is not 0 to 1. */
  scale?: string;
  /** What files of scores add, and each one's part in it, so that it can be undone. */
  joined?: Joined & { joins?: Join[] };
  /** The keys of the shorter states that this conversation has replaced. */
  formerKeys?: string[];
  /** Its watched file has been rotated, and no longer holds it. */
  isRetired?: boolean;
}

/** About a megabyte of source records, as their files wrote them but for credentials. */
export interface Block {
  dataset: string;
  index: number;
  source: Blob;
  records: StoredRecord[];
  /** Derived: one for each record, made again when `version` is not the current `ANALYSIS_VERSION`. */
  signed?: { version: number; signatures: Signature[] };
}

/** The digests of a block's records, in order. Derived, and made again when the stamp is out of date. */
export interface DigestBlock {
  dataset: string;
  index: number;
  stamp: Stamp;
  /** Higher than that of any block of its dataset written before it, so that a reader can ask for what is new. */
  revision: number;
  digests: PackedDigests;
}

/** A model judge's verdict. It was paid for, so it outlives re-analysis and the dataset, and returns with a new import. */
export interface StoredVerdict {
  /** The conversation's identity. Its latest verdict is the one shown. */
  key: string;
  /** The hash of what was asked, and of whom. */
  question: string;
  judgedAt: number;
  verdict: Verdict;
}

/** A model's answer to a check's question. Like a verdict, it outlives the check and the dataset. */
export interface StoredAnswer {
  key: string;
  /** Of what was asked, and of whom. */
  hash: string;
  askedAt: number;
  answer: Answer;
}

export interface SavedMapping {
  /** The fields of the records that it is for. */
  id: string;
  /** The file that it was made for. */
  name: string;
  mapping: Mapping;
}

export type Database = Dexie & {
  datasets: EntityTable<Dataset, "id">;
  reports: EntityTable<{ dataset: string; files: FileReport[] }, "dataset">;
  instructions: EntityTable<{ dataset: string; instructions: Instruction[] }, "dataset">;
  blocks: Table<Block, [string, number]>;
  digests: Table<DigestBlock, [string, number]>;
  verdicts: Table<StoredVerdict, [string, string]>;
  /** People's work. A row changes only when its reviewer labels again or takes a new name. */
  labels: EntityTable<{ slot: string; label: Label }, "slot">;
  /** Those who review in this browser. */
  reviewers: EntityTable<{ name: string; by: number }, "name">;
  /** The user's own, in the order of `place`. */
  checks: EntityTable<{ id: string; place: number; check: Check }, "id">;
  asked: Table<StoredAnswer, [string, string]>;
  /** Derived: where a probe of a check matches, in each block. */
  hits: EntityTable<{ name: string; byBlock: Map<string, Hits[]> }, "name">;
  mappings: EntityTable<SavedMapping, "id">;
  runs: EntityTable<StoredRun, "dataset">;
  materials: EntityTable<{ dataset: string } & Materials, "dataset">;
  prompts: EntityTable<KeptPrompt, "name">;
  /** People's work, which outlives the conversations that it was cut from. */
  tests: EntityTable<KeptTests, "id">;
  cursors: Table<Cursor & { dataset: string }, [string, string]>;
  /** Derived. `asked` describes the question, and all that its answer was made from. */
  answers: EntityTable<{ id: string; answer: unknown }, "id">;
  preferences: EntityTable<{ id: "workspace" } & PreferencesChange, "id">;
};

/** What users stored must open in every later release: add versions with upgrades, and never edit an old one. */
export function defineDatabase(name = "turnscope", options: DexieOptions = {}): Database {
  // A connection that was closed under a job stays closed. Opened again, it would write on into a cleared or newer store.
  const db = new Dexie(name, { ...options, autoOpen: false }) as Database;
  db.version(1).stores({
    datasets: "id",
    reports: "dataset",
    instructions: "dataset",
    blocks: "[dataset+index], dataset",
    digests: "[dataset+index], dataset, [dataset+revision]",
    verdicts: "[key+question], question, judgedAt",
    labels: "slot",
    mappings: "id",
    runs: "dataset",
    materials: "dataset",
    prompts: "name",
    answers: "id",
    preferences: "id",
  });
  db.version(2).stores({ reviewers: "name" });
  db.version(3).stores({ checks: "id", asked: "[key+hash], hash, askedAt", hits: "name" });
  db.version(4).stores({ tests: "id" });
  db.version(5).stores({ cursors: "[dataset+name], dataset" });
  return db;
}

export function openDatabase(name?: string, options?: DexieOptions): Database {
  const db = defineDatabase(name, options);
  // Every query waits for this, and reports its failure.
  db.open().catch(() => {});
  return db;
}

export async function removeDataset(db: Database, id: string, labelSlots: string[] = []): Promise<void> {
  const parts = [db.reports, db.instructions, db.blocks, db.digests, db.runs, db.materials, db.cursors];
  await db.transaction("rw", [db.datasets, db.answers, db.labels, ...parts], async () => {
    await db.datasets.delete(id);
    await db.labels.bulkDelete(labelSlots);
    await db.answers.clear();
    for (const table of parts) {
      await table.where("dataset").equals(id).delete();
    }
  });
}
