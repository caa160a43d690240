import { sort } from "d3-array";
import { counted, listed } from "../wording.ts";
import { isUnsettled, successMayHaveMoved } from "./alone.ts";
import type { Comparison, SignalChange } from "./result.ts";
import { signalNamed } from "./signals.ts";
import { ends, movement, namesOn, went } from "./wording.ts";

export type Figures = Omit<Comparison, "verdict" | "notes">;

const MOST_CLAUSES = 3;

function subject(name: string): string {
  return signalNamed(name).label.toLowerCase();
}

/** Costs come first, then the order of the table. A spread is worth saying only where the level held. */
function behaviourClauses({ signals, toolMix }: Figures): string[] {
  const behaviour = signals.filter(({ name }) => name !== "success");
  const moved = sort(
    behaviour.filter(({ changed }) => changed),
    ({ worse }) => !worse,
  );
  const clauses = moved.map((signal) => `${subject(signal.name)} ${movement(signal)}`);
  for (const { name, changed, spread } of behaviour) {
    if (changed || !spread?.changed) continue;
    clauses.push(`${subject(name)} became ${spread.candidate > spread.baseline ? "more" : "less"} variable`);
  }
  if (toolMix.changed) clauses.push("the mix of tools changed");
  const rest = clauses.length - MOST_CLAUSES;
  return rest > 1 ? [...clauses.slice(0, MOST_CLAUSES), `${rest} more signals changed`] : clauses;
}

function opening(success: SignalChange | undefined): string {
  if (success?.changed) return `Success ${movement(success)}`;
  if (success && successMayHaveMoved(success))
    return `Success may have ${success.direction === "rose" ? "risen" : "fallen"}, ${ends(success)}`;
  if (success && isUnsettled(success)) return `Success ${went(success)}, which may be chance`;
  if (success?.state === "steady") return "Success did not change detectably";
  return success?.state === "too few"
    ? "There are too few scored runs to judge success"
    : "Success is not recorded on both sides";
}

function tooFewSentence({ paired, cohorts, sharedInstructions, tasks }: Figures): string {
  const { baseline, candidate } = cohorts;
  const reason = paired
    ? `the cohorts share ${counted(sharedInstructions, "instruction")}, and it takes 10`
    : `the cohorts have ${counted(baseline.instructions, "instruction")} and ${candidate.instructions}, and it takes about 7 each`;
  const names = [...new Set(tasks.flatMap(({ moves }) => moves.map(({ name }) => subject(name))))];
  const within =
    names.length > 0 ? ` The repeats of ${counted(tasks.length, "instruction")} do differ, in ${listed(names)}.` : "";
  return `Too few runs to tell: ${reason}.${within}`;
}

export function mainSentence(figures: Figures): string {
  if (figures.tooFew) return tooFewSentence(figures);
  const success = figures.signals.find(({ name }) => name === "success");
  const isNear = success !== undefined && isUnsettled(success);
  const clauses = behaviourClauses(figures);
  if (clauses.length > 0) return `${opening(success)}${figures.masked && !isNear ? ", but" : ";"} ${listed(clauses)}.`;
  if (success?.state === "steady" && !isNear) return "Neither success nor behaviour changed detectably.";
  return `${opening(success)}; behaviour did not change detectably.`;
}

export function verdictOf(figures: Figures): string {
  const { changed, shares } = figures.models;
  const swap = ` The answering model changed from ${namesOn(shares, "baseline")} to ${namesOn(shares, "candidate")}.`;
  return mainSentence(figures) + (changed ? swap : "");
}
