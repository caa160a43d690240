import type { Fault } from "../../transcript/cause.ts";
import type { Results } from "../results.ts";
import { alignedCalls } from "./aligned-calls.ts";

/** What best explains a failure, from this run's record alone. It reads no score. */
export function faultOf({ conversation, turns }: Results): Fault | null {
  const line = alignedCalls(conversation)?.find(({ status }) => status !== "same");
  if (!line) return null;
  const {
    actual,
    expected,
    differences: [first],
  } = line;
  const tool = actual?.name ?? expected?.name ?? null;
  const [kind, reason] = first
    ? ["wrong_argument", `Called ${tool} with ${first.name} ${first.got}, where ${first.expected} was expected.`]
    : actual
      ? ["wrong_action", `Called ${tool}, which was not expected.`]
      : ["missing_action", `Never called ${tool}.`];
  const { turn = turns.length, step = 1 } = actual ?? {};
  return { kind, tool, detail: first?.name ?? null, basis: "expected", reason, turn, step };
}
