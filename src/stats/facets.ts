import { sum } from "d3-array";
import { isFailure } from "../analysis/kinds/registry.ts";
import { byName, METADATA_PREFIX, reader } from "../query/fields.ts";
import { applyFilter, type Filter } from "../query/filter.ts";
import { countBy } from "../query/grouping.ts";
import { tagsIn } from "../query/reviews.ts";
import { asScore } from "../query/rows.ts";
import { toolCounts } from "../query/signal-filters.ts";
import { columnsOf, type PackedDigests } from "../query/table/packed.ts";
import type { TableRow } from "../query/table/table-row.ts";
import { TOOL_OUTCOMES } from "../transcript/analysis.ts";
import { MARK_KINDS } from "../transcript/signals.ts";
import { kindsToShow } from "./costs.ts";

export interface Choice {
  value: string;
  conversations: number;
}

/** The facets in which one conversation can have several values. */
const OVERLAPPING = new Map<string, (rows: TableRow[]) => readonly string[]>([
  ["mode", (rows) => kindsToShow(rows).filter(isFailure)],
  ["kind", kindsToShow],
  ["mark", () => MARK_KINDS],
  ["toolError", () => TOOL_OUTCOMES],
  ["tag", (rows) => tagsIn(rows).sort(byName)],
]);

/** The values of a field, counted under every clause but its own, so that choosing one does not hide the others. */
export function choicesOf(rows: TableRow[], { ...filter }: Filter, name: string): Choice[] {
  const chosen = filter[name] ?? [];
  delete filter[name];
  const others = applyFilter(rows, filter);
  const overlapping = OVERLAPPING.get(name)?.(rows);
  if (overlapping)
    return overlapping.map((value) => ({ value, conversations: applyFilter(others, { [name]: [value] }).length }));
  const counts = name === "tool" ? toolCounts(others) : countBy(others, reader(name));
  return [...new Set([...counts.keys(), ...chosen])]
    .sort(byName)
    .map((value) => ({ value, conversations: counts.get(value) ?? 0 }));
}

const MAX_VALUES = 200;

/** The metadata fields that can group conversations, and the ones that could serve as a score. */
export function metadataFields(blocks: PackedDigests[]): { groupable: string[]; scores: string[] } {
  const conversations = sum(blocks, ({ count }) => count);
  const fields = new Map<string, { values: Set<unknown>; present: number; isScore: boolean }>();
  for (const block of blocks) {
    const { start, items } = columnsOf(block).metadata.stored;
    for (let item = 0; item < start(block.count); item++) {
      const [name, value] = [items.parts.name(item), items.parts.value(item)];
      const field = fields.get(name) ?? { values: new Set(), present: 0, isScore: true };
      if (field.present++ === 0) fields.set(name, field);
      if (field.values.size <= MAX_VALUES) field.values.add(value);
      field.isScore &&= asScore(value) !== null;
    }
  }
  const sorted = [...fields].sort(([a], [b]) => byName(a, b));
  return {
    groupable: sorted
      .filter(([, { values, present }]) => values.size <= MAX_VALUES && (values.size > 1 || present < conversations))
      .map(([name]) => METADATA_PREFIX + name),
    scores: sorted.filter(([, { isScore }]) => isScore).map(([name]) => name),
  };
}
