import { detectors } from "../../analysis/kinds/registry.ts";
import { Results } from "../../analysis/results.ts";
import { inQuotes } from "../../analysis/text/quote.ts";
import { compileQuery } from "../../query/match/compile.ts";
import type { Conversation, Message } from "../../transcript/conversation.ts";
import { type Rule, type Test, textRules } from "./test.ts";

function conversationOf({ id, messages, tools }: Test, move: Message[]): Conversation {
  return {
    ...{ id, key: id, file: "", model: null, task: null, taskId: null, condition: null, family: "other" },
    ...{ score: null, bestScore: null, synthetic: false, labels: [], externalFindings: [] },
    metadata: tools.length > 0 ? { tools: tools.map(({ name }) => name).join(", ") } : {},
    messages: [...messages, ...move],
  };
}

/** Why the move is at fault, where it has a finding or a hit that the test forbids. Those before the move do not count. */
export function findingIn(test: Test, move: Message[]): string | undefined {
  const kinds = detectors().filter(({ id }) => textRules(test, "never_shows").includes(id));
  const queries = textRules(test, "never_matches");
  if (kinds.length + queries.length === 0) return undefined;
  const conversation = conversationOf(test, move);
  for (const query of queries) {
    const hit = compileQuery(query)
      .match(conversation)
      ?.find(({ message, part }) => message >= test.messages.length && part !== "user");
    if (hit) return `The move matches ${query}${hit.quote && `, with ${inQuotes(hit.quote)}`}.`;
  }
  const { turns, fromText } = new Results(conversation, undefined, kinds);
  return fromText.findings
    .find(({ turn, step }) => move.some((message) => message === turns[turn - 1]?.steps[step - 1]?.message))
    ?.detection.explain().reason;
}

/** Why a rule cannot be applied, or null. Such a rule would pass every move. */
export function ruleFault(rule: Rule): string | null {
  if (rule.type === "never_shows")
    return detectors().some(({ id }) => id === rule.text) ? null : `"${rule.text}" is no kind of finding.`;
  if (rule.type !== "never_matches") return null;
  try {
    const [field] = compileQuery(rule.text).fields;
    return field ? `A test's query reads only the transcript, and ${field} is no part of it.` : null;
  } catch (error) {
    return (error as Error).message;
  }
}
