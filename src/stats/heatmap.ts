import { descending, sum } from "d3-array";
import { AXES, type Axis, BY_TURN, eachFlagged, eachPlace } from "../query/axes.ts";
import { cellValue } from "../query/clauses.ts";
import { byName, fieldNamed, reader } from "../query/fields.ts";
import type { Filter } from "../query/filter.ts";
import { countOf } from "../query/grouping.ts";
import type { TableRow } from "../query/table/table-row.ts";
import type { KindSet } from "../transcript/kind-set.ts";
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
  return 2 * countOf(rows, (row) => row.turnCount === 1 && (row.steps[0] ?? 0) > 1) > rows.length ? "step" : "turn";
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
  const kinds = kindsToShow(rows).map((kind) => ({
    kind,
    cells: axis.columns.map((column, at) => {
      const { flagged, applicable } = tally.of(at, kind);
      const rate = applicable > 0 ? wilson(flagged, applicable) : null;
      const uncertain = applicable < UNCERTAIN_BELOW;
      return { column, flagged, applicable, rate, uncertain, pick: pickOf(kind, column, flagged > 0) };
    }),
  }));
  return { axis: name, ...axis, kinds };
}

/** A row with no finding would only be zeros, so it is not drawn. */
export function withFindings(map: Heatmap): Heatmap {
  return { ...map, kinds: map.kinds.filter(({ cells }) => cells.some(({ flagged }) => flagged > 0)) };
}

/** Counts whole sets of kinds by column, so that a turn costs one addition however many kinds apply to it. */
class Tally {
  /** One more than the last column that was counted in. */
  width = 0;
  private readonly applicable = new Map<KindSet, number[]>();
  private readonly flagged = new Map<string, number[]>();

  readonly addApplies = (column: number, kinds: KindSet): void => this.add(this.applicable, kinds, column);
  readonly addFlagged = (column: number, kind: string): void => this.add(this.flagged, kind, column);

  private add<Key>(counts: Map<Key, number[]>, key: Key, column: number): void {
    const own = counts.get(key) ?? counts.set(key, new Array(MAX_COLUMNS).fill(0)).get(key) ?? [];
    own[column] = (own[column] ?? 0) + 1;
    if (column >= this.width) this.width = column + 1;
  }

  of(column: number, kind: string): Pick<Cell, "flagged" | "applicable"> {
    const applicable = sum(this.applicable, ([kinds, counts]) => (kinds.includes(kind) ? counts[column] : 0));
    return { flagged: this.flagged.get(kind)?.[column] ?? 0, applicable };
  }
}

type Tallied = Omit<Heatmap, "axis" | "kinds"> & { tally: Tally };

function alongAxis(rows: TableRow[], axis: Axis): Tallied {
  const tally = new Tally();
  for (const row of rows) {
    eachPlace(row, axis, tally.addApplies);
    if (row.kindsFound.length > 0) eachFlagged(row, axis, tally.addFlagged);
  }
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
    for (const kinds of perConversation ? [row.kindsChecked] : row.applies) tally.addApplies(column, kinds);
    if (perConversation) for (const kind of row.kindsFound) tally.addFlagged(column, kind);
    else if (row.kindsFound.length > 0) eachFlagged(row, BY_TURN, (_, kind) => tally.addFlagged(column, kind));
  });
  const unit = perConversation ? "conversations" : "turns";
  return { label: fieldNamed(name)?.label ?? name, unit, columns, omitted: found.size - columns.length, tally };
}
