import { countOf } from "../../query/grouping.ts";
import { count, counted, interval, percent, points } from "../wording.ts";
import type { Outcome, Retest, Side, Tally } from "./retest.ts";

export const OUTCOME_NAMES: Record<Outcome, string> = {
  broken: "Broken",
  mended: "Mended",
  failed: "Fails",
  undecided: "No verdict",
  passed: "Passes",
};

const CHANCE = 0.05;

/** "2 of 3", over the tries that settled anything. */
export function describeSide({ tries }: Side): string {
  const settled = tries.filter(({ passed }) => passed !== null);
  return settled.length > 0 ? `${countOf(settled, ({ passed }) => passed)} of ${settled.length}` : "–";
}

/** The answer in one sentence, and then what qualifies it. */
export function describeRetest(retest: Retest): [lead: string, ...notes: string[]] {
  const { change, against, guards, heldBack, pairs } = retest;
  const open = countOf(pairs, ({ outcome }) => outcome === "undecided");
  const unsettled =
    open > 0
      ? [`Left out, with no verdict${change ? " on one side or both" : ""}: ${count(open)} of ${count(pairs.length)}.`]
      : [];
  if (!against) {
    const share = ({ passed, failed }: Tally, noun: string): string =>
      `${count(passed)} of ${counted(passed + failed, noun)}`;
    return [
      `The unchanged prompt passes ${share(retest, "test")}${guards.tests > 0 ? ` and ${share(guards, "guard")}` : ""}.`,
      ...unsettled,
    ];
  }
  const { mended, broken, controlFailed, controlPassed, mendedShare, gain, p } = against;
  const [mends, breaks] = change?.includes(" and ") ? ["mend", "break"] : ["mends", "breaks"];
  const [guarded, held] = [guards.against, heldBack.against];
  const lead =
    (controlFailed > 0
      ? `The new ${change} ${mends} ${count(mended)} of ${counted(controlFailed, "failing test")}`
      : `The control fails no test, so the new ${change} ${mends} none`) +
    (guarded && guards.tests > 0
      ? ` and ${breaks} ${count(guarded.broken)} of ${counted(guarded.controlPassed, "guard")}.`
      : ".");
  const notes = [
    mendedShare && `That is ${percent(mendedShare.value)} mended (95% interval ${interval(mendedShare)}).`,
    gain &&
      gain.low !== null &&
      `On the tests, averaged over tasks, the share of tries that pass moves by ${points(gain.value)} points (${interval(gain, points)})${(p ?? 1) < CHANCE || gain.value === 0 ? "" : ", which could be chance"}.`,
    held?.controlFailed &&
      `Of the failing tests that were held back, ${count(held.mended)} of ${count(held.controlFailed)} ${held.mended === 1 ? "is" : "are"} mended.`,
    controlPassed &&
      `The control already passes ${counted(controlPassed, "test")}, of which ${broken === 0 ? "none" : count(broken)} now ${broken > 1 ? "fail" : "fails"}.`,
    guarded?.controlFailed && `The control itself fails ${counted(guarded.controlFailed, "guard")}.`,
  ];
  return [lead, ...notes.filter((note) => typeof note === "string"), ...unsettled];
}
