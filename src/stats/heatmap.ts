import { descending, max, range, sum } from "d3-array";
import { AXES, type Axis, BY_TURN } from "../query/axes.ts";
import { cellValue } from "../query/clauses.ts";
import { byName, fieldNamed, reader } from "../query/fields.ts";
import type { Filter } from "../query/filter.ts";
import { countOf } from "../query/grouping.ts";
import { type TableRow, turnIndexOf } from "../query/table/table-row.ts";
import { NUMBERED_SETS, setNumber } from "../query/table/turn-index.ts";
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
  const stepsOfFirst = ({ block, at }: TableRow): number => {
    const { starts, values } = turnIndexOf(block).turns;
    return values[(starts[at] ?? 0) + 1] ?? 0;
  };
  return 2 * countOf(rows, (row) => row.turnCount === 1 && stepsOfFirst(row) > 1) > rows.length ? "step" : "turn";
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
    const [found, checked] = [totalsFor(tally.flagged, kind), totalsFor(tally.applicable, kind)];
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

/** Counts by the number of a set of kinds, and then by column. */
type SetCounts = (Uint32Array | undefined)[];

function add(counts: SetCounts, set: number, column: number): void {
  counts[set] ??= new Uint32Array(MAX_COLUMNS);
  const own = counts[set];
  own[column] = (own[column] ?? 0) + 1;
}

/** The counts by column of the sets that hold a kind. */
function totalsFor(counts: SetCounts, kind: string): number[] {
  const sets = counts.filter((_, set) => NUMBERED_SETS[set]?.includes(kind));
  return range(MAX_COLUMNS).map((column) => sum(sets, (own) => own?.[column]));
}

/** Counts whole sets of kinds by column, so that a turn costs one addition however many kinds apply to it. */
class Tally {
  readonly applicable: SetCounts = [];
  readonly flagged: SetCounts = [];

  /** Each place falls in the axis's column for it, unless a column is given for the whole row. */
  addPlaces({ block, at, turnCount }: TableRow, { unit, columnAt }: Axis, column = -1): void {
    const index = turnIndexOf(block);
    const { starts, values } = index.turns;
    const isByStep = unit === "steps";
    for (let pair = starts[at] ?? 0, end = starts[at + 1] ?? 0, place = 0; pair < end; pair += 2) {
      for (let left = isByStep ? (values[pair + 1] ?? 0) : 1; left > 0; left--)
        add(this.applicable, values[pair] ?? 0, column < 0 ? columnAt(++place, turnCount) : column);
    }
    const found = index.flagged(unit);
    for (let pair = found.starts[at] ?? 0, end = found.starts[at + 1] ?? 0; pair < end; pair += 2)
      add(
        this.flagged,
        found.values[pair] ?? 0,
        column < 0 ? columnAt(found.values[pair + 1] ?? 0, turnCount) : column,
      );
  }

  addConversation({ kindsChecked, kindsFound }: TableRow, column: number): void {
    add(this.applicable, setNumber(kindsChecked), column);
    add(this.flagged, setNumber(kindsFound), column);
  }

  /** One more than the last column that was counted in. */
  get width(): number {
    return max([...this.applicable, ...this.flagged], (own) => own && own.findLastIndex(Boolean) + 1) ?? 0;
  }
}

type Tallied = Omit<Heatmap, "axis" | "kinds"> & { tally: Tally };

function alongAxis(rows: TableRow[], axis: Axis): Tallied {
  const tally = new Tally();
  for (const row of rows) tally.addPlaces(row, axis);
  return { label: axis.label, unit: axis.unit, columns: axis.columns.slice(0, tally.width), omitted: 0, tally };
}

function byField(rows: TableRow[], name: string, perConversation: boolean): Tallied {
  const found = new Map<string, { value: string; size: number; column?: number }>();
  const read = reader(name);
  const entries = rows.map((row) => {
    const value = read(row);
    const entry = found.get(value) ?? { value, size: 0, column: undefined };
    if (entry.size++ === 0) found.set(value, entry);
    return entry;
  });
  const drawn = [...found.values()]
    .sort((a, b) => descending(a.size, b.size) || byName(a.value, b.value))
    .slice(0, MAX_COLUMNS)
    .sort((a, b) => byName(a.value, b.value));
  for (const [column, entry] of drawn.entries()) entry.column = column;
  const columns = drawn.map(({ value }) => value);
  const tally = new Tally();
  rows.forEach((row, at) => {
    const column = entries[at]?.column;
    if (column === undefined) return;
    if (perConversation) tally.addConversation(row, column);
    else tally.addPlaces(row, BY_TURN, column);
  });
  const unit = perConversation ? "conversations" : "turns";
  return { label: fieldNamed(name)?.label ?? name, unit, columns, omitted: found.size - columns.length, tally };
}
