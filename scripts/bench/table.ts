import { readFileSync, writeFileSync } from "node:fs";
import { count } from "../../src/stats/wording.ts";
import { type Column, type Cost, type Definition, FIGURES, type Outcome } from "./figures.ts";

const UNITS: Record<Definition["unit"], [size: number, digits: number]> = {
  s: [1000, 2],
  ms: [1, 0],
  MB: [1e6, 0],
  elements: [1, 0],
  KB: [1000, 0],
};

type Outcomes = Record<string, Outcome | undefined>;
export type Clock = "time" | "processor";

function costIn(outcome: Outcome | undefined): Cost | undefined {
  return typeof outcome === "number" ? { time: outcome } : outcome && "time" in outcome ? outcome : undefined;
}

function cell(figures: Outcomes, name: string, { unit, floor }: Definition, clock: Clock): string {
  const outcome = figures[name];
  if (outcome === undefined) return "";
  const cost = costIn(outcome);
  if (!cost) return "failed" in Object(outcome) ? "failed" : "skipped";
  const [size, digits] = UNITS[unit];
  const used = cost[clock] === undefined ? "time" : clock;
  const [value = 0, base] = [cost[used], (cost.against ?? costIn(floor && figures[floor]))?.[used]];
  const ratio = base ? ` (${(value / base).toFixed(1)}×)` : "";
  return `${(value / size).toFixed(digits)} ${unit}${ratio}${cost.memory ? `, ${count(cost.memory / 1e6)} MB` : ""}`;
}

function notes({ name: input, figures }: Column): string[] {
  const outcomes: Outcomes = figures;
  return Object.entries(FIGURES).flatMap(([name, { label }]) => {
    const outcome = outcomes[name];
    if (typeof outcome !== "object" || "time" in outcome) return [];
    return `- ${input}, ${label}: ${"failed" in outcome ? `failed: ${outcome.failed}` : `skipped: ${outcome.skipped}`}`;
  });
}

/** A Markdown table with a column for each corpus, and under it the reason for each gap. Other inputs are named in their rows. */
export function table(columns: Column[], clock: Clock): string {
  const corpora = columns.filter(({ conversations }) => conversations);
  const others = columns.filter(({ conversations }) => !conversations);
  const rows = Object.entries<Definition>(FIGURES).flatMap(([name, definition]) => {
    const { label, target = "" } = definition;
    const of = ({ figures }: Column): string => cell(figures, name, definition, clock);
    return [
      [label, ...corpora.map(of), "", target],
      ...others.map((other) => [`${label}: ${other.name}`, ...corpora.map(() => ""), of(other), target]),
    ];
  });
  const names = corpora.map(({ name, bytes = 0 }) => `${name}, ${count(bytes / 1e6)} MB`);
  const header = ["Figure", ...names, "Other input", "Target, at most"];
  const measured = rows.filter((row) => row.slice(1, -1).some(Boolean));
  const lines = [header, header.map(() => "---"), ...measured].map((row) => `| ${row.join(" | ")} |`);
  return [...lines, "", ...columns.flatMap(notes)].join("\n").trimEnd();
}

const MANUAL = new URL("../../docs/measurements.md", import.meta.url);
const MARK = "<!-- benchmark -->";

/** Replaces what stands between the manual's two marks. */
export function writeToManual(text: string): void {
  const [before, , after] = readFileSync(MANUAL, "utf8").split(MARK);
  if (after === undefined) throw new Error(`docs/measurements.md needs a line "${MARK}" before and after its table`);
  writeFileSync(MANUAL, [before, `\n${text}\n`, after].join(MARK));
}
