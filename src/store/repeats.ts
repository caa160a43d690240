import { group, sum } from "d3-array";
import { ANALYSIS_VERSION } from "../analysis/version.ts";
import { BLOCK_BYTES } from "../engine/ranges.ts";
import { findRepeats, JUDGED, type Repeat, type RunFile, type Signature, SYNTHETIC } from "../formats/repeats.ts";
import type { Join } from "../formats/scoring/joiner.ts";
import { refusesScores, UNKNOWN_SCALE } from "../formats/scoring/scale.ts";
import { pooled } from "../query/grouping.ts";
import type { BlockPool } from "./block-pool.ts";
import { type Block, type Database, removeDataset, type StoredRecord } from "./database.ts";
import { editDataset, joinsOf, setJoins } from "./edits.ts";
import { labelsByKey, mergeInto } from "./labels.ts";
import { type FileReport, reportOf, type Settlement } from "./model.ts";
import { loadPreferences, savePreferences } from "./preferences.ts";
import { rewriteBlock } from "./rewrite.ts";

/** A stored conversation. `file` is its file's name in the workspace. */
type Stored = Signature & { dataset: string; index: number; position: number; file: string };

export type Repeats = Map<Stored, Repeat<Stored>>;

/** A dataset whose blocks are written, and which is not yet part of the workspace. */
export interface PendingDataset {
  id: string;
  files: FileReport[];
  /** The dataset that it was in its backup. */
  restores?: string;
  /**
   * Set for a watched dataset. A repeated run is kept there and dropped from the other dataset, since only there can it
   * grow.
   */
  watched?: string;
}

/** Finds what counts twice once some datasets join the workspace. `replaced` is about to be deleted. */
export async function repeatsOf(
  db: Database,
  pool: BlockPool,
  pending: PendingDataset[],
  replaced?: string,
): Promise<Repeats> {
  const here = await db.datasets.filter(({ id, state }) => state === "ready" && id !== replaced).sortBy("importedAt");
  if (pending.length === 0 || (here.length === 0 && pending.every(({ restores }) => restores))) return new Map();
  const judged = new Set((await db.verdicts.toCollection().primaryKeys()).map(([key]) => key));
  const files: RunFile<Stored>[] = [];
  const add = async (dataset: PendingDataset, batch: string | undefined): Promise<void> => {
    const { id, files: reports, restores, watched } = dataset;
    const runs = await storedIn(db, pool, id);
    // An export is not kept for its verdict if the workspace already holds one.
    for (const run of runs) if (judged.has(run.key)) run.flags &= ~JUDGED;
    const byName = new Map(reports.map((report) => [report.name, report]));
    for (const [name, own] of group(runs, ({ file }) => file)) {
      const report = reportOf(byName, name);
      // The Lab's datasets come from no file. A run resumes by what its dataset holds, so that stays whole.
      const isLab = report?.fingerprint === "";
      const content = isLab ? (restores ?? id) : report && report.fingerprint + name.slice(report.name.length);
      files.push({
        name,
        runs: own,
        batch,
        content,
        isFixed: isLab && (restores ?? id) === id,
        isPreferred: !!watched,
      });
    }
  };
  for (const { id, watched } of here)
    await add({ id, watched, files: (await db.reports.get(id))?.files ?? [] }, "workspace");
  for (const dataset of pending) await add(dataset, dataset.restores && "backup");
  return findRepeats(files, true);
}

/** A dataset's blocks, with signatures that are up to date. */
export async function signedBlocks(
  db: Database,
  pool: BlockPool,
  dataset: string,
  [from, to] = [0, Infinity],
): Promise<Block[]> {
  const blocks = await db.blocks.where("[dataset+index]").between([dataset, from], [dataset, to]).toArray();
  const unsigned = blocks.filter(({ signed }) => signed?.version !== ANALYSIS_VERSION);
  await pool.expect(unsigned.length * BLOCK_BYTES).each(
    unsigned,
    (work, { index }) => work.signBlock(dataset, index),
    (signed, block) => Object.assign(block, { signed }),
  );
  return blocks;
}

const BLOCKS_AT_ONCE = 32;

/** A few blocks at a time, since their records take several times the memory of what is kept of them. */
async function storedIn(db: Database, pool: BlockPool, dataset: string): Promise<Stored[]> {
  const keys = await db.blocks.where("dataset").equals(dataset).primaryKeys();
  const names = new Map<string, string>();
  const runs: Stored[][] = [];
  for (let at = 0; at < keys.length; at += BLOCKS_AT_ONCE) {
    const [from = 0, to = Infinity] = [keys[at]?.[1], keys[at + BLOCKS_AT_ONCE]?.[1]];
    runs.push(runsIn(await signedBlocks(db, pool, dataset, [from, to]), names));
  }
  return pooled(runs);
}

/** Each record comes from the store with a copy of its file's name. `names` keeps one of each. */
function runsIn(blocks: Block[], names: Map<string, string>): Stored[] {
  return blocks.flatMap(({ dataset, index, records, signed }) =>
    records.flatMap(({ file, joined }, position) => {
      const signature = signed?.signatures[position];
      if (!signature) return [];
      if (!names.has(file)) names.set(file, file);
      const { key, name, messages, details, score, flags, origin } = signature;
      return {
        key,
        name,
        messages,
        details,
        score,
        joined: joined?.score,
        flags,
        origin,
        dataset,
        index,
        position,
        file: names.get(file) ?? file,
      };
    }),
  );
}

export function settlementOf(repeats: Repeats): Settlement {
  const grown = sum(repeats.values(), ({ hasGrown }) => Number(hasGrown));
  const again = [...repeats].filter(([, { hasGrown }]) => !hasGrown);
  const from = [...new Set(again.map(([{ file }]) => file))];
  const into = [...new Set(again.map(([, { heir }]) => heir.file))];
  return { repeated: again.length, grown, from, into };
}

/**
 * Takes the repeats out. Their heirs get their labels, joined scores, scales and keys, so that old links still open. It runs
 * in the transaction that makes the pending datasets ready, after their reports and labels are written.
 */
export async function removeRepeats(db: Database, repeats: Repeats): Promise<void> {
  if (repeats.size === 0) return;
  const heirs = Array.from(repeats.values(), ({ heir }) => heir);
  const records = await recordsAt(db, [...repeats.keys(), ...heirs]);
  for (const [dataset, own] of group(repeats, ([, { heir }]) => heir.dataset))
    await transferToHeirs(db, dataset, own, records);
  await moveLabels(db, repeats);
  for (const [dataset, runs] of group(repeats.keys(), ({ dataset }) => dataset)) await takeOut(db, dataset, runs);
  await moveFileSettings(db, repeats);
}

function byBlock(runs: Iterable<Stored>): [[string, number], Stored[]][] {
  const datasets = group(
    runs,
    ({ dataset }) => dataset,
    ({ index }) => index,
  );
  return [...datasets].flatMap(([dataset, blocks]) =>
    [...blocks].map(([index, own]): [[string, number], Stored[]] => [[dataset, index], own]),
  );
}

async function recordsAt(db: Database, runs: Stored[]): Promise<Map<Stored, StoredRecord>> {
  const found = new Map<Stored, StoredRecord>();
  for (const [address, own] of byBlock(runs)) {
    const block = await db.blocks.get(address);
    for (const run of own) {
      const record = block?.records[run.position];
      if (record?.key !== run.key) throw new Error("A dataset that it overlaps was deleted meanwhile. Try again.");
      found.set(run, record);
    }
  }
  return found;
}

async function transferToHeirs(
  db: Database,
  dataset: string,
  repeats: [Stored, Repeat<Stored>][],
  records: Map<Stored, StoredRecord>,
): Promise<void> {
  const transfers = new Map<string, { joins: Join[]; keys: string[] }>();
  const scales = new Map<string, string>();
  /** By file of scores: the dataset that has its report. */
  const joinedIn = new Map<string, string>();
  for (const [run, { heir }] of repeats) {
    const [record, own] = [records.get(run), records.get(heir)] as [StoredRecord, StoredRecord];
    if (own.scale === UNKNOWN_SCALE && record.scale && record.scale !== UNKNOWN_SCALE)
      scales.set(own.file, record.scale);
    const place = `${heir.index} ${own.start}`;
    const earlier = transfers.get(place) ?? { joins: [], keys: [] };
    // An export has its joined score written into it.
    const isOnlyScore = run.origin !== undefined && run.score !== null && (heir.joined ?? heir.score) === null;
    const given = isOnlyScore ? [{ file: run.file, score: run.score, metadata: {} }] : [];
    const joins = [...given, ...joinsOf(record)].filter(
      ({ file }) => ![...earlier.joins, ...joinsOf(own)].some((join) => join.file === file),
    );
    const keys = [run.key, ...(record.formerKeys ?? [])].filter(
      (key) => key !== heir.key && !own.formerKeys?.includes(key),
    );
    for (const { file } of joins) joinedIn.set(file, run.dataset);
    if (joins.length + keys.length > 0)
      transfers.set(place, { joins: [...earlier.joins, ...joins], keys: [...earlier.keys, ...keys] });
  }
  if (transfers.size + scales.size === 0) return;
  const reports: FileReport[] = [];
  for (const [file, from] of joinedIn) {
    const report = (await db.reports.get(from))?.files.find(({ name }) => name === file);
    if (report?.scored) reports.push({ ...report, scored: { ...report.scored, dataset } });
  }
  const edit = (record: StoredRecord, index: number): boolean => {
    const transfer = transfers.get(`${index} ${record.start}`);
    if (scales.has(record.file)) record.scale = scales.get(record.file);
    // The heir's own joins come last, so they take precedence.
    if (transfer?.joins.length) setJoins(record, [...transfer.joins, ...joinsOf(record)]);
    if (transfer?.keys.length) record.formerKeys = [...new Set([...(record.formerKeys ?? []), ...transfer.keys])];
    return transfer !== undefined || scales.has(record.file);
  };
  await editDataset(db, dataset, edit, (files) => [
    ...files.map((file) => ({
      ...file,
      problems: file.problems.filter((one) => !(scales.has(one.file) && refusesScores(one))),
    })),
    ...reports.filter(({ name }) => !files.some((file) => file.name === name)),
  ]);
}

async function moveLabels(db: Database, repeats: Repeats): Promise<void> {
  const labels = await labelsByKey(db);
  await mergeInto(
    db,
    [...repeats].flatMap(([{ key }, { heir, hasGrown }]) =>
      ((hasGrown && labels.get(key)) || []).map((label) => ({ ...label, key: heir.key })),
    ),
  );
}

/** The model or condition that the user gave a file goes with its runs to its later state. */
async function moveFileSettings(db: Database, repeats: Repeats): Promise<void> {
  const { settings } = await loadPreferences(db);
  const reports = new Map((await db.reports.toArray()).flatMap(({ files }) => files.map((one) => [one.name, one])));
  const origins = new Set(Array.from(repeats.values(), ({ heir }) => heir.origin));
  for (const part of ["fileConditions", "fileModels"] as const) {
    const names = new Map(settings[part]);
    for (const [run, { heir }] of repeats) {
      const [name, file] = [names.get(run.origin ?? run.file), heir.origin ?? heir.file];
      if (name !== undefined && !names.has(file)) names.set(file, name);
    }
    for (const { file } of repeats.keys())
      if (!reportOf(reports, file)?.conversations && !origins.has(file)) names.delete(file);
    await savePreferences(db, { settings: { [part]: names } });
  }
}

async function takeOut(db: Database, id: string, runs: Stored[]): Promise<void> {
  for (const [address, own] of byBlock(runs)) {
    const edits: null[] = [];
    for (const { position } of own) edits[position] = null;
    await rewriteBlock(db, address, edits);
  }
  const dataset = await db.datasets.get(id);
  if (!dataset) return;
  const conversations = dataset.conversations - runs.length;
  if (conversations + dataset.instructions === 0) return removeDataset(db, id);
  const synthetic = dataset.synthetic - runs.filter(({ flags }) => flags & SYNTHETIC).length;
  await db.datasets.update(id, { conversations, synthetic });
  await db.reports.update(id, ({ files }) => noteRepeats(files, runs));
}

/** Takes runs off the counts of their files. */
export function noteRepeats(files: FileReport[], runs: Stored[]): void {
  const byName = new Map(files.map((report) => [report.name, report]));
  for (const { file } of runs) {
    const report = reportOf(byName, file);
    if (!report) continue;
    report.conversations--;
    report.merged = (report.merged ?? 0) + 1;
  }
}
