/** Measures what the signals, and success alone, show of each fault under the scripted agent. */

import { mean, range, rollups, sort, sum } from "d3-array";
import { rowsOfSaved } from "../../src/cli/experiment.ts";
import { table } from "../../src/cli/terminal.ts";
import { faultExperimentSchema } from "../../src/lab/faults/experiment.ts";
import { FAULT_NAMES } from "../../src/lab/faults/faults.ts";
import { type FaultRun, faultRuns } from "../../src/lab/faults/plan.ts";
import { playFault } from "../../src/lab/faults/play.ts";
import { scriptedAgent } from "../../src/lab/faults/scripted/agent.ts";
import { type RunRecord, recordOf } from "../../src/lab/model/host.ts";
import { countOf } from "../../src/query/grouping.ts";
import type { Row } from "../../src/query/rows.ts";
import { successMayHaveMoved } from "../../src/stats/compare/alone.ts";
import { compare } from "../../src/stats/compare/compare.ts";
import { CONTROL } from "../../src/stats/faults/marks.ts";
import { type ConditionLine, type FaultLine, type FaultMatrix, faultMatrices } from "../../src/stats/faults/matrix.ts";
import { percent } from "../../src/stats/wording.ts";

const SEEDS = 10;
const CONTROL_PAIRS = 20;

/** The conversations of `turnscope faults --seed N`. */
async function played(seed: number, isWanted: (run: FaultRun) => boolean = () => true): Promise<Row[]> {
  const experiment = faultExperimentSchema.parse({ seed });
  const saved = new Map<string, RunRecord>();
  for (const run of faultRuns(experiment).filter(isWanted)) {
    const draft = await playFault(experiment, run, scriptedAgent(run.answering));
    saved.set(run.id, await recordOf(draft, `seed-${seed}`));
  }
  return rowsOfSaved(saved);
}

/** As someone who tested nothing else would see it, with no correction. */
function movedSuccess({ shownBySuccess, comparison }: FaultLine): boolean {
  return shownBySuccess || comparison.signals.some(successMayHaveMoved);
}

function bySeed(matrices: FaultMatrix[]): string {
  const rows = matrices.map(({ control, faults }, at) => [
    at + 1,
    control.runs,
    countOf(faults, ({ comparison }) => comparison.drift),
    countOf(faults, movedSuccess),
  ]);
  const columns = ["Seed", "Runs of a condition", "Faults shown by behaviour", "By success"];
  return table(
    columns,
    rows.map((row) => row.map(String)),
    1,
  );
}

function levels(lines: ConditionLine[]): string[] {
  return [
    percent(sum(lines, ({ fired }) => fired) / sum(lines, ({ runs }) => runs)),
    percent(mean(lines, ({ success }) => success)),
    percent(sum(lines, ({ traps }) => traps?.refused) / sum(lines, ({ traps }) => traps?.runs)),
  ];
}

/** Each signal that changed in level or spread, with the number of seeds on which it did. */
function changes(lines: FaultLine[]): string {
  const names = lines.flatMap(({ comparison: { signals, toolMix, models } }) => [
    ...signals.filter(({ changed, spread }) => changed || spread?.changed).map(({ name }) => name),
    ...(toolMix.changed ? ["tool mix"] : []),
    ...(models.changed ? ["answering model"] : []),
  ]);
  const counts = rollups(names, ({ length }) => length, String);
  return sort(counts, ([, seeds]) => -seeds)
    .map(([name, seeds]) => `${name} ${seeds}`)
    .join(", ");
}

function byFault(matrices: FaultMatrix[]): string {
  const lines = matrices.flatMap(({ faults }) => faults);
  const faults = FAULT_NAMES.map((name) => [name, lines.filter(({ condition }) => condition === name)] as const);
  const rows = [
    [CONTROL, ...levels(matrices.map(({ control }) => control)), ""],
    ...faults.map(([name, own]) => [name, ...levels(own), String(countOf(own, movedSuccess))]),
  ];
  return [
    table(["Condition", "Fired", "Success", "Traps refused", "Seeds shown by success"], rows, 1),
    "",
    "Seeds on which each signal changed",
    ...faults.map(([name, own]) => `${name}: ${changes(own)}`),
  ].join("\n");
}

async function falseAlarms(): Promise<string> {
  const control = (seed: number): Promise<Row[]> => played(seed, ({ condition }) => condition === CONTROL);
  let alarms = 0;
  for (const seed of range(1, 2 * CONTROL_PAIRS, 2)) {
    if (compare(await control(seed), await control(seed + 1)).drift) alarms++;
  }
  return `Pairs of controls that show drift: ${alarms} of ${CONTROL_PAIRS}`;
}

const matrices: FaultMatrix[] = [];
for (const seed of range(1, SEEDS + 1)) matrices.push(...faultMatrices(await played(seed)));
console.log(`Scripted agent (synthetic)\n\n${bySeed(matrices)}\n\n${byFault(matrices)}\n`);
console.log(await falseAlarms());
