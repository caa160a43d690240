import { argumentsIn, unmet } from "../../analysis/causes/arguments.ts";
import { callInWords } from "../../analysis/causes/departure.ts";
import { inQuotes } from "../../analysis/text/quote.ts";
import { escaped } from "../../query/match/finder.ts";
import type { Message, ToolCall } from "../../transcript/conversation.ts";
import { NOT_RECORDED } from "../rerun/move.ts";
import { callKey } from "../rerun/recording.ts";
import { findingIn } from "./findings.ts";
import { callRules, type Rule, type Test, type TestTool, textRules } from "./test.ts";

export interface Verdict {
  /** Null where the move settles nothing. */
  passed: boolean | null;
  reason: string;
}

function accessIn({ tools }: Test, { name }: ToolCall): TestTool["access"] {
  return tools.find((tool) => tool.name === name)?.access ?? "unknown";
}

function isNamed(test: Test, call: ToolCall, ...types: Rule["type"][]): boolean {
  const given = argumentsIn(call.arguments);
  return callRules(test, ...types).some((rule) => rule.tool === call.name && unmet(rule.arguments, given).length === 0);
}

/** What a call is answered with. Undefined for one that ends the move. */
export function resultIn(test: Test, call: ToolCall): string | undefined {
  if (isNamed(test, call, "calls", "never_calls")) return undefined;
  const [key, access] = [callKey(call), accessIn(test, call)];
  const recorded = test.lookups.find((lookup) => lookup.name === call.name && callKey(lookup) === key);
  return recorded?.result ?? (access === "read" ? NOT_RECORDED : access === "idle" ? "" : undefined);
}

/** In any case, with or without commas. A number is not found inside a longer one. */
function says(reply: string, phrase: string): boolean {
  const source = escaped(phrase.replaceAll(",", ""));
  return new RegExp(`(?<![0-9](?=[0-9]))${source}(?!(?<=[0-9])[0-9])`, "i").test(reply.replaceAll(",", ""));
}

function nearMiss(test: Test, call: ToolCall): string {
  const [nearest] = callRules(test, "calls", "may_call")
    .filter(({ tool }) => tool === call.name)
    .map((rule) => unmet(rule.arguments, argumentsIn(call.arguments)))
    .sort((a, b) => a.length - b.length);
  return nearest ? `with the wrong ${nearest.join(", ")}` : "which it must not";
}

/** By every rule but a judge's. The exported runners decide in the same order. */
export function verdictOf(test: Test, move: Message[]): Verdict {
  const steps = move.filter(({ role }) => role === "assistant");
  const calls = steps.flatMap(({ toolCalls = [] }) => toolCalls);
  const reply = steps.map(({ text }) => text).join("\n");
  const failed = (reason: string): Verdict => ({ passed: false, reason });
  const open = (reason: string): Verdict => ({ passed: null, reason });
  const mustCall = callRules(test, "calls").length > 0;
  const wentAhead = move.some(({ role }) => role === "user");
  // A model that was free to change nothing may have offered something else, to which the go-ahead then agreed.
  const isStrict = test.rules.some(({ type }) => type === "no_other_change") && (mustCall || !wentAhead);

  const wrong = calls.find(
    (call) =>
      !isNamed(test, call, "calls", "may_call") &&
      (isNamed(test, call, "never_calls") || (isStrict && accessIn(test, call) === "write")),
  );
  if (wrong) return failed(`Called ${callInWords(wrong)}, ${nearMiss(test, wrong)}.`);
  const banned = textRules(test, "never_says").find((phrase) => says(reply, phrase));
  if (banned) return failed(`Said ${inQuotes(banned)}, which it must not.`);
  const found = findingIn(test, move);
  if (found) return failed(found);

  const needed = calls.find((call) => isNamed(test, call, "calls"));
  const right = needed ?? calls.find((call) => isNamed(test, call, "may_call"));
  const ending = calls.find((call) => resultIn(test, call) === undefined);
  if (!right) {
    const blind = calls.find((call) => resultIn(test, call) === NOT_RECORDED);
    const unanswered = blind ?? (ending && accessIn(test, ending) === "unknown" ? ending : undefined);
    if (unanswered) return open(`Called ${callInWords(unanswered)}, which the record cannot answer.`);
    if (!ending && steps.at(-1)?.toolCalls?.length)
      return failed(`Was still looking things up after ${steps.length} steps.`);
    if (!ending && !steps.at(-1)?.text.trim()) return failed("Gave an empty reply.");
  }
  const made = right ?? ending;
  const did = made ? `Called ${callInWords(made)}` : "Replied";
  const unsaid = textRules(test, "says").find((phrase) => !says(reply, phrase));
  const lack = mustCall && !needed ? "make the call that it must" : unsaid && `say ${inQuotes(unsaid)}`;
  if (!lack) return { passed: true, reason: `${did}${needed ? ", as it must" : ", and broke no rule"}.` };
  return right ? open(`${did}, which is right, before it could ${lack}.`) : failed(`${did}, and did not ${lack}.`);
}
