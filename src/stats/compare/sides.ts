import { sum } from "d3-array";
import { countOf, pooled } from "../../query/grouping.ts";
import type { Row } from "../../query/rows.ts";
import { bothSides, type Design } from "./design.ts";
import type { Cohort, Sides } from "./result.ts";

/** What each side brought to a comparison. */
export function cohortsOf(rows: Sides<Row[]>, design: Design): Sides<Cohort> {
  const compared = bothSides(design, pooled);
  const { condition } = design.matching;
  const held = bothSides(rows, (side) => new Map(side.map((row) => [row.condition, condition?.(row)])));
  const unmatchedOf = (side: keyof typeof rows): string[] => {
    const others = new Set(held[side === "baseline" ? "candidate" : "baseline"].values());
    return [...held[side]].flatMap(([name, matched]) => (others.has(matched) ? [] : (name ?? []))).sort();
  };
  const cohortOf = (side: keyof typeof rows): Cohort => ({
    conversations: rows[side].length,
    instructions: design.instructions[side],
    compared: compared[side].length,
    unscored: countOf(compared[side], ({ row }) => row.score === null),
    unmatched: unmatchedOf(side),
    synthetic: sum(rows[side], ({ synthetic }) => Number(synthetic)),
  });
  return { baseline: cohortOf("baseline"), candidate: cohortOf("candidate") };
}
