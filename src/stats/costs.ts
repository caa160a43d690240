import { mean } from "d3-array";
import { allKinds, checkKinds, failureKinds, idsOf, kindNamed } from "../analysis/kinds/registry.ts";
import { comparableGroups, isComparable } from "../query/comparable.ts";
import type { Filter } from "../query/filter.ts";
import { countOf, groupBy, groupByRank, type Some } from "../query/grouping.ts";
import type { Scored } from "../query/rows.ts";
import type { TableRow } from "../query/table/table-row.ts";
import { type KindSet, NO_KINDS, union } from "../transcript/kind-set.ts";
import { type Estimate, FEWEST_INSTRUCTIONS, wilson } from "./intervals.ts";
import { type Parts, standardise, standardisedDifference } from "./standardise.ts";
import { count, counted, percent } from "./wording.ts";

export interface Share {
  flagged: number;
  applicable: number;
  /** Of the conversations where the kind applies. Null where it applies to none. */
  rate: Estimate | null;
}

export function kindShare(rows: TableRow[], kind: string): Share {
  const applicable = countOf(rows, (row) => row.kindsChecked.includes(kind));
  const flagged = countOf(rows, (row) => row.kindsFound.includes(kind));
  return { flagged, applicable, rate: applicable > 0 ? wilson(flagged, applicable) : null };
}

/** A kind's share is always of the conversations where it could occur. `all` counts the others too. */
export function describeShare(kind: string, { flagged, applicable }: Share, all: number): string {
  const among = `${counted(applicable, "conversation")}${applicable < all ? " where this could occur" : ""}`;
  return `In ${count(flagged)} of ${among} (${percent(flagged / applicable)}) the assistant ${kindNamed(kind).description}.`;
}

export interface Side {
  accuracy: number;
  conversations: number;
  pick: Filter;
}

export interface Cost {
  with: Side;
  without: Side;
  /** Accuracy with the kind less accuracy without it. An association, not a cause. */
  difference: Estimate;
}

export interface KindFigures {
  kind: string;
  share: Share;
  /** Null unless some group has scored runs both with and without the kind. */
  cost: Cost | null;
}

function kindsIn(rows: TableRow[], which: "kindsFound" | "kindsChecked"): KindSet {
  const sets = new Set<KindSet>();
  let last = NO_KINDS;
  for (const row of rows) {
    const own = which === "kindsFound" ? row.kindsFound : row.kindsChecked;
    if (own !== last && own !== NO_KINDS) sets.add(own);
    last = own;
  }
  return [...sets].reduce(union, NO_KINDS);
}

/** The kinds of failure that could have occurred in some conversation, and were found in none. */
export function kindsNotFound(rows: TableRow[]): string[] {
  const [checked, found] = [kindsIn(rows, "kindsChecked"), kindsIn(rows, "kindsFound")];
  return idsOf(failureKinds()).filter((kind) => checked.includes(kind) && !found.includes(kind));
}

export function describeNotFound(kinds: string[]): string {
  const titles = kinds.map((kind) => kindNamed(kind).title.toLowerCase());
  return titles.length > 0 ? `Checked for, and not found: ${titles.join(", ")}.` : "";
}

/** The four modes, each check that was run, and each other kind that was found. */
export function kindsToShow(rows: TableRow[]): string[] {
  const found = kindsIn(rows, "kindsFound");
  const run = checkKinds().length > 0 ? kindsIn(rows, "kindsChecked") : NO_KINDS;
  return idsOf(
    allKinds().filter(({ id, group }) => group === "modes" || (group === "checks" ? run : found).includes(id)),
  );
}

export function kindFigures(rows: TableRow[]): KindFigures[] {
  return kindsToShow(rows).map((kind) => ({ kind, share: kindShare(rows, kind), cost: costOf(rows, kind) }));
}

/**
 * Compares like with like: inside each model, task and condition, and then averages those differences with
 * Mantel-Haenszel weights. Pooling first would charge a kind with the difficulty of the tasks where it is common.
 * Only findings from text count, since the log's rules read the marks that the score comes from.
 */
function costOf(all: TableRow[], kind: string): Cost | null {
  const flagged = (row: TableRow): boolean => row.textFlagged.includes(kind);
  const groups = comparableGroups(all, kind);
  const groupIndex = new Map(groups.map((key, at) => [key, at]));
  const rows = all.filter((row) => isComparable(row, kind)).filter((row) => groupIndex.has(row.group));
  const instructions = groupByRank(rows, (row) => row.instructionRank).map((runs) =>
    partsOf(runs, (row) => 2 * (groupIndex.get(row.group) ?? 0) + Number(flagged(row))),
  );
  const sides = standardise(instructions, groups.length);
  const difference = standardisedDifference(instructions, groups.length);
  if (!sides || !difference) return null;
  const side = (name: "with" | "without"): Side => ({
    accuracy: sides[name],
    conversations: countOf(rows, (row) => flagged(row) === (name === "with")),
    pick: { [name]: [kind] },
  });
  // Resampling cannot show the doubt about a side that has next to nothing on it.
  const thin = [0, 1].some(
    (wanted) => countOf(instructions, ({ sides }) => sides.some((side) => side % 2 === wanted)) < FEWEST_INSTRUCTIONS,
  );
  return {
    with: side("with"),
    without: side("without"),
    difference: thin ? { ...difference, low: null, high: null } : difference,
  };
}

function partsOf(runs: Some<Scored<TableRow>>, sideOf: (row: TableRow) => number): Parts {
  if (runs.length === 1) return { sides: [sideOf(runs[0])], scores: [runs[0].score] };
  const bySide = groupBy(runs, sideOf);
  return {
    sides: [...bySide.keys()],
    scores: Array.from(bySide.values(), (own) => mean(own, (row) => row.score) ?? 0),
  };
}
