import { asMarkdown } from "../share/comparison/markdown.ts";
import { sectionsOf } from "../share/comparison/sections.ts";
import { compare } from "../stats/compare/compare.ts";
import { type Gate, gateOf, type Limit, MODEL } from "../stats/compare/gate.ts";
import { withPartsGated } from "../stats/compare/part-gate.ts";
import { compareParts } from "../stats/compare/parts.ts";
import { published } from "../stats/compare/published.ts";
import { type CohortOptions, readCohorts } from "./compare-cohorts.ts";
import { asText } from "./compare-text.ts";
import { UsageError } from "./errors.ts";
import { print, warn } from "./terminal.ts";

interface CompareOptions extends CohortOptions {
  json?: boolean;
  markdown?: boolean;
  gate?: boolean;
  gateParts?: boolean;
  threshold?: Map<string, Limit>;
}

const STATUS: Record<Gate["outcome"], number> = { passed: 0, failed: 1, "cannot tell": 2 };

export async function compareCommand(paths: string[], options: CompareOptions): Promise<void> {
  const { baseline, candidate, notes, scoresRefused } = await readCohorts(paths, options);
  const isGated = Boolean(options.gate || options.gateParts || options.threshold);
  if (isGated && scoresRefused && options.threshold?.get("success") !== "off") {
    throw new UsageError(
      "the gate cannot check success: give the scale of the scores, as in --scale 0..100, or --threshold success=off",
    );
  }
  const comparison = compare(baseline, candidate);
  comparison.notes.push(...notes);
  const parts = compareParts(baseline, candidate);
  const whole = isGated ? gateOf(comparison, options.threshold) : null;
  const gate =
    whole && parts && options.gateParts
      ? withPartsGated(whole, parts.field, { baseline, candidate }, options.threshold)
      : whole;
  if (gate) process.exitCode = STATUS[gate.outcome];
  const layOut = options.markdown ? asMarkdown : asText;
  await print(
    options.json
      ? JSON.stringify({ ...published(comparison, parts), gate }, null, 2)
      : layOut(sectionsOf(comparison, gate, parts)),
  );
  if (!gate) return;
  // A pipeline keeps such output for later, and its log must still say why it stopped.
  if (options.json || options.markdown)
    for (const { sentence } of gate.reasons) warn(`gate ${gate.outcome}: ${sentence}`);
  if (gate.outcome === "passed" && !options.gateParts && parts?.parts.some(({ worse }) => worse))
    warn(`the whole passed, but something got worse within a ${parts.field}: --gate-parts checks each`);
  if (gate.reasons.some(({ name }) => name === MODEL))
    warn(`to compare two models on purpose, give --threshold ${MODEL}=off`);
}
