import { allKinds, checkKinds, failureKinds, idsOf, kindNamed } from "../analysis/kinds/registry.ts";
import { type Compared, comparableGroups, isComparable } from "../query/comparable.ts";
import type { Filter } from "../query/filter.ts";
import { countOf, sortedBy } from "../query/grouping.ts";
import { isScored } from "../query/rows.ts";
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

/** What a cost reads of a scored run. Each kind reads them all, and a row would look them up each time. */
type Run = Compared & { score: number; instructionRank: number };

export function kindFigures(rows: TableRow[]): KindFigures[] {
  const runs = sortedBy(rows.filter(isScored), (row) => row.instructionRank).map(
    ({ score, group, textApplies, textFlagged, instructionRank }) => ({
      score,
      group,
      textApplies,
      textFlagged,
      instructionRank,
    }),
  );
  return kindsToShow(rows).map((kind) => ({ kind, share: kindShare(rows, kind), cost: costOf(runs, kind) }));
}

/**
 * Compares like with like: inside each model, task and condition, and then averages those differences with
 * Mantel-Haenszel weights. Pooling first would charge a kind with the difficulty of the tasks where it is common.
 * Only findings from text count, since the log's rules read the marks that the score comes from. The runs of
 * an instruction stand together.
 */
function costOf(runs: Run[], kind: string): Cost | null {
  const groups = comparableGroups(runs, kind);
  const groupIndex = new Map(groups.map((key, at) => [key, at]));
  const instructions: Parts[] = [];
  const conversations = { with: 0, without: 0 };
  const totals = new Float64Array(2 * groups.length);
  const counts = new Uint32Array(2 * groups.length);
  let ran: number[] = [];
  runs.forEach((run, at) => {
    const group = isComparable(run, kind) ? groupIndex.get(run.group) : undefined;
    if (group !== undefined) {
      const isFlagged = run.textFlagged.includes(kind);
      const side = 2 * group + Number(isFlagged);
      conversations[isFlagged ? "with" : "without"]++;
      if (counts[side] === 0) ran.push(side);
      counts[side] = (counts[side] ?? 0) + 1;
      totals[side] = (totals[side] ?? 0) + run.score;
    }
    if (ran.length === 0 || runs[at + 1]?.instructionRank === run.instructionRank) return;
    instructions.push({ sides: ran, scores: ran.map((side) => (totals[side] ?? 0) / (counts[side] ?? 1)) });
    for (const side of ran) totals[side] = counts[side] = 0;
    ran = [];
  });
  const sides = standardise(instructions, groups.length);
  const difference = standardisedDifference(instructions, groups.length);
  if (!sides || !difference) return null;
  const side = (name: "with" | "without"): Side => ({
    accuracy: sides[name],
    conversations: conversations[name],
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
