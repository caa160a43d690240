import { readFileSync, writeFileSync } from "node:fs";
import { count } from "../../src/stats/wording.ts";
import { type Column, type Cost, type Definition, FIGURES, type FigureName, type Outcome } from "./figures.ts";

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

/** The figures that the product is held to, with the floors and the peers. */
const MAIN: FigureName[] = [
  "pageFloor",
  "nodeFloor",
  "duckdb",
  "estimate",
  "analysed",
  "summary",
  "filter",
  "filterAll",
  "regroup",
  "open",
  "tabMemory",
  "pageFolder",
  "folder",
  "conversations",
  "files",
  "models",
  "tasks",
  "trials",
  "kinds",
  "calls",
  "refusal",
  "pageRefusal",
  "scout",
  "phoenix",
];

/** A Markdown table with a column for each corpus that has one of these figures. Other inputs share a column. */
function tableOf(names: FigureName[], columns: Column[], clock: Clock): string {
  const corpora = columns.filter(({ conversations }) => conversations);
  const others = columns.filter(({ conversations }) => !conversations);
  const rows = names.flatMap((name) => {
    const definition: Definition = FIGURES[name];
    const of = ({ figures }: Column): string => cell(figures, name, definition, clock);
    const elsewhere = others.flatMap((other) => (of(other) ? `${other.name}: ${of(other)}` : [])).join("; ");
    const cells = [...corpora.map(of), elsewhere];
    const target = MAIN.includes(name) ? (definition.target ?? "") : "";
    return cells.some(Boolean) ? [[definition.label, ...cells, target]] : [];
  });
  const titles = corpora.map(({ name, bytes = 0 }) => `${name}, ${count(bytes / 1e6)} MB`);
  const header = ["Figure", ...titles, "Other input", "Target, at most"];
  const lineOf = (row: string[]): string => `| ${row.filter((_, at) => rows.some((one) => one[at])).join(" | ")} |`;
  return rows.length > 0 ? [header, header.map(() => "---"), ...rows].map(lineOf).join("\n") : "";
}

/** The main figures, then each other feature, then the reason for each gap. */
export function table(columns: Column[], clock: Clock): string {
  const rest = (Object.keys(FIGURES) as FigureName[]).filter((name) => !MAIN.includes(name));
  const parts = [tableOf(MAIN, columns, clock), tableOf(rest, columns, clock), columns.flatMap(notes).join("\n")];
  return parts.filter(Boolean).join("\n\n");
}

const MANUAL = new URL("../../docs/measurements.md", import.meta.url);
const MARK = "<!-- benchmark -->";

/** Replaces what stands between the manual's two marks. */
export function writeToManual(text: string): void {
  const [before, , after] = readFileSync(MANUAL, "utf8").split(MARK);
  if (after === undefined) throw new Error(`docs/measurements.md needs a line "${MARK}" before and after its table`);
  writeFileSync(MANUAL, [before, `\n${text}\n`, after].join(MARK));
}
