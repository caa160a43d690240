import { ascending, greatest, mean } from "d3-array";
import { shownValue } from "../../query/fields.ts";
import { groupBy } from "../../query/grouping.ts";
import type { TableRow } from "../../query/table/table-row.ts";
import { FAMILIES } from "../../transcript/family.ts";
import type { Estimate } from "../intervals.ts";
import { hadMishap } from "../mishaps.ts";
import { interval, percent, points } from "../wording.ts";
import { type Arm, armsOf, isBaseline, isPlainSharded, partnerOf } from "./arms.ts";
import { chanceOfLead, meanDifference } from "./differences.ts";

/** What a sharded experiment found for one model. */
export interface ShardedResult {
  model: string;
  synthetic: boolean;
  conditions: { condition: string; conversations: number; accuracy: Estimate }[];
  sentence: string;
}

/** Above this share of runs lost to a limit or a filter, the rest are no fair sample. */
const MOST_LOST = 0.1;

export function shardedResults(rows: TableRow[]): ShardedResult[] {
  return [...groupBy(armsOf(rows), (arm) => arm.model)].map(([name, arms]) => {
    const model = shownValue(name);
    const isFair = ({ condition, rows: scored }: Arm): boolean => {
      const lost = rows.filter((row) => row.model === name && row.cohort === condition && hadMishap(row)).length;
      return lost <= MOST_LOST * (lost + scored.length);
    };
    const synthetic = arms[0].rows[0].synthetic;
    const conditions = [...arms]
      .sort((a, b) => ascending(FAMILIES.indexOf(a.family), FAMILIES.indexOf(b.family)))
      .map(({ condition, rows: scored, results }) => ({
        condition,
        conversations: scored.length,
        accuracy: meanDifference(results.all().map(({ score }) => score)),
      }));
    return {
      model,
      synthetic,
      conditions,
      sentence: `${model}${synthetic ? " (a script)" : ""} ${findingOf(arms, isFair)}.`,
    };
  });
}

/** One arm less another, on the instructions that both ran. It is clear where every remedy tried could not give it by chance. */
function leadOf(arm: Arm, other: Arm, tried = 1): { lead: Estimate; isClear: boolean; own: number; others: number } {
  const pairs = arm.results.paired(other.results, (own, partner) => ({ own: own.score, other: partner.score }));
  const differences = pairs.map((pair) => pair.own - pair.other);
  const lead = meanDifference(differences);
  const isClear = (lead.low ?? 0) > 0 && chanceOfLead(differences) <= 0.025 / tried;
  return { lead, isClear, own: mean(pairs, (pair) => pair.own) ?? 0, others: mean(pairs, (pair) => pair.other) ?? 0 };
}

function inPoints(lead: Estimate): string {
  return `${points(lead.value)} points${lead.low === null ? "" : `, ${interval(lead, points)}`}`;
}

function findingOf(arms: Arm[], isFair: (arm: Arm) => boolean): string {
  const sharded = greatest(arms.filter(isPlainSharded), (arm) => arm.temperatures.assistant ?? Infinity);
  const baseline = sharded && partnerOf(sharded, arms.filter(isBaseline));
  if (!sharded || !baseline) return "needs scored runs of both sharded and full or concat to show what shards cost it";
  const unfair = [sharded, baseline].find((arm) => !isFair(arm));
  if (unfair) return `cannot be judged, since too many of its ${unfair.condition} runs have no score`;
  const gap = leadOf(baseline, sharded);
  const scores = `scores ${percent(gap.own)} in one turn and ${percent(gap.others)} in shards`;
  if (!gap.isClear) return `${scores}, which shows no clear loss (${inPoints(leadOf(sharded, baseline).lead)})`;
  const loss = `${scores} (${inPoints(leadOf(sharded, baseline).lead)})`;
  const remedies = arms.filter(
    (arm) =>
      !isBaseline(arm) &&
      arm.family !== "sharded" &&
      isFair(arm) &&
      partnerOf(arm, arms.filter(isPlainSharded)) === sharded,
  );
  const gains = remedies.map((arm) => ({ name: arm.condition, ...leadOf(arm, sharded, remedies.length) }));
  const best = greatest(gains, ({ lead, isClear }) => lead.value + 2 * Number(isClear));
  if (!best) return loss;
  if (best.isClear) return `${loss}, and ${best.name} brings it back to ${percent(best.own)} (${inPoints(best.lead)})`;
  return (best.lead.low ?? 0) > 0
    ? `${loss}, and ${best.name} may help (${inPoints(best.lead)}), which would take more instructions to confirm`
    : `${loss}, and no remedy clearly helps (the best is ${best.name}: ${inPoints(best.lead)})`;
}
