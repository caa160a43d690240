import { asMarkdown } from "../share/comparison/markdown.ts";
import { type Section, sectionsOf } from "../share/comparison/sections.ts";
import { compare } from "../stats/compare/compare.ts";
import { compareAndGate, type Gate } from "../stats/compare/gate/gate.ts";
import { type Limits, MODEL } from "../stats/compare/gate/limits.ts";
import { compareParts } from "../stats/compare/parts.ts";
import { published } from "../stats/compare/published.ts";
import { type CohortOptions, readCohorts } from "./compare-cohorts.ts";
import { UsageError } from "./errors.ts";
import { print, printable, table, warn } from "./terminal.ts";

interface CompareOptions extends CohortOptions {
  json?: boolean;
  markdown?: boolean;
  gate?: boolean;
  gateParts?: boolean;
  threshold?: Limits;
}

const STATUS: Record<Gate["outcome"], number> = { passed: 0, failed: 1, "cannot tell": 2 };

const HINTS: [name: string, hint: string][] = [
  [MODEL, `to compare two models on purpose, give --threshold ${MODEL}=off`],
  ["conditions", "--where can keep the conditions that both sides have"],
];

export async function compareCommand(paths: string[], options: CompareOptions): Promise<void> {
  const { baseline, candidate, notes, unread, scoresRefused } = await readCohorts(paths, options);
  const isGated = Boolean(options.gate || options.gateParts || options.threshold);
  if (isGated && scoresRefused && options.threshold?.get("success") !== "off") {
    throw new UsageError(
      "the gate cannot check success: give the scale of the scores, as in --scale 0..100, or --threshold success=off",
    );
  }
  const { gate, ...comparison } = isGated
    ? compareAndGate({ baseline, candidate }, options.threshold, unread)
    : { ...compare(baseline, candidate), gate: null };
  comparison.notes.push(...notes);
  const parts = compareParts(baseline, candidate);
  if (gate && gate.outcome !== "passed") process.exitCode = STATUS[gate.outcome];
  const layOut = options.markdown ? asMarkdown : asText;
  await print(
    options.json
      ? JSON.stringify({ ...published(comparison, parts), gate }, null, 2)
      : await layOut(sectionsOf(comparison, gate, parts)),
  );
  if (!gate) return;
  // A pipeline keeps such output for later, and its log must still say why it stopped.
  if (options.json || options.markdown)
    for (const { sentence } of gate.reasons) warn(`gate ${gate.outcome}: ${sentence}`);
  for (const [name, hint] of HINTS) if (gate.reasons.some((reason) => reason.name === name)) warn(hint);
}

function textOf(section: Section): string {
  if (section.kind === "table") return table(section.header, section.rows, section.textColumns);
  return section.kind === "list"
    ? section.items.map((item) => `- ${printable(item)}`).join("\n")
    : printable(section.text);
}

export function asText(sections: Section[]): string {
  return sections.map(textOf).join("\n\n");
}
