import { descending, range, sum } from "d3-array";
import { AXES, type Axis, BY_TURN } from "../query/axes.ts";
import { cellValue } from "../query/clauses.ts";
import { byName, fieldNamed, reader } from "../query/fields.ts";
import type { Filter } from "../query/filter.ts";
import { countOf } from "../query/grouping.ts";
import type { RowBlock, TableRow } from "../query/table/table-row.ts";
import { NUMBERED_SETS, type Pairs, setNumber, turnIndexOf } from "../query/table/turn-index.ts";
import { kindsToShow } from "./costs.ts";
import { type Estimate, wilson } from "./intervals.ts";

export interface Cell {
  column: string;
  flagged: number;
  /** The turns, or steps, where the kind applies. */
  applicable: number;
  /** Null where the kind applies to none. */
  rate: Estimate | null;
  uncertain: boolean;
  /** The conversations flagged here; in a clean cell, the ones that were checked. */
  pick: Filter;
}

export interface Heatmap {
  axis: string;
  label: string;
  unit: Axis["unit"] | "conversations";
  columns: string[];
  /** Values of a field that were left out, the rarest ones, because there are too many to draw. */
  omitted: number;
  /** The four modes, and each other kind that was found in these conversations. */
  kinds: { kind: string; cells: Cell[] }[];
}

export const UNCERTAIN_BELOW = 10;
const MAX_COLUMNS = 40;

/** Steps where most runs are one turn of many steps, since turns would then give a single column. */
export function mainAxis(rows: TableRow[]): string {
  const single = rows.filter(({ turnCount }) => turnCount === 1);
  const isMost = (count: number): boolean => 2 * count > rows.length;
  return isMost(single.length) &&
    isMost(countOf(single, ({ columns: { steps }, at }) => steps.items(steps.start(at)) > 1))
    ? "step"
    : "turn";
}

/**
 * `asked` is an axis through the conversation, any field, or null for the axis that suits these runs. Only a field can
 * count conversations in place of turns.
 */
export function heatmap(rows: TableRow[], asked: string | null, perConversation = false): Heatmap {
  const name = asked ?? mainAxis(rows);
  const along = AXES.get(name);
  const { tally, ...axis } = along ? alongAxis(rows, along) : byField(rows, name, perConversation);
  const pickOf = (kind: string, column: string, any: boolean): Filter =>
    along
      ? { [any ? "at" : "checkedAt"]: [cellValue(kind, name, column)] }
      : { [any ? "mode" : "checked"]: [kind], [name]: [column] };
  const kinds = kindsToShow(rows).map((kind) => {
    const [found, checked] = [totalsIn(tally.flagged, kind), totalsIn(tally.applicable, kind)];
    const cells = axis.columns.map((column, at) => {
      const [flagged = 0, applicable = 0] = [found[at], checked[at]];
      const rate = applicable > 0 ? wilson(flagged, applicable) : null;
      const uncertain = applicable < UNCERTAIN_BELOW;
      return { column, flagged, applicable, rate, uncertain, pick: pickOf(kind, column, flagged > 0) };
    });
    return { kind, cells };
  });
  return { axis: name, ...axis, kinds };
}

/** A row with no finding would only be zeros, so it is not drawn. */
export function withFindings(map: Heatmap): Heatmap {
  return { ...map, kinds: map.kinds.filter(({ cells }) => cells.some(({ flagged }) => flagged > 0)) };
}

/** For each number of a set of kinds, `MAX_COLUMNS` counts. A turn so costs one addition, however many kinds apply. */
type Tally = Record<"applicable" | "flagged", Uint32Array>;

/** All the sets that are to be counted must have been numbered. */
function emptyTally(): Tally {
  const size = NUMBERED_SETS.length * MAX_COLUMNS;
  return { applicable: new Uint32Array(size), flagged: new Uint32Array(size) };
}

function add(counts: Uint32Array, set: number, column: number): void {
  const at = set * MAX_COLUMNS + column;
  counts[at] = (counts[at] ?? 0) + 1;
}

/** By column, over the sets that hold a kind, or over all. */
function totalsIn(counts: Uint32Array, kind?: string): number[] {
  const sets = range(counts.length / MAX_COLUMNS).filter((set) => !kind || NUMBERED_SETS[set]?.includes(kind));
  return range(MAX_COLUMNS).map((column) => sum(sets, (set) => counts[set * MAX_COLUMNS + column]));
}

/** Each place falls in the axis's column for it, unless `columns` gives one for each row. A row at -1 is left out. */
function tallyPlaces(rows: TableRow[], { unit, columnAt }: Axis, columns?: Int8Array): Tally {
  const stretches: { from: number; turns: Pairs; found: Pairs }[] = [];
  for (let from = 0, last: RowBlock | undefined; from < rows.length; from++) {
    const { block } = rows[from] as TableRow;
    if (block === last) continue;
    stretches.push({ from, turns: turnIndexOf(block).turns, found: turnIndexOf(block).flagged(unit) });
    last = block;
  }
  const { applicable, flagged } = emptyTally();
  const isByStep = unit === "steps";
  stretches.forEach(({ from, turns: { starts, values }, found }, stretch) => {
    for (let next = from, to = stretches[stretch + 1]?.from ?? rows.length; next < to; next++) {
      const { at, turnCount } = rows[next] as TableRow;
      const own = columns?.[next] ?? 0;
      if (own < 0) continue;
      for (let pair = starts[at] ?? 0, end = starts[at + 1] ?? 0, place = 0; pair < end; pair += 2) {
        for (let left = isByStep ? (values[pair + 1] ?? 0) : 1; left > 0; left--)
          add(applicable, values[pair] ?? 0, columns ? own : columnAt(++place, turnCount));
      }
      for (let pair = found.starts[at] ?? 0, end = found.starts[at + 1] ?? 0; pair < end; pair += 2)
        add(flagged, found.values[pair] ?? 0, columns ? own : columnAt(found.values[pair + 1] ?? 0, turnCount));
    }
  });
  return { applicable, flagged };
}

function tallyConversations(rows: TableRow[], columns: Int8Array): Tally {
  const checked = rows.map(({ kindsChecked }) => setNumber(kindsChecked));
  const found = rows.map(({ kindsFound }) => setNumber(kindsFound));
  const tally = emptyTally();
  columns.forEach((column, at) => {
    if (column < 0) return;
    add(tally.applicable, checked[at] ?? 0, column);
    add(tally.flagged, found[at] ?? 0, column);
  });
  return tally;
}

type Tallied = Omit<Heatmap, "axis" | "kinds"> & { tally: Tally };

function alongAxis(rows: TableRow[], axis: Axis): Tallied {
  const tally = tallyPlaces(rows, axis);
  const width = 1 + Math.max(...Object.values(tally).map((counts) => totalsIn(counts).findLastIndex(Boolean)));
  return { label: axis.label, unit: axis.unit, columns: axis.columns.slice(0, width), omitted: 0, tally };
}

function byField(rows: TableRow[], name: string, perConversation: boolean): Tallied {
  const found = new Map<string, { value: string; size: number; column: number }>();
  const read = reader(name);
  const entries = rows.map((row) => {
    const value = read(row);
    const entry = found.get(value) ?? { value, size: 0, column: -1 };
    if (entry.size++ === 0) found.set(value, entry);
    return entry;
  });
  const drawn = [...found.values()]
    .sort((a, b) => descending(a.size, b.size) || byName(a.value, b.value))
    .slice(0, MAX_COLUMNS)
    .sort((a, b) => byName(a.value, b.value));
  for (const [column, entry] of drawn.entries()) entry.column = column;
  const columns = drawn.map(({ value }) => value);
  const own = new Int8Array(rows.length);
  for (let at = 0; at < own.length; at++) own[at] = entries[at]?.column ?? -1;
  const tally = perConversation ? tallyConversations(rows, own) : tallyPlaces(rows, BY_TURN, own);
  const unit = perConversation ? "conversations" : "turns";
  return { label: fieldNamed(name)?.label ?? name, unit, columns, omitted: found.size - columns.length, tally };
}
