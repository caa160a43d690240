import type { Metadata } from "./metadata.ts";
import { amountOf, timeOf } from "./values.ts";

// A reader puts what its file records under the first name of each list. The others are what loggers and tables
// commonly call it. A bare `duration` or `time` is not among them, since it names neither a unit nor a subject.
const SECONDS = ["latency", "latency_s", "latency_seconds", "duration_s", "duration_seconds", "working_time"];
const MILLISECONDS = ["latency_ms", "duration_ms", "elapsed_ms", "response_time_ms", "request_duration_ms"];
const COSTS = [
  "cost",
  "cost_usd",
  "total_cost_usd",
  "agent_cost",
  "instance_cost",
  "response_cost",
  "total_cost",
  "spend",
];
export const STARTS = ["started_at", "start_time", "request_created_at", "timestamp", "created_at", "created"];

/** How the heading of a sheet, such as `Latency (ms)`, comes into metadata. */
const WITH_UNITS = new Map([
  ...[...SECONDS, ...MILLISECONDS, ...COSTS].map((name): [string, string] => [
    name,
    name.replace(/_(ms|s|seconds|usd)$/, "_($1)"),
  ]),
  ["cost", "cost_($)"],
]);

const MEASURES = { seconds: SECONDS, milliseconds: MILLISECONDS, cost: COSTS };
const bare = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, "");
const MEASURE_BY_NAME = new Map(
  Object.entries(MEASURES).flatMap(([measure, names]) =>
    names.map((name) => [bare(name), measure as keyof typeof MEASURES]),
  ),
);

/** What a column measures, however its name is spelled. */
export function measureNamed(name: string): keyof typeof MEASURES | undefined {
  return MEASURE_BY_NAME.get(bare(name));
}

/** Loggers write 0 for a price or a time that they do not know. */
export function amountIn(metadata: Metadata, names: string[]): number | null {
  for (const name of names) {
    const value = metadata[name] ?? metadata[WITH_UNITS.get(name) ?? name];
    if (value === undefined) continue;
    const amount = amountOf(value, /(_ms|tokens)$/.test(name)) ?? 0;
    if (amount > 0) return amount;
  }
  return null;
}

/** In seconds. */
export function latencyIn(metadata: Metadata): number | null {
  const seconds = amountIn(metadata, SECONDS) ?? (amountIn(metadata, MILLISECONDS) ?? 0) / 1000;
  if (seconds > 0) return seconds;
  const [start, end] = [momentOf(metadata.start_time), momentOf(metadata.end_time)];
  return start !== null && end !== null && end > start ? Math.round(end - start) / 1000 : null;
}

export function costIn(metadata: Metadata): number | null {
  return amountIn(metadata, COSTS);
}

export function startIn(metadata: Metadata): number | null {
  for (const name of STARTS) {
    const start = momentOf(metadata[name]);
    if (start !== null) return start;
  }
  return null;
}

/** A small number counts steps or seconds into a run, and is no date. */
export function momentOf(value: unknown): number | null {
  const time = value === undefined ? 0 : (timeOf(value) ?? 0);
  return time > 1e12 ? time : null;
}

export function namesIn(value: Metadata[string] | undefined): string[] | null {
  return typeof value === "string" ? value.split(",").flatMap((name) => name.trim() || []) : null;
}
