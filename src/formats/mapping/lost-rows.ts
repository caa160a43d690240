import { bisector, group } from "d3-array";
import { type Fields, labelOf } from "../fields.ts";
import type { Piece } from "../format.ts";
import type { Mapping } from "./mapping.ts";
import { isBlank, valueAt } from "./paths.ts";

/** A line that was skipped, with what can be made out of it. */
export interface LostRow {
  line: number;
  remains?: Fields;
}

const byLine = bisector(({ line }: { line: number }) => line);

/** The line of the first row that each run lost. A row goes by its id, and else by the rows round it. */
export function lossesOf(runs: Piece[][], lost: LostRow[], mapping: Mapping): Map<Piece[], number> {
  const losses = new Map<Piece[], number>();
  if (lost.length === 0) return losses;
  const idOf = (row: unknown): string | undefined => labelOf(valueAt(row, mapping.id))?.trim();
  const rows = runs
    .flatMap((run) => run.map(({ line, value }) => ({ line, run, id: idOf(value) })))
    .sort((a, b) => a.line - b.line);
  const byId = group(rows, ({ id }) => id);
  for (const { line, remains = {} } of lost) {
    const id = idOf(remains);
    const namesakes = id === undefined ? undefined : byId.get(id);
    const among = namesakes ?? rows;
    const at = byLine.left(among, line);
    const [before, after] = [among[at - 1]?.run, among[at]?.run];
    // Between two conversations, a title, a note or a row of totals is part of neither.
    const cells = Object.values(remains).filter((cell) => !isBlank(cell));
    const isRow = id === undefined && (mapping.role ? !isBlank(valueAt(remains, mapping.role)) : cells.length > 1);
    if (!namesakes && !isRow && before !== after) continue;
    for (const run of [before, after]) if (run && !losses.has(run)) losses.set(run, line);
  }
  return losses;
}
