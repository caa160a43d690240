export interface Definition {
  label: string;
  unit: "s" | "ms" | "MB" | "KB" | "elements";
  /** The figure that this one is also given as a multiple of. */
  floor?: "pageFloor" | "nodeFloor";
  target?: string;
}

export const FIGURES = {
  pageFloor: { label: "Floor, in a Chromium worker", unit: "s" },
  nodeFloor: { label: "Floor, in Node", unit: "s" },
  duckdb: { label: "Native DuckDB's scan", unit: "s", floor: "nodeFloor" },
  estimate: { label: "First Overview, estimated or so far", unit: "s", target: "3 s" },
  first: { label: "First conversation open in Replay", unit: "s", target: "1 s" },
  analysed: { label: "All stored, analysed and drawn", unit: "s", floor: "pageFloor", target: "5×" },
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
  tabMemory: { label: "Peak memory of the tab", unit: "MB", target: "2,000 MB" },
  reopen: { label: "Reopening to a drawn Overview", unit: "s", target: "1.5 s" },
  pageCauses: { label: "The page's causes", unit: "s", floor: "pageFloor" },
  pageTopics: { label: "The page's topics", unit: "s", floor: "pageFloor" },
  pageCompare: { label: "The page's first comparison", unit: "s", floor: "pageFloor" },
  pageReport: { label: "The page's report", unit: "s", floor: "pageFloor" },
  pageExport: { label: "The page's export, as annotated JSONL", unit: "s", floor: "pageFloor" },
  pageParquet: { label: "The page's export, as Parquet", unit: "s", floor: "pageFloor" },
  backup: { label: "A backup", unit: "s", floor: "pageFloor" },
  restore: { label: "Restoring it, until all is analysed", unit: "s", floor: "pageFloor" },
  pageFolder: { label: "Dropping a file a run, against one file", unit: "s", target: "4×" },

  summary: { label: "`summary --json`", unit: "s", target: "5×, 500 MB" },
  annotate: { label: "`annotate`", unit: "s", target: "500 MB" },
  resummary: { label: "`summary` of its output", unit: "s", target: "500 MB" },
  diagnose: { label: "`diagnose --json`", unit: "s", target: "500 MB" },
  topics: { label: "`topics --json`", unit: "s", target: "500 MB" },
  checks: { label: "`summary` with three checks", unit: "s", target: "500 MB" },
  compare: { label: "`compare`, odd lines with even", unit: "s", target: "500 MB" },
  report: { label: "`report`", unit: "s", target: "500 MB" },
  export: { label: "`export --as parquet`", unit: "s", target: "500 MB" },
  library: { label: "The library's `summarise`", unit: "s" },
  mcp: { label: "`mcp`: first answer", unit: "s" },
  mcpAgain: { label: "`mcp`: causes, then", unit: "ms" },
  mcpSearch: { label: "`mcp`: a text search, then", unit: "s", floor: "nodeFloor" },
  watch: { label: "`--watch`: a new line served, median", unit: "ms" },
  folder: { label: "`summary` of a file a run, against one file", unit: "s", target: "4×" },
  probeRare: { label: "A check of stored text on one thread, rare word", unit: "s" },
  probeCommon: { label: "The same, common word", unit: "s" },
  probePattern: { label: "The same, a pattern", unit: "s" },
  probeWordless: { label: "The same, a pattern with no word", unit: "s" },
  scout: { label: "Inspect Scout on a text pattern, against Turnscope", unit: "s" },

  conversations: { label: "Ten times the conversations, against a tenth", unit: "s", target: "12×" },
  files: { label: "Ten times the files", unit: "s", target: "12×" },
  models: { label: "Ten times the models", unit: "s", target: "12×" },
  tasks: { label: "Ten times the tasks", unit: "s", target: "12×" },
  trials: { label: "Ten times the trials", unit: "s", target: "12×" },
  kinds: { label: "Ten times the checks", unit: "s", target: "12×" },
  calls: { label: "Ten times the calls in a turn", unit: "s", target: "12×" },
  refusal: { label: "Refusing input past a limit", unit: "s", target: "500 MB" },
  pageRefusal: { label: "Refusing it in the page", unit: "s", target: "500 MB" },
  collect: { label: "`collect`, until a query finds all", unit: "s" },
  phoenix: { label: "Phoenix likewise, against `collect`", unit: "s" },
  collectMemory: { label: "`collect`, memory over ten times as many", unit: "MB" },
  collectMemoryLater: { label: "`collect`, memory over ten times as many again", unit: "MB" },
  script: { label: "Gzipped script of the first load", unit: "KB", target: "300 KB" },
  stressOpen: { label: "Import and open", unit: "s" },
  stressNodes: { label: "Size of the page then", unit: "elements" },
  stressFrame: { label: "Longest frame while scrolling", unit: "ms" },
  stressLedger: { label: "Opening the requirements", unit: "ms" },
} satisfies Record<string, Definition>;

export type FigureName = keyof typeof FIGURES;

/** Times are in milliseconds, and sizes in bytes. */
export interface Cost {
  time: number;
  processor?: number;
  memory?: number;
  /** What it was taken in turn with, and is shown as a multiple of. */
  against?: Cost;
}

export type Outcome = number | Cost | { failed: string } | { skipped: string };

/** What was measured on one input. */
export interface Column {
  name: string;
  conversations?: number;
  bytes?: number;
  figures: Partial<Record<FigureName, Outcome>>;
  onChange?(): void;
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
    column.onChange?.();
    const rounded = JSON.stringify(figures, (_, value) => (typeof value === "number" ? Math.round(value) : value));
    console.error(`${column.name}: ${rounded}`);
    return true;
  } catch (error) {
    recordFailure(column, names, error);
    return false;
  }
}

export function recordOne(column: Column, name: FigureName, measure: () => Promise<Outcome>): Promise<boolean> {
  return record(column, [name], async () => ({ [name]: await measure() }) as Record<FigureName, Outcome>);
}

export function recordFailure(column: Column, names: FigureName[], error: unknown): void {
  const [failed = ""] = (error instanceof Error ? error.message : String(error)).split("\n");
  for (const name of names) column.figures[name] ??= { failed };
  column.onChange?.();
  console.error(`${column.name}: ${names.join(", ")} failed: ${failed}`);
}
