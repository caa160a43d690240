import { max, min } from "d3-array";
import type { ReactNode } from "react";
import { withModel } from "../../stats/remedies/arms.ts";
import type { Closure } from "../../stats/remedies/gap.ts";
import { PUBLISHED_CLOSURES } from "../../stats/remedies/published.ts";
import { count, counted, interval, percent, signed } from "../../stats/wording.ts";
import { IntervalChart } from "../../views/charts/IntervalChart.tsx";
import { accuracies, inPoints, share, whyNoShare } from "./wording.ts";

/** Intervals of ratios can be very long. Past these, they run off the axis. */
const [LEAST, MOST] = [-1, 2];

const COLUMNS = ["Closed", "At once → sharded → remedy", "Extra tokens", "Instructions"];

const nameOf = ({ model, remedy }: Pick<Closure, "model" | "remedy">): string => withModel(model, remedy);

function textsOf({ closed, accuracy, tokens, instructions }: Closure): string[] {
  const growth = tokens && tokens.sharded > 0 ? ` (${signed((100 * tokens.extra.value) / tokens.sharded)}%)` : "";
  return [
    closed ? `${share(closed.value)} (${interval(closed, share)})` : "–",
    accuracies(accuracy),
    tokens ? `${signed(tokens.extra.value)}${growth}` : "not recorded",
    count(instructions),
  ];
}

function linesOf(one: Closure): string[] {
  const { closed, accuracy, tokens } = one;
  return [
    nameOf(one),
    closed ? `Closes ${share(closed.value)} of the gap (95% interval: ${interval(closed, share)})` : whyNoShare(one),
    `Gap, ${one.baseline} ${percent(accuracy.baseline)} less ${one.sharded} ${percent(accuracy.sharded)}: ${inPoints(one.gap)}`,
    `Gain over ${one.sharded}: ${inPoints(one.gain)}`,
    tokens
      ? `Tokens a conversation: ${signed(tokens.extra.value)} (${interval(tokens.extra, signed)}), on ${counted(tokens.instructions, "instruction")}`
      : "These runs record no total_tokens",
    `${counted(one.conversations, "conversation")} of ${counted(one.instructions, "instruction")}`,
  ];
}

/** A row for each remedy, and below them the paper's. */
export function GapDrawing({ closures }: { closures: Closure[] }): ReactNode {
  const from = Math.max(LEAST, Math.min(0, min(closures, ({ closed }) => closed?.low) ?? 0));
  const to = Math.min(MOST, Math.max(1, max(closures, ({ closed }) => closed?.high) ?? 1));
  const references = ["Sharded", "Single-turn"].map((label, value) => ({ label, value }));
  const rows = closures.map((one) => ({
    name: nameOf(one),
    cells: [one.closed ? [one.closed] : whyNoShare(one)],
    notes: textsOf(one),
    mark: { pick: one.pick, lines: linesOf(one) },
  }));
  const published = PUBLISHED_CLOSURES.map((one) => ({
    name: `Published: ${nameOf(one)}`,
    look: "published hollow",
    cells: [[{ value: one.closed }]],
    notes: [share(one.closed), accuracies(one.accuracy), "–", "–"],
  }));
  return (
    <IntervalChart
      label="Share of the gap closed"
      axes={[{ domain: [from, to], format: share, references }]}
      rows={[...rows, ...published]}
      noteTitles={COLUMNS}
    />
  );
}
