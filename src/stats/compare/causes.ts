import { sort } from "d3-array";
import { countBy, pooled } from "../../query/grouping.ts";
import { isFailed } from "../../query/rows.ts";
import { UNEXPLAINED } from "../../transcript/cause.ts";
import { bothSides, type Design, sampleOf } from "./design.ts";
import { ALPHA, holm } from "./inference/holm.ts";
import { levelTest } from "./inference/level.ts";
import type { CauseChange } from "./result.ts";
import type { Run } from "./runs.ts";

const MOST_LISTED = 50;
const MOST_TESTED = 12;
/** A cause of fewer runs than this could not change significantly, so it takes no share of the correction. */
const FEWEST_RUNS = 6;

/** These tests are a family of their own. They explain a change in success, and never count for drift or the gate. */
export function movedCauses(design: Design): CauseChange[] {
  const titles = new Map([[UNEXPLAINED, "Unexplained"]]);
  const groupOf = ({ row }: Run): string | null => {
    if (row.score === null || row.waiting) return null;
    if (!isFailed(row)) return "";
    const { cause } = row;
    if (cause) titles.set(cause.group, cause.title);
    return cause?.group ?? UNEXPLAINED;
  };
  const sample = sampleOf(design, groupOf);
  if (titles.size === 1 || sample.baseline.length === 0 || sample.candidate.length === 0) return [];
  const counts = bothSides(sample, (units) => countBy(pooled(units), (id) => id));
  const shares = bothSides(sample, (units) => {
    const byGroup = new Map<string, number>();
    for (const runs of units)
      for (const id of runs) byGroup.set(id, (byGroup.get(id) ?? 0) + 1 / runs.length / units.length);
    return byGroup;
  });
  const all = [...titles].map(([id, title]) => ({
    id,
    title,
    ...bothSides(shares, (side) => Number((side.get(id) ?? 0).toFixed(9))),
    runs: bothSides(counts, (side) => side.get(id) ?? 0),
  }));
  const moved = sort(
    all.filter(({ runs }) => runs.baseline + runs.candidate > 0),
    ({ baseline, candidate }) => -Math.abs(candidate - baseline).toFixed(6),
    ({ id }) => id,
  );
  const able = moved.filter(({ runs }) => runs.baseline + runs.candidate >= FEWEST_RUNS);
  const tests = able.slice(0, MOST_TESTED).map(({ id }) => {
    const has = bothSides(sample, (units) => units.map((runs) => runs.map((own) => Number(own === id))));
    return levelTest({ paired: sample.paired, ...has }).p;
  });
  const ps = holm(tests, able.length);
  return moved.slice(0, MOST_LISTED).map((cause) => {
    const p = ps[able.indexOf(cause)] ?? null;
    return { ...cause, p, changed: p !== null && p <= ALPHA };
  });
}

/** In a word or two. Only a significant move is said to have grown or shrunk. */
export function causeResult({ baseline, candidate, changed }: CauseChange): string {
  if (changed) return candidate > baseline ? "grew" : "shrank";
  // Shares are shown to a tenth of a point, and two that read alike are not said to differ.
  if (Math.round(1000 * baseline) === Math.round(1000 * candidate)) return "same";
  return `${candidate > baseline ? "more" : "fewer"}, may be chance`;
}
