import { countOf } from "../query/grouping.ts";
import type { TextFound } from "../query/match/rows.ts";
import { asScore } from "../query/rows.ts";
import { DEFAULT_SETTINGS, type Settings } from "../query/settings.ts";
import { rowsOfPacked, withLabels } from "../query/table/build.ts";
import { fileNames } from "../query/table/files.ts";
import type { TableRow } from "../query/table/table-row.ts";
import { counted } from "../stats/wording.ts";
import { numberOf } from "../transcript/values.ts";
import { CheckedRows } from "./checks/checked-rows.ts";
import { type DigestExtras, type Digests, readDigests } from "./digests.ts";
import { UsageError } from "./errors.ts";
import type { FigureOptions } from "./options.ts";
import { warn } from "./terminal.ts";
import { filterFor } from "./where.ts";

export interface RowExtras extends DigestExtras {
  mayBeEmpty?: boolean;
  /** No question is paid for about the others. */
  isWanted?(run: Pick<TableRow, "id" | "key">): boolean;
}

/** The rows of the conversations under the paths that match `--where`. No match is an error unless `mayBeEmpty`. */
export async function readRows(
  paths: string[],
  options: FigureOptions,
  { mayBeEmpty, isWanted = () => true, ...extras }: RowExtras = {},
): Promise<{ rows: TableRow[]; all: TableRow[]; settings: Settings; digests: Digests; checked: CheckedRows }> {
  const digests = await readDigests(paths, options, extras);
  const { settings, checked, ...table } = tableOf([digests], options);
  const keep = filterFor("--where", options.where, table, mayBeEmpty);
  await checked.ask(() => keep(table.rows).filter(isWanted));
  return { rows: keep(table.rows), all: table.rows, settings, digests, checked };
}

export function settingsOf(options: FigureOptions, files: Iterable<string> = []): Settings {
  const { score = DEFAULT_SETTINGS.score, scoreField = null, condition } = options;
  return {
    ...DEFAULT_SETTINGS,
    score,
    scoreField,
    counted: options.findings ?? DEFAULT_SETTINGS.counted,
    reviews: options.reviews ?? DEFAULT_SETTINGS.reviews,
    families: options.family ?? new Map(),
    modelNames: options.modelName ?? new Map(),
    fileConditions: new Map(condition ? Array.from(files, (file) => [file, condition]) : []),
  };
}

/** One table of several readings, in which a conversation that two of them hold is known for a copy. */
export function tableOf(
  readings: Digests[],
  options: FigureOptions,
): TextFound & { rows: TableRow[]; settings: Settings; checked: CheckedRows } {
  const blocks = readings.flatMap((one) => one.blocks);
  const instructions = readings.flatMap((one) => one.instructions);
  const labels = new Map(readings.flatMap(({ lateLabels }) => [...lateLabels]));
  const settings = settingsOf(options, fileNames(blocks));
  const rows = withLabels(rowsOfPacked(blocks, settings, instructions), labels);
  checkFlags(rows, options);
  const checked = new CheckedRows(rows, readings, options);
  return { rows, checked, sought: readings[0]?.sought ?? [], found: readings.flatMap((one) => one.found), settings };
}

/** Refuses a flag that would change nothing in these rows. */
function checkFlags(rows: TableRow[], { scoreField, modelName, family, condition }: FigureOptions): void {
  if (scoreField !== undefined) checkScoreField(rows, scoreField);
  if (condition !== undefined && rows.every(({ recorded }) => recorded.condition !== null)) {
    throw new UsageError(
      `--condition names the runs that record no condition, and all record one. To filter, give --where condition:${condition}`,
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
