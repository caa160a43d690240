import { group, mean } from "d3-array";
import type { Metadata } from "../../transcript/metadata.ts";
import { labelOf, numberOf, scoringOf, type Warn } from "../fields.ts";
import type { Trace } from "./transcript/trace.ts";

const CORRECTNESS = /^(score|reward|(is.|answer.)?correct(ness)?|accuracy|(task.)?success|pass(ed)?|exact.match)$/i;
/** A high mark in these is bad, or no mark at all. */
const NOT_MERIT = /toxic|hallucinat|harm|bias|error|fail|distance|latency|cost|token|length|pii|injection|refus/i;

/**
 * Tracing tools keep any number of named scores. All become metadata, and the conversation's own is the one named for
 * correctness, else the only one. A session has its own score, else its traces' mean, or their last where `byMean` is off.
 */
export function readScores(traces: Trace[], byMean: boolean, warn: Warn): { score: number | null; metadata: Metadata } {
  const scores = new Map<string, string | number>();
  const turns = new Map<string, { total: number; count: number }>();
  // A score for the whole session comes in a trace of its own, with no time.
  for (const { spans, start } of traces.toSorted((a, b) => Number(a.start === 0) - Number(b.start === 0))) {
    const given = spans.flatMap((span) => span.scores ?? []);
    for (const [name, entries] of group(given, ([name]) => name)) {
      const values = entries.map(([, value]) => (typeof value === "boolean" ? Number(value) : value));
      const value = mean(values, numberOf) ?? labelOf(values.at(-1));
      if (value === null) continue;
      const { total, count } = turns.get(name) ?? { total: 0, count: 0 };
      const isTurn = byMean && start !== 0 && typeof value === "number" && name !== "reward";
      if (isTurn) turns.set(name, { total: total + value, count: count + 1 });
      scores.set(name, isTurn ? (total + value) / (count + 1) : value);
    }
  }
  const numeric = [...scores.keys()].filter((name) => typeof scores.get(name) === "number");
  const only = numeric.length === 1 ? numeric.find((name) => !NOT_MERIT.test(name)) : undefined;
  const chosen = numeric.find((name) => CORRECTNESS.test(name)) ?? only;
  const score = chosen ? scoringOf(Object.fromEntries(scores), [chosen], warn).score : null;
  const metadata = Object.fromEntries([...scores].map(([name, value]) => [`scores.${name}`, value]));
  return { score, metadata: chosen && score !== null ? { ...metadata, score_name: chosen } : metadata };
}
