import type { Basis, ErrorClass } from "../../transcript/cause.ts";
import { count, counted, listed } from "../wording.ts";
import type { Causes } from "./causes.ts";

const BASIS_NAMES: Record<Basis, string> = {
  expected: "the expected actions",
  grader: "the grader's checks",
  siblings: "passing runs of the same task",
  transcript: "the transcript alone",
  judge: "a model judge",
  reviewer: "a reviewer",
};

export function describeBases(bases: Basis[]): string {
  return `From ${listed(bases.map((basis) => BASIS_NAMES[basis]))}`;
}

export function describeWays(ways: { did: string; runs: number }[]): string {
  return ways.map(({ did, runs }) => `${count(runs)} ${did}`).join("; ");
}

export const ERROR_NAMES: Record<ErrorClass, string> = {
  rejected: "Rejected the call",
  broken: "Tool broken",
  rate_limit: "Rate limit",
  unknown_tool: "No such tool",
  command: "Command failed",
};

export const NONE_BROKEN = "No tool was broken: each refused a bad call, or ran a command that failed.";

/** What a fix could add to accuracy. */
export function gainText(gain: number): string {
  return gain < 0.0005 ? "<0.1 points" : `+${(100 * gain).toFixed(1)} points`;
}

export function describeExtent({ failed, tasks, passed }: Record<"failed" | "tasks" | "passed", number>): string {
  const alike =
    passed > 0 ? `${count(passed)} passing ${passed === 1 ? "run does" : "runs do"}` : "No passing run does";
  return `${counted(failed, "failed run")}, ${counted(tasks, "task")}. ${alike} the same.`;
}

export function describeCauses({ conversations, agentRuns, failed, passed, explained, groups }: Causes): string {
  const total = counted(conversations, "conversation");
  if (agentRuns === 0 && groups.length === 0)
    return `${total}, and none calls a tool or has expected actions. Causes are for agent runs: try summary.`;
  if (failed + passed === 0)
    return `${total}, none scored. ${groups.length > 0 ? "These depart from their expected actions." : "Give scores with --scores to get causes."}`;
  if (failed === 0) return `${total}, and none failed.`;
  return `${total}: ${count(failed)} failed, ${count(explained)} with a cause and ${count(failed - explained)} unexplained.`;
}
