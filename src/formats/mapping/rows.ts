import { group, pairs } from "d3-array";
import { asWritten } from "../containers/csv/columns.ts";
import { labelOf } from "../fields.ts";
import type { Piece, Report } from "../format.ts";
import { doubtOfOne } from "./doubts.ts";
import { layoutOf } from "./layout.ts";
import { SAMPLE } from "./lists.ts";
import type { Mapping } from "./mapping.ts";
import { isNamed, NAMES } from "./names.ts";
import { isNumbered, runsByNumbering } from "./numbering.ts";
import { inOrder } from "./order.ts";
import { valueAt } from "./paths.ts";
import { byRivalReplies, bySetup, distinct, doubtOfRun, roleOf, setupOf } from "./setups.ts";

/** Sorts the rows of a file, each a message or an exchange, into conversations. */
export function conversationsOf(rows: Piece[], given: Mapping, report: Report): { mapping: Mapping; runs: Piece[][] } {
  const columns = columnsOf(rows);
  const mapping = { ...given, id: idOf(rows, columns, given) };
  const setup = setupOf(columns, mapping);
  const warned = new Set<string>();
  const warnOnce = (kind: string, [row]: Piece[], cause: string | null): void => {
    if (!row || cause === null || warned.has(kind)) return;
    warned.add(kind);
    report("warning", row, cause);
  };
  const unnamed = `the row has no "${mapping.id}", so each stretch of such rows is read as a conversation of its own: fill in the ids`;
  const groups = byId(rows, mapping, (row) => warnOnce("id", [row], unnamed))
    .flatMap((own) => bySetup(own, mapping, setup))
    .flatMap((own) => (isNumbered(mapping) ? runsByNumbering(own, mapping) : [own]))
    .map((own) => inOrder(own, mapping, asWritten));
  if (mapping.id === undefined && groups.length === 1)
    warnOnce("doubt", rows, doubtOfOne(rows.map(({ value }) => value)));
  const runs = groups.flatMap((own) => {
    const rivals = byRivalReplies(own, mapping, setup);
    if (rivals) warnOnce("rivals", own, RIVALS);
    else warnOnce("doubt", own, doubtOfRun(own, mapping, setup));
    return rivals ?? [own];
  });
  return { mapping, runs };
}

/** In JSON, a reply's row can have fields that a prompt's lacks. */
function columnsOf(rows: Piece[]): string[] {
  return [...new Set(rows.slice(0, SAMPLE).flatMap(({ value }) => Object.keys(value)))];
}

const RIVALS = "several models answer each prompt, so each model's replies are read as a conversation of its own";

/** A plain `id` names a conversation where it repeats, and only its row where it does not. */
function idOf(rows: Piece[], columns: string[], mapping: Mapping): string | undefined {
  const { id, order = "" } = mapping;
  const repeats = (path: string): boolean => distinct(rows, path) < rows.length;
  const goesOn = layoutOf(mapping) === "message" || (isNamed(order, NAMES.turn) && distinct(rows, order) > 1);
  const namesRows = id !== undefined && rows.length > 1 && goesOn && isNamed(id, NAMES.perhapsId) && !repeats(id);
  return id === undefined || namesRows ? columns.find((name) => isNamed(name, NAMES.perhapsId) && repeats(name)) : id;
}

/**
 * A spreadsheet may name a conversation on its first row only. In any other file, an exchange with no id stands alone,
 * and messages with none are a conversation of their own from their first prompt on.
 */
function byId(rows: Piece[], mapping: Mapping, warn: (row: Piece) => void): Piece[][] {
  if (mapping.id === undefined) return [rows];
  const written = rows.map(({ value }) => valueAt(value, mapping.id));
  const ids = written.map((id) => labelOf(id)?.trim());
  const filled = ids.filter((id) => id !== undefined);
  const areMessages = layoutOf(mapping) === "message";
  const areOnce = new Set(filled).size === filled.length;
  const isOnFirstRows =
    ids[0] !== undefined &&
    (areMessages
      ? areOnce || pairs(ids).every((pair) => pair.includes(undefined))
      : areOnce && written.every((id) => typeof id === "string"));
  const isReply = (row: Piece): boolean => /assistant|tool|log/.test(roleOf(row, mapping) ?? "");
  let id: string | number = "";
  const groups = group(rows, (row, at) => {
    // A prompt belongs to the reply that follows it.
    const next = rows[at + 1];
    const own =
      ids[at] ?? (areMessages && !isOnFirstRows && next && !isReply(row) && isReply(next) ? ids[at + 1] : undefined);
    if (own !== undefined) id = own;
    else if (!isOnFirstRows && (!areMessages || (typeof id === "string" && !isReply(row)))) {
      id = at;
      if (areMessages && filled.length > 0) warn(row);
    }
    return id;
  });
  return [...groups.values()];
}
