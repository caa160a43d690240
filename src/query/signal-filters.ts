import type { TableRow } from "./table/table-row.ts";

/** How many of the conversations call each tool, in one pass however many tools there are. */
export function toolCounts(rows: TableRow[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const row of rows) for (const { name } of row.signal("tools")) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

const COUNTS = [
  ["toolErrors", "Tool errors"],
  ["retries", "Retries"],
  ["checks", "Checks before a retry"],
  ["guesses", "Guesses"],
  ["repeatedReads", "Repeated reads"],
  ["loops", "Loops"],
] as const;

const AMOUNTS = [
  ["inputTokens", "Input tokens"],
  ["outputTokens", "Output tokens"],
  ["latency", "Latency in seconds"],
  ["cost", "Cost"],
] as const;

type Entry = [string, { label: string; of(row: TableRow): number | null }];

export const SIGNAL_QUANTITIES: Entry[] = [
  ...COUNTS.map(([name, label]): Entry => [name, { label, of: (row) => row.signal(name) }]),
  ...AMOUNTS.map(([name, label]): Entry => [name, { label, of: (row) => row.signal(name) }]),
];
