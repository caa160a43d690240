import { ascending, extent, greatest } from "d3-array";
import { byConsistency } from "../../query/consistency.ts";
import { MISSING } from "../../query/fields.ts";
import { SCORED } from "../../query/filter.ts";
import { countBy, groupBy } from "../../query/grouping.ts";
import { isScored } from "../../query/rows.ts";
import type { TableRow } from "../../query/table/table-row.ts";
import { isSingleTurn } from "../../transcript/family.ts";
import { spreads } from "../consistency.ts";
import { FEWEST_INSTRUCTIONS } from "../intervals.ts";
import { estimate, scoresOf } from "../reliability.ts";
import type { Retained } from "../retained.ts";
import { count, counted, interval, percent } from "../wording.ts";

import { ENOUGH, type Headline } from "./headline.ts";

export function loss(comparisons: Retained[]): Headline | null {
  const all = comparisons.flatMap((one) =>
    one.retained && !isSingleTurn(one.family) ? { ...one, retained: one.retained } : [],
  );
  const solid = all.filter(({ instructions }) => instructions >= ENOUGH);
  // Plain sharded runs show the loss itself. Any other condition also shows whatever it does to the history.
  const plain = solid.filter(({ family }) => family === "sharded");
  // A model's variants, such as other temperatures, would give it several chances at being the worst.
  const usual = plain.filter(
    (one) =>
      one.condition === "sharded" ||
      !plain.some(({ model, condition }) => model === one.model && condition === "sharded"),
  );
  const compared = [usual, solid, all].find((some) => some.length > 0) ?? [];
  compared.sort((a, b) => ascending(a.retained.value, b.retained.value));
  const [worst] = compared;
  const best = compared.at(-1);
  if (!worst || !best) return null;
  const { retained, condition, baseline, instructions, pick } = worst;
  const model = worst.model ?? "The model";
  const setting =
    worst.family === "sharded"
      ? "when the request arrives over several turns"
      : `in the multi-turn condition ${condition}`;
  const clear = retained.high !== null && retained.high < 1;
  const others =
    best === worst
      ? ""
      : percent(best.retained.value) === percent(retained.value)
        ? ` Each of ${compared.length} multi-turn comparisons comes to that figure.`
        : ` It is the lowest of ${compared.length} multi-turn comparisons; the highest keeps ${percent(best.retained.value)}.`;
  return {
    topic: clear ? "loss" : "accuracy",
    claim: clear
      ? `${model} loses ${percent(1 - retained.value)} of its accuracy ${setting}.`
      : `${model} keeps ${percent(retained.value)} of its single-turn accuracy ${setting}, which is no clear loss.`,
    detail: `Under ${condition} it keeps ${percent(retained.value)} of what it scores under ${baseline}, where the request comes all at once (95% interval: ${interval(retained)}; ${counted(instructions, "instruction")}).${others}`,
    pick,
  };
}

/** Without a baseline there is no loss to tell, only accuracy, and conditions stay apart. */
export function accuracy(rows: TableRow[]): Headline | null {
  const all = [...groupBy(rows.filter(isScored), (row) => row.setup.modelCohort).values()]
    .flatMap((own) => {
      const figure = estimate(scoresOf(own));
      return figure ? { figure, size: own.length, model: own[0].model, cohort: own[0].cohort } : [];
    })
    .sort((a, b) => ascending(a.figure.value, b.figure.value));
  const large = all.filter(({ size }) => size >= ENOUGH);
  const cohorts = large.length > 0 ? large : all;
  const small = all.length - cohorts.length;
  const [worst] = cohorts;
  const best = cohorts.at(-1);
  if (!worst || !best) return null;
  const name = ({ model, cohort }: typeof worst): string => (model ? `${model} under ${cohort}` : cohort);
  const basis = `95% interval: ${interval(worst.figure)}; ${counted(worst.size, "scored conversation")}`;
  const omitted = small > 0 ? ` Left out for having fewer than ${ENOUGH} scores: ${counted(small, "set-up")}.` : "";
  const [least, most] = [percent(worst.figure.value), percent(best.figure.value)];
  const across = `${cohorts.length} set-ups`;
  return {
    topic: "accuracy",
    claim:
      least === most
        ? `Accuracy is ${least}${best === worst ? "" : ` in each of ${across}`}.`
        : `Accuracy runs from ${least} to ${most} across ${across}.`,
    detail:
      best === worst
        ? `${small > 0 ? `That is ${name(worst)}. ` : ""}${basis}.${omitted}`
        : least === most
          ? `One is ${name(worst)} (${basis}).${omitted}`
          : `The highest is ${name(best)}. The lowest is ${name(worst)} (${basis}).${omitted}`,
    pick: { model: [worst.model ?? MISSING], condition: [worst.cohort], ...SCORED },
  };
}

/** Percentiles of scores that are only 0 and 1 say little, so the tasks are counted. */
function flakiness(rows: TableRow[]): Headline | null {
  const tasks = byConsistency(rows);
  if (tasks.length < FEWEST_INSTRUCTIONS) return null;
  const sizes = countBy(tasks, ({ consistency }) => consistency);
  const parts = TALLIES.flatMap(([consistency, one, many]) => {
    const size = sizes.get(consistency);
    return size ? { size, verb: size === 1 ? one : many, pick: { consistency: [consistency] } } : [];
  }).map(({ size, verb, pick }, at) => ({ text: `${at === 0 ? counted(size, "task") : count(size)} ${verb}`, pick }));
  const [fewest, most] = extent(tasks, ({ runs }) => runs.length);
  const setups = new Set(tasks.map(({ runs }) => runs[0].setup.modelCohort)).size;
  return {
    topic: "spread",
    claim: `${parts.map(({ text }) => text).join(", ")}.`,
    detail: `Each was run ${fewest === most ? most : `${fewest} to ${most}`} times, and a flaky one both passed and failed.${setups > 1 ? ` A task counts once for each of the ${count(setups)} set-ups that ran it.` : ""}`,
    pick: { repeated: ["yes"] },
    parts,
  };
}

const TALLIES = [
  ["always_fail", "always fails", "always fail"],
  ["flaky", "is flaky", "are flaky"],
  ["always_pass", "always passes", "always pass"],
] as const;

export function isPassOrFail(rows: TableRow[]): boolean {
  return rows.every(({ score }) => score === null || score === 0 || score === 1);
}

export function leastReliable(rows: TableRow[]): Headline | null {
  if (isPassOrFail(rows)) return flakiness(rows);
  const { bars } = spreads(rows, false);
  const worst = greatest(
    bars.filter((bar) => bar.conversations >= ENOUGH && bar.instructions >= FEWEST_INSTRUCTIONS),
    (bar) => bar.unreliability,
  );
  if (!worst || worst.unreliability < 0.1) return null;
  return {
    topic: "spread",
    claim: `The same request can go well or badly: a good and a bad run are ${bars.length > 1 ? "up to " : ""}${Math.round(100 * worst.unreliability)} points apart.`,
    detail: `${bars.length > 1 ? "The widest spread is" : "In"} ${worst.name}: a good run scores ${percent(worst.aptitude)} and a bad one ${percent(worst.floor)}, over ${counted(worst.instructions, "instruction")} run more than once.`,
    pick: worst.pick,
  };
}
