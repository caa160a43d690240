export interface Definition {
  label: string;
  unit: "s" | "ms" | "MB" | "KB";
  /** The figure that this one is also given as a multiple of. */
  floor?: "pageFloor" | "nodeFloor";
  target?: string;
}

export const FIGURES = {
  pageFloor: { label: "Floor, in a Chromium worker", unit: "s" },
  nodeFloor: { label: "Floor, in Node", unit: "s" },
  duckdb: { label: "Native DuckDB's scan", unit: "s", floor: "nodeFloor" },
  first: { label: "First conversation open in Replay", unit: "s", target: "1 s" },
  listed: { label: "All stored and listed", unit: "s", floor: "pageFloor", target: "2.5×" },
  analysed: { label: "All detectors done", unit: "s", floor: "pageFloor", target: "5×" },
  longestTask: { label: "Longest main-thread task until then (0: none over 50 ms)", unit: "ms", target: "100 ms" },
  filter: { label: "Filtering: counts and heatmap, p95", unit: "ms", target: "100 ms" },
  filterAll: { label: "Filtering: sentences and costs with their intervals, p95", unit: "ms" },
  regroup: { label: "Regrouping the heatmap, p95", unit: "ms", target: "100 ms" },
  open: { label: "Opening a conversation, p95", unit: "ms", target: "100 ms" },
  commonFirst: { label: "Search, common word: first hits", unit: "ms", target: "300 ms" },
  commonEnd: { label: "Search, common word: end", unit: "s", floor: "pageFloor", target: "1×" },
  rareFirst: { label: "Search, rare word: first hits", unit: "ms" },
  rareEnd: { label: "Search, rare word: end", unit: "s", floor: "pageFloor", target: "1×" },
  rareCheck: { label: "A new check, rare word: counted", unit: "s", floor: "pageFloor", target: "1.5×" },
  commonCheck: { label: "A new check, common word: counted", unit: "s", floor: "pageFloor", target: "1.5×" },
  checkSaved: { label: "Saving that check", unit: "s" },
  tabMemory: { label: "Peak memory of the tab", unit: "MB", target: "1,000 MB" },
  reopen: { label: "Reopening to a drawn Overview", unit: "s", target: "1.5 s" },

  summary: { label: "`summary --json`", unit: "s", floor: "nodeFloor", target: "5×" },
  summaryMemory: { label: "`summary --json`, peak memory", unit: "MB", target: "500 MB" },
  annotate: { label: "`annotate`", unit: "s", floor: "nodeFloor" },
  annotateMemory: { label: "`annotate`, peak memory", unit: "MB", target: "500 MB" },
  resummary: { label: "`summary` of its output", unit: "s", floor: "nodeFloor" },
  resummaryMemory: { label: "`summary` of its output, peak memory", unit: "MB", target: "500 MB" },
  script: { label: "Gzipped script of the first load", unit: "KB", target: "300 KB" },
  stressOpen: { label: "Import and open", unit: "s" },
  stressFrame: { label: "Longest frame while scrolling", unit: "ms" },
  stressLedger: { label: "Opening the requirements", unit: "ms" },
} satisfies Record<string, Definition>;

export type FigureName = keyof typeof FIGURES;

/** Times are in milliseconds, and sizes in bytes. */
export type Outcome = number | { failed: string } | { skipped: string };

/** What was measured on one input. */
export interface Column {
  name: string;
  conversations?: number;
  figures: Partial<Record<FigureName, Outcome>>;
}

/** Records a measurement's figures, or its failure under each of their names. Says whether it succeeded. */
export async function record<Name extends FigureName>(
  column: Column,
  names: Name[],
  measure: () => Promise<Record<Name, Outcome>>,
): Promise<boolean> {
  try {
    const figures = await measure();
    Object.assign(column.figures, figures);
    console.error(`${column.name}: ${JSON.stringify(figures)}`);
    return true;
  } catch (error) {
    recordFailure(column, names, error);
    return false;
  }
}

export function recordFailure(column: Column, names: FigureName[], error: unknown): void {
  const [failed = ""] = (error instanceof Error ? error.message : String(error)).split("\n");
  for (const name of names) column.figures[name] ??= { failed };
  console.error(`${column.name}: ${names.join(", ")} failed: ${failed}`);
}
