import { group, rollup } from "d3-array";
import { labelOf } from "../fields.ts";
import type { Piece } from "../format.ts";
import type { Mapping } from "./mapping.ts";
import { isNamed, NAMES } from "./names.ts";
import { isNumbered } from "./numbering.ts";
import { isBlank, valueAt } from "./paths.ts";
import { roleOfSpeaker } from "./speakers.ts";

/** The columns that can tell apart the runs of one id. */
interface Setup {
  model: string | undefined;
  all: string[];
}

export function setupOf(columns: string[], mapping: Mapping): Setup {
  const model = mapping.model ?? columns.find((name) => isNamed(name, NAMES.model));
  const named = columns.filter((name) => isNamed(name, [/^(condition|task|taskid)$/, ...NAMES.repeat]));
  const given = [model, mapping.condition, mapping.task, mapping.taskId].filter((path) => path !== undefined);
  return { model, all: [...given, ...named] };
}

export function distinct(rows: Piece[], path: string): number {
  return new Set(rows.map(({ value }) => labelOf(valueAt(value, path)))).size;
}

/** One id can stand for several runs: of other models, conditions or trials. Each then opens as the first does. */
export function bySetup(rows: Piece[], mapping: Mapping, { model, all }: Setup): Piece[][] {
  const columns = all
    .map((path) => ({ path, cells: path === model ? modelsOf(rows, path) : cellsOf(rows, path) }))
    .filter(({ cells }) => !cells.some(isBlank));
  const runs = [...group(rows, (_, at) => JSON.stringify(columns.map(({ cells }) => cells[at]))).values()];
  const telling = isNumbered(mapping) ? mapping.order : (mapping.text ?? mapping.prompt);
  const openAlike = (opening: (run: Piece[]) => unknown): boolean =>
    runs.every((run) => JSON.stringify(opening(run)) === JSON.stringify(opening(rows)));
  const areRepeats =
    openAlike(([first]) => [valueAt(first?.value, telling), valueAt(first?.value, mapping.role)]) ||
    (!isNumbered(mapping) && openAlike((run) => promptsOf(run, mapping)[0]));
  // A model, a run id or a seed can change within one conversation. A condition or a task cannot.
  const differInSetup = columns.some(
    ({ path }) => (path === mapping.condition || !/model|llm|run|attempt|seed/i.test(path)) && distinct(rows, path) > 1,
  );
  return areRepeats || differInSetup ? runs : [rows];
}

/** Where each prompt is written once, and every model's reply follows it. Null for any other conversation. */
export function byRivalReplies(rows: Piece[], mapping: Mapping, { model }: Setup): Piece[][] | null {
  if (mapping.role === undefined || model === undefined) return null;
  const modelOf = ({ value }: Piece): string | null => labelOf(valueAt(value, model));
  const replies = new Set(rows.filter((row) => roleOf(row, mapping) === "assistant"));
  const models = [...new Set([...replies].map(modelOf))];
  if (models.length < 2 || models.includes(null)) return null;
  let turn = 0;
  const turns = group(rows, (row) => (replies.has(row) ? turn : turn++));
  const areRivals = [...turns.values()]
    .map((own) => own.filter((row) => replies.has(row)).map(modelOf))
    .every((own) => own.length === 0 || (own.length === models.length && new Set(own).size === own.length));
  return areRivals ? models.map((name) => rows.filter((row) => !replies.has(row) || modelOf(row) === name)) : null;
}

/** What suggests that rows which are read as one conversation are several. */
export function doubtOfRun(rows: Piece[], mapping: Mapping, { model }: Setup): string | null {
  const models = model === undefined ? [] : [...new Set(cellsOf(rows, model).flatMap((cell) => labelOf(cell) ?? []))];
  if (models.length > 1) {
    return `rows of several models (${models.slice(0, 4).join(", ").slice(0, 120)}) are read as one conversation, under the last; if they are separate runs, a mapping can make "${model}" the condition`;
  }
  const counts = [
    ...rollup(
      promptsOf(rows, mapping),
      (same) => same.length,
      (prompt) => JSON.stringify(prompt),
    ).values(),
  ];
  return counts.length > 0 && counts.every((count) => count > 1)
    ? "rows that ask every prompt more than once are read as one conversation; if a column tells runs apart, a mapping can make it the condition"
    : null;
}

function cellsOf(rows: Piece[], path: string): unknown[] {
  return rows.map(({ value }) => valueAt(value, path));
}

/** Often only a reply names its model. The rows before it then go with it, and any after the last go with that. */
function modelsOf(rows: Piece[], path: string): unknown[] {
  const cells = cellsOf(rows, path);
  let next = cells.findLast((cell) => !isBlank(cell));
  for (let at = cells.length - 1; at >= 0; at--) {
    if (isBlank(cells[at])) cells[at] = next;
    next = cells[at];
  }
  return cells;
}

export function roleOf({ value }: Piece, mapping: Mapping): string | undefined {
  return roleOfSpeaker(String(valueAt(value, mapping.role)), mapping);
}

function promptsOf(rows: Piece[], mapping: Mapping): unknown[] {
  const asking = mapping.role === undefined ? rows : rows.filter((row) => roleOf(row, mapping) === "user");
  return cellsOf(asking, mapping.text ?? mapping.prompt ?? "").filter((prompt) => !isBlank(prompt));
}
