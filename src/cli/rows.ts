import { countOf } from "../query/grouping.ts";
import { asScore } from "../query/rows.ts";
import { DEFAULT_SETTINGS, type Settings } from "../query/settings.ts";
import { rowsOfPacked, withLabels } from "../query/table/build.ts";
import { fileNames } from "../query/table/files.ts";
import type { PackedDigests } from "../query/table/packed.ts";
import type { TableRow } from "../query/table/table-row.ts";
import { counted } from "../stats/wording.ts";
import type { Instruction } from "../transcript/conversation.ts";
import type { Label } from "../transcript/label.ts";
import { numberOf } from "../transcript/values.ts";
import { UsageError } from "./errors.ts";
import type { FigureOptions } from "./options.ts";
import { warn } from "./terminal.ts";

export interface RowSource {
  blocks: PackedDigests[];
  instructions?: Instruction[];
  /** By conversation key: the labels of its copies and earlier states. */
  lateLabels?: Map<string, Label[]>;
}

export interface Rows {
  rows: TableRow[];
  settings: Settings;
}

export function rowsOf({ blocks, instructions, lateLabels }: RowSource, options: FigureOptions): Rows {
  const { score, scoreField = null, condition } = options;
  const settings: Settings = {
    ...DEFAULT_SETTINGS,
    score,
    scoreField,
    counted: options.findings,
    reviews: options.reviews,
    families: options.family ?? new Map(),
    modelNames: options.modelName ?? new Map(),
    fileConditions: new Map(condition ? [...fileNames(blocks)].map((file) => [file, condition]) : []),
  };
  return { rows: withLabels(rowsOfPacked(blocks, settings, instructions), lateLabels), settings };
}

/** Refuses a flag that would change nothing in these rows. */
export function checkFlags(rows: TableRow[], { scoreField, modelName, family, condition }: FigureOptions): void {
  if (scoreField !== undefined) checkScoreField(rows, scoreField);
  if (condition !== undefined && rows.every(({ recorded }) => recorded.condition !== null)) {
    throw new UsageError(
      `--condition names the runs that record no condition, and all record one. summary and compare can filter with --where condition:${condition}`,
    );
  }
  const mustExist = (what: string, names: Iterable<string> = [], of: (row: TableRow) => string | null): void => {
    for (const name of names)
      if (!rows.some((row) => of(row) === name)) throw new UsageError(`no conversation has the ${what} "${name}"`);
  };
  mustExist("model", modelName?.keys(), ({ recorded }) => recorded.model);
  mustExist("condition", family?.keys(), ({ cohort }) => cohort);
}

function checkScoreField(rows: TableRow[], field: string): void {
  const values = rows.map((row) => row.field(field)).filter((value) => value !== undefined);
  if (values.length === 0) throw new UsageError(`no conversation has the field "${field}"`);
  const others = values.filter((value) => value !== "" && asScore(value) === null);
  if (others.length === 0) return;
  const cause = `the field "${field}" is no score from 0 to 1 in ${counted(others.length, "conversation")}, such as ${JSON.stringify(others[0])}`;
  // On a scale of 1 to 5, a 1 is the worst mark, and must not pass for a perfect score.
  if (others.some((value) => numberOf(value) !== undefined))
    throw new UsageError(`${cause}: give its scale, as in --mapping score=${field},scale=1..5`);
  if (others.length * 2 > countOf(values, (value) => value !== "")) throw new UsageError(cause);
  warn(`warning: ${cause}. They count as unscored`);
}
