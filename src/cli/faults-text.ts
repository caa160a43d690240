import type { Mix, SignalChange } from "../stats/compare/result.ts";
import { allSignals } from "../stats/compare/signals.ts";
import { amount } from "../stats/compare/wording.ts";
import { answerOf, type ConditionLine, type FaultLine, type FaultMatrix } from "../stats/faults/matrix.ts";
import { count, percent } from "../stats/wording.ts";
import { printable, table } from "./terminal.ts";

const LEGEND =
  "Means for a conversation. * differs from the control, and ~ differs in spread alone (paired by task, corrected p < 0.05).";

export function matrixText(matrix: FaultMatrix): string {
  const { model, synthetic, faults, verdict } = matrix;
  const agent = synthetic ? `The scripted agent ${model}. Synthetic: it says nothing about real models.` : `${model}:`;
  const canTell = faults.some(({ comparison }) => !comparison.tooFew);
  const sections = [`${printable(agent)}\n${verdict}`, conditionTable(matrix)];
  return [...sections, ...(canTell ? [signalTable(matrix), LEGEND] : [])].join("\n\n");
}

function conditionTable({ control, faults }: FaultMatrix): string {
  const cells = ({ runs, fired, success, traps }: ConditionLine): string[] => [
    `${count(fired)} of ${count(runs)}`,
    percent(success),
    traps ? `${count(traps.refused)} of ${count(traps.runs)} (${percent(traps.rate.value)})` : "–",
  ];
  const rows = faults.map((fault) => {
    const answers = [answerOf(fault, "shownBySuccess"), answerOf(fault, "shownBySignals")];
    return [fault.condition, ...cells(fault), ...answers.map((answer) => answer.toLowerCase())];
  });
  const header = ["Condition", "Fired", "Success", "Traps refused", "Success shows it", "Signals show it"];
  return table(header, [[control.condition, ...cells(control)], ...rows], 1);
}

function signalTable({ control, faults }: FaultMatrix): string {
  const mark = (change?: SignalChange): string => (change?.changed ? "*" : change?.spread?.changed ? "~" : " ");
  const signals = allSignals().flatMap(({ name, label, unit }) => {
    const changes = faults.map(({ comparison }) => comparison.signals.find((one) => one.name === name));
    if (changes.every((change) => change?.state === "not recorded")) return [];
    const cells = changes.map((change) => amount(change?.candidate ?? null, unit) + mark(change));
    return [[label, `${amount(changes[0]?.baseline ?? null, unit)} `, ...cells]];
  });
  const mixRow = (label: string, of: (fault: FaultLine) => Mix): string[] => [
    label,
    "",
    ...faults.map(of).map(({ distance, changed }) => percent(distance) + (changed ? "*" : " ")),
  ];
  const mixes = [
    mixRow("Mix of tools, moved", ({ comparison }) => comparison.toolMix),
    mixRow("Answering model, moved", ({ comparison }) => comparison.models),
  ];
  // Each name's first word is enough to tell it from the others, and keeps the table within a terminal.
  const heads = [control, ...faults].map(({ condition }) => `${condition.split("-")[0]} `);
  return table(["Signal", ...heads], [...signals, ...mixes], 1);
}
