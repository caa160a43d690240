import { z } from "zod";
import { ROLES } from "../../transcript/conversation.ts";
import { asWritten } from "../containers/csv/columns.ts";
import { type Fields, isObject, labelOf, type Warn } from "../fields.ts";
import type { Assembled, Piece, Report } from "../format.ts";
import { type LostRow, lossesOf } from "./lost-rows.ts";
import type { Mapping } from "./mapping.ts";
import { inOrder } from "./order.ts";
import { decoded, isBlank, valueAt } from "./paths.ts";
import { conversationsOf } from "./rows.ts";
import { assistantsWhoOpen, type Said } from "./speakers.ts";
import { totalsOf } from "./totals.ts";

/** What was settled on import, often from the whole file. It is stored with the records, which so read the same for good. */
export const settledSchema = z.object({
  /** The roles of speakers whom the mapping does not name. */
  cast: z.record(z.string(), z.enum(ROLES)).optional(),
  /** The places of the records by their dates, where that is not the stored order. */
  order: z.array(z.number()).optional(),
  totals: z.record(z.string(), z.unknown()).optional(),
  /** The line of a row that could not be read. */
  lost: z.number().optional(),
});

export type Settled = z.infer<typeof settledSchema>;

/** For a record that holds its own list of messages or exchanges. */
export function settleList(record: Fields, mapping: Mapping, warn: Warn): Settled | undefined {
  if (mapping.messages === undefined) return undefined;
  const list = [decoded(valueAt(record, mapping.messages))].flat();
  const rows = list.filter(isObject);
  const [text] = list;
  // Texts with no speakers are those of `first` and `second` in turn. A long one is no greeting.
  const isShort = typeof text === "string" && text.length < 120;
  const said = isShort
    ? [
        { speaker: "first", text },
        { speaker: "second", text: "" },
      ]
    : saidIn(rows, mapping);
  const [opener] = assistantsWhoOpen([said], mapping);
  const totals = mapping.prompt === undefined ? {} : totalsOf(rows, mapping, warn);
  const missing = Object.entries(totals).filter(([name]) => isBlank(valueAt(record, name)));
  return unlessEmpty({
    cast: opener === undefined ? {} : { [opener]: "assistant" },
    totals: Object.fromEntries(missing),
  });
}

/** Makes a record for each conversation among the rows of a file. */
export function assembleRows(all: Piece[], given: Mapping, skipped: LostRow[], report: Report): Assembled[] {
  const lost = [...skipped];
  const rows = all.filter((row) => {
    if (given.role === undefined || !isBlank(valueAt(row.value, given.role))) return true;
    report("skipped", row, `the row has no "${given.role}"`);
    if (!isBlank(valueAt(row.value, given.text))) lost.push({ line: row.line, remains: row.value });
    return false;
  });
  const { mapping, runs } = conversationsOf(rows, given, report);
  const losses = lossesOf(runs, lost, mapping);
  const dated = runs.map((run) => (run.some(({ value }) => asWritten(value) !== value) ? inOrder(run, mapping) : run));
  const values = (run: Piece[]): Fields[] => run.map(({ value }) => value);
  const said = dated.map((run) => saidIn(values(run), mapping));
  const assistants = assistantsWhoOpen(said, mapping);
  const warned = new Set<string>();
  return runs.map((pieces, at) => {
    const ordered = dated[at] ?? pieces;
    const places =
      ordered.some((row, place) => row !== pieces[place]) && new Map(pieces.map((row, place) => [row, place]));
    const opener = said[at]?.[0]?.speaker ?? "";
    const settled = unlessEmpty({
      cast: assistants.has(opener) ? { [opener]: "assistant" } : {},
      order: places ? ordered.map((row) => places.get(row) ?? 0) : [],
      totals: totalsOf(values(ordered), mapping, (cause) => {
        if (pieces[0] && !warned.has(cause)) report("warning", pieces[0], cause);
        warned.add(cause);
      }),
      lost: losses.get(pieces),
    });
    return { record: { mapping, records: values(pieces), ...(settled && { settled }) }, pieces };
  });
}

function saidIn(rows: Fields[], { role, text }: Mapping): Said[] {
  if (role === undefined) return [];
  return rows.map((row) => ({ speaker: labelOf(valueAt(row, role))?.trim() ?? "", text: valueAt(row, text) }));
}

function unlessEmpty(settled: Settled): Settled | undefined {
  const entries = Object.entries(settled).filter(
    ([, value = {}]) => typeof value === "number" || Object.keys(value).length > 0,
  );
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
