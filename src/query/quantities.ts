import { METADATA_PREFIX } from "./fields.ts";
import { SIGNAL_QUANTITIES } from "./signal-filters.ts";
import type { TableRow } from "./table/table-row.ts";

/** A number that a conversation may have, to compare with. */
interface Quantity {
  label: string;
  of(row: TableRow): number | null;
}

export const QUANTITIES = new Map<string, Quantity>([
  ["score", { label: "Score", of: (row) => row.score }],
  ["risk", { label: "Risk", of: (row) => (row.waiting ? null : row.risk) }],
  ["turns", { label: "Turns", of: (row) => row.turnCount }],
  ["toolCalls", { label: "Tool calls", of: (row) => row.toolCalls }],
  ["shards", { label: "Shards", of: (row) => row.shardCount }],
  ["replyLength", { label: "Characters in a reply", of: (row) => row.replyLength }],
  ...SIGNAL_QUANTITIES,
]);

export function quantityNamed(name: string): Quantity | undefined {
  if (!name.startsWith(METADATA_PREFIX)) return QUANTITIES.get(name);
  const key = name.slice(METADATA_PREFIX.length);
  return { label: key, of: (row) => asNumber(row.field(key)) };
}

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** A table read from CSV holds its numbers as text. */
export function asNumber(value: unknown): number | null {
  if (typeof value === "string") return NUMBER.test(value.trim()) ? Number(value) : null;
  return typeof value === "number" ? value : null;
}

export const COMPARISONS = new Map<string, (own: number, limit: number) => boolean>([
  ["<=", (own, limit) => own <= limit],
  [">=", (own, limit) => own >= limit],
  ["<", (own, limit) => own < limit],
  [">", (own, limit) => own > limit],
]);
