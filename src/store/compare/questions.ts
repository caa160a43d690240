import type { TableRow } from "../../query/table/table-row.ts";
import { compareAndGate } from "../../stats/compare/gate/gate.ts";
import type { Unread } from "../../stats/compare/gate/losses.ts";
import { compareParts } from "../../stats/compare/parts.ts";
import type { Sides } from "../../stats/compare/result.ts";
import { scopeFor } from "../../stats/compare/scope.ts";
import { timelineOf } from "../../stats/compare/timeline/timeline.ts";

export type Question =
  | { about: "comparison"; unread: Sides<Unread> }
  | { about: "parts" | "timeline" }
  | { about: "scopes"; refs: string[] };

/** Runs in the workspace's worker, or in its helper where the table is large. */
export function answer(question: Question, [baseline = [], candidate = []]: TableRow[][]): unknown {
  if (question.about === "scopes") return question.refs.map((ref) => scopeFor(baseline, candidate, ref));
  if (question.about === "parts") return compareParts(baseline, candidate);
  return question.about === "comparison"
    ? compareAndGate({ baseline, candidate }, new Map(), question.unread)
    : timelineOf(baseline);
}
