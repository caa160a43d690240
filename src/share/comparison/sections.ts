import { isUnsettled } from "../../stats/compare/alone.ts";
import { causeResult } from "../../stats/compare/causes.ts";
import type { Gate } from "../../stats/compare/gate/gate.ts";
import type { Parts } from "../../stats/compare/parts.ts";
import type { Comparison, Mix, SignalChange, Tested } from "../../stats/compare/result.ts";
import { signalNamed } from "../../stats/compare/signals.ts";
import { amount, pairName, pValue, signedAmount } from "../../stats/compare/wording.ts";
import { count, counted, interval, percent } from "../../stats/wording.ts";

/** A part of the output, as plain text for either layout. */
export type Section =
  | { kind: "lead" | "paragraph"; text: string }
  | { kind: "list"; items: string[] }
  | { kind: "table"; header: string[]; rows: string[][]; textColumns: number };

const MOST_LISTED = 5;
const STATES: Record<Tested["state"], string> = {
  changed: "changed",
  steady: "–",
  "too few": "too few",
  "not recorded": "not compared",
};

function resultOf(signal: SignalChange): string {
  const { name, state, changed, worse, direction, spread } = signal;
  if (isUnsettled(signal)) return "unclear";
  const judged = worse ? " (worse)" : signalNamed(name).worse ? " (better)" : "";
  const level = changed ? [`${direction}${judged}`] : [];
  const varied = spread?.changed ? [`${spread.candidate > spread.baseline ? "more" : "less"} variable`] : [];
  return [...level, ...varied].join(", ") || STATES[state];
}

function signalRow(signal: SignalChange): string[] {
  const { label, unit } = signalNamed(signal.name);
  const { baseline, candidate, difference, p } = signal;
  const signed = (value: number): string => signedAmount(value, unit);
  return [
    label,
    resultOf(signal),
    amount(baseline, unit),
    amount(candidate, unit),
    difference ? signed(difference.value) : "–",
    difference && difference.low !== null ? interval(difference, signed) : "–",
    pValue(p),
  ];
}

function mixRow(label: string, { state, distance, p }: Mix): string[][] {
  return distance ? [[label, STATES[state], "–", "–", `${percent(distance)} moved`, "–", pValue(p)]] : [];
}

function signalSections({ signals, toolMix, models, tests }: Comparison): Section[] {
  const named = (what: string, some: SignalChange[]): string[] =>
    some.length > 0 ? [`${what}: ${some.map(({ name }) => signalNamed(name).label.toLowerCase()).join(", ")}.`] : [];
  const absent = signals.filter(({ baseline, candidate }) => baseline === null && candidate === null);
  const zero = signals.filter(
    ({ name, baseline, candidate }) => name !== "success" && baseline === 0 && candidate === 0,
  );
  const shown = signals.filter((signal) => !absent.includes(signal) && !zero.includes(signal));
  const header = ["Signal", "Result", "Baseline", "Candidate", "Difference", "95% interval", "p"];
  const rows = [...shown.map(signalRow), ...mixRow("Mix of tools", toolMix), ...mixRow("Answering model", models)];
  const key = [
    "Figures are means for a conversation, and shares differ in points.",
    ...(tests > 0 ? [`Each p is corrected for ${counted(tests, "test")}; the intervals are not.`] : []),
    ...named("Zero on both sides", zero),
    ...named("Not recorded or not applicable", absent),
  ];
  return [
    { kind: "table", header, rows, textColumns: 2 },
    { kind: "paragraph", text: key.join(" ") },
  ];
}

function causeTable({ causes }: Comparison): Section {
  const rows = causes
    .filter(({ baseline, candidate, changed }, at) => changed || (at < MOST_LISTED && baseline !== candidate))
    .map((cause) => [
      cause.title,
      causeResult(cause),
      ...(["baseline", "candidate"] as const).map((side) => `${percent(cause[side], 1)} (${count(cause.runs[side])})`),
      pValue(cause.p),
    ]);
  return {
    kind: "table",
    header: ["Cause of failure", "Result", "Baseline (runs)", "Candidate (runs)", "p"],
    rows,
    textColumns: 2,
  };
}

function toolTable({ tools }: Comparison): Section {
  const rows = tools
    .filter(({ changed }) => changed)
    .map(({ name, writes, baseline, candidate, p }) => [
      name,
      writes ? "writes" : "reads",
      amount(baseline, "count"),
      amount(candidate, "count"),
      pValue(p),
    ]);
  return { kind: "table", header: ["Tool that moved", "Kind", "Baseline", "Candidate", "p"], rows, textColumns: 2 };
}

function taskTable({ tasks }: Comparison): Section {
  const rows = tasks.slice(0, MOST_LISTED).map((pair) => {
    const described = pair.moves.slice(0, 3).map(({ name, baseline, candidate }) => {
      const { label, unit } = signalNamed(name);
      return `${label.toLowerCase()} ${amount(baseline, unit)} to ${amount(candidate, unit)}`;
    });
    return [described.join("; "), pairName(pair)];
  });
  return { kind: "table", header: ["Largest moves", "Task"], rows, textColumns: 2 };
}

function partSections({ field, parts, omitted }: Parts): Section[] {
  const rest = omitted > 0 ? ` (the ${count(omitted)} smallest are left out)` : "";
  return [
    { kind: "paragraph", text: `Within each ${field}, tested on its own${rest}:` },
    { kind: "list", items: parts.map(({ value, verdict }) => `${verdict} (${value})`) },
  ];
}

function gateSections({ outcome, reasons, remarks }: Gate): Section[] {
  return [
    { kind: "lead", text: outcome === "cannot tell" ? "The gate cannot tell." : `The gate ${outcome}.` },
    {
      kind: "list",
      items: [
        ...reasons.map(({ sentence }) => sentence),
        ...remarks.map((remark) => `${outcome === "passed" ? "Let through" : "Also"}: ${remark}`),
      ],
    },
  ];
}

export function sectionsOf(comparison: Comparison, gate: Gate | null, parts: Parts | null = null): Section[] {
  const { baseline, candidate } = comparison.cohorts;
  const sizes = `${counted(baseline.conversations, "conversation")} in the baseline, and ${count(candidate.conversations)} in the candidate.`;
  const sections: Section[] = [
    { kind: "lead", text: comparison.verdict },
    { kind: "list", items: [sizes, ...comparison.notes] },
    ...signalSections(comparison),
    ...(parts ? partSections(parts) : []),
    causeTable(comparison),
    toolTable(comparison),
    taskTable(comparison),
    ...(gate ? gateSections(gate) : []),
  ];
  return sections.filter((one) => "text" in one || (one.kind === "list" ? one.items : one.rows).length > 0);
}
