import { excerpt } from "../analysis/text/quote.ts";
import type { TableRow } from "../query/table/table-row.ts";
import { shownScore } from "../share/run-text.ts";
import type { FigureOptions } from "./options.ts";
import { readRows } from "./rows.ts";
import { print, table } from "./terminal.ts";

const LINES_AT_ONCE = 1000;
const TITLE_LENGTH = 60;

/** A line of `list --json`. Scripts rely on these names: add, never rename. */
function listed(row: TableRow): object {
  const {
    id,
    key,
    file,
    model,
    task,
    taskId,
    condition,
    score,
    risk,
    turnCount: turns,
    kindsFound: kinds,
    title,
  } = row;
  return { id, key, file, model, task, taskId, condition, score, risk, turns, kinds, title };
}

/** A column that would be empty, or only repeat the key, is left out. */
function listText(rows: TableRow[]): string {
  const all: [string, (row: TableRow) => string | null][] = [
    ["Id", ({ id }) => id],
    ["Key", ({ id, key }) => (key === id ? null : key)],
    ["Model", ({ model }) => model],
    ["Task", ({ task }) => task],
    ["Condition", ({ condition }) => condition],
    ["Score", ({ score }) => (score === null ? null : shownScore(score))],
    ["Turns", ({ turnCount }) => String(turnCount)],
    ["Findings", ({ kindsFound }) => kindsFound.join(",")],
    ["Opening", ({ title }) => (title.length > TITLE_LENGTH ? `${excerpt(title, 0, TITLE_LENGTH)}…` : title)],
  ];
  const columns = all.filter(([, of]) => rows.some(of));
  const body = rows.map((row) => columns.map(([, of]) => of(row) || "-"));
  const header = columns.map(([name]) => name);
  return table(header, body, columns.length);
}

export async function listCommand(paths: string[], options: FigureOptions & { json?: boolean }): Promise<void> {
  const { rows } = await readRows(paths, options, { mayBeEmpty: true });
  if (!options.json) return rows.length > 0 ? print(listText(rows)) : undefined;
  for (let at = 0; at < rows.length; at += LINES_AT_ONCE) {
    const lines = rows.slice(at, at + LINES_AT_ONCE).map((row) => JSON.stringify(listed(row)));
    await print(lines.join("\n"));
  }
}
