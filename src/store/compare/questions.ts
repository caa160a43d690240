import { compareAndGate } from "../../stats/compare/gate/gate.ts";
import { compareParts } from "../../stats/compare/parts.ts";
import { scopeFor } from "../../stats/compare/scope.ts";
import { timelineOf } from "../../stats/compare/timeline/timeline.ts";
import type { TableRow } from "../../stats/table/table-row.ts";

export type Question = { about: "comparison" | "parts" | "timeline" } | { about: "scopes"; refs: string[] };

/** Runs in the workspace's worker, or in its helper where the table is large. */
export function answer(question: Question, [baseline = [], candidate = []]: TableRow[][]): unknown {
  if (question.about === "scopes") return question.refs.map((ref) => scopeFor(baseline, candidate, ref));
  if (question.about === "parts") return compareParts(baseline, candidate);
  return question.about === "comparison" ? compareAndGate({ baseline, candidate }) : timelineOf(baseline);
}
