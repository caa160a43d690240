import { max } from "d3-array";
import { Pipeline } from "../engine/pipeline.ts";
import { fieldsOf, listOf } from "../formats/fields.ts";
import { parseJson } from "../formats/json/parse.ts";
import { type Mapping, mappingSchema } from "../formats/mapping/mapping.ts";
import { describeProblem, type Problem } from "../formats/problem.ts";
import { unwrapped } from "../formats/scoring/rescored.ts";
import { UNKNOWN_SCALE } from "../formats/scoring/scale.ts";
import { blockOf, blocksOf, conversationFrom, recordsOf, type Unplaced } from "./blocks.ts";
import type { Database, StoredRecord } from "./database.ts";
import { editDataset, joinsOf, setJoins } from "./edits.ts";
import { inputOf } from "./files.ts";
import type { ImportFile } from "./model.ts";

/** The rows of a file as a dataset holds them, and the mapping that read them. */
export interface StoredFile {
  file: ImportFile;
  mapping: Mapping | undefined;
}

export async function storedFile(
  db: Database,
  dataset: string,
  name: string,
  onRecord?: (record: StoredRecord, text: string) => Promise<void>,
): Promise<StoredFile> {
  const lines: string[] = [];
  let mapping: Mapping | undefined;
  for await (const block of blocksOf(db, dataset)) {
    if (!block.records.some(({ file }) => file === name)) continue;
    for (const { record, text } of await recordsOf(block)) {
      if (record.file !== name) continue;
      const { record: fields, changes } = unwrapped(fieldsOf(parseJson(text)));
      // The broken row was never stored, so after remapping its conversation would look complete.
      if (fieldsOf(fields.settled).lost !== undefined)
        throw new Error(`${name} lost a row: mend it, and import it again.`);
      const isMapped = record.format === "mapped";
      if (isMapped) mapping ??= { ...mappingSchema.parse(fields.mapping), records: undefined };
      for (const row of isMapped ? listOf(fields.records, "records") : [fields]) lines.push(`${JSON.stringify(row)}\n`);
      if (changes.length > 0) setJoins(record, [...changes.map((one) => ({ ...one, file: "" })), ...joinsOf(record)]);
      await onRecord?.(record, text);
    }
  }
  return { file: { name, blob: new Blob(lines) }, mapping };
}

/** Reads one file of a dataset again under another mapping, in its own place. Nothing changes if a row would be lost. */
export async function remap(db: Database, dataset: string, name: string, mapping: Mapping): Promise<void> {
  const [byKey, byId] = [new Map<string, StoredRecord>(), new Map<string, StoredRecord>()];
  const before = { conversations: 0, synthetic: 0 };
  const { file, mapping: former } = await storedFile(db, dataset, name, async (record, text) => {
    const { id, synthetic } = await conversationFrom(record, text);
    byKey.set(record.key, record);
    // Joined scores follow an id only where it names one run.
    byId.set(id, byId.has(id) ? { ...record, joined: undefined } : record);
    before.conversations++;
    before.synthetic += Number(synthetic);
  });
  // A scale that was chosen for the file holds while its scores come from the same field.
  const scale = [...byKey.values()].find((record) => record.scale && record.scale !== UNKNOWN_SCALE)?.scale;
  const scaleOf = (): string | undefined => (former?.score === mapping.score ? scale : undefined);
  const [problems, formatNames] = [[] as Problem[], new Set<string>()];
  const batches: Unplaced[][] = [];
  const read = await new Pipeline<Unplaced, number>(
    { width: () => 1, write: async (batch) => batches.push(batch) },
    {
      mappings: [mapping],
      scaleOf,
      prepare({ conversation: { key, id }, source, formatName }) {
        formatNames.add(formatName);
        const { start: _, end: __, ...old } = byKey.get(key) ?? byId.get(id) ?? { ...source, start: 0, end: 0 };
        return { ...old, scale: undefined, ...source, line: old.line, key, file: name };
      },
      onProblem(problem) {
        if (problem.kind !== "warning") throw new Error(describeProblem({ ...problem, line: null }));
        problems.push({ ...problem, line: null });
      },
    },
  ).run([inputOf(file)]);
  const kept = new Map<number, Unplaced[]>();
  for await (const block of blocksOf(db, dataset)) {
    if (!block.records.some((record) => record.file === name)) continue;
    const others = (await recordsOf(block)).filter(({ record }) => record.file !== name);
    kept.set(
      block.index,
      others.map(({ record, text }) => ({ ...record, text })),
    );
  }
  const gained = read.conversations - before.conversations;
  await db.transaction("rw", [db.datasets, db.reports, db.blocks, db.digests], async () => {
    const last = max(await db.blocks.where("dataset").equals(dataset).primaryKeys(), ([, index]) => index) ?? 0;
    for (const [index, records] of [...kept, ...batches.map((batch, at) => [last + 1 + at, batch] as const)]) {
      await db.digests.delete([dataset, index]);
      await (records.length > 0 ? db.blocks.put(blockOf(dataset, index, records)) : db.blocks.delete([dataset, index]));
    }
    await db.datasets.update(dataset, (own) => {
      own.conversations += gained;
      own.synthetic += read.synthetic - before.synthetic;
    });
    await editDataset(
      db,
      dataset,
      () => false,
      (reports) =>
        reports.map((report) => {
          if (!`${name}/`.startsWith(`${report.name}/`)) return report;
          const others = report.problems.filter(({ kind, file }) => kind !== "warning" || file !== name);
          const formats = report.name === name ? [...formatNames] : report.formats;
          const conversations = report.conversations + gained;
          return { ...report, formats, mapped: name, conversations, problems: [...others, ...problems] };
        }),
    );
  });
}
