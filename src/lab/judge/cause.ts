import { z } from "zod";
import { idsOf, judgedKinds } from "../../analysis/kinds/registry.ts";
import type { Conversation } from "../../transcript/conversation.ts";
import type { Judgement } from "../../transcript/judgement.ts";
import type { Turn } from "../../transcript/turns.ts";
import { findWords, locate, MAX_REASON } from "./quotes.ts";

/** The score itself is never sent, and passing runs are asked the same, so that it cannot sway the findings. */
export function needsCause({ score, expectation, messages }: Conversation): boolean {
  return score !== null || Boolean(expectation) || messages.some(({ toolCalls }) => toolCalls?.length);
}

export const CAUSE_QUESTION = `Also read the system prompt as the assistant's policy. Suppose that a grader failed this conversation, and name the one fault that would best explain it, such as a broken rule of the policy or a misread result. Place it where it entered. Add to the object:
"cause": {"quote": "...", "reason": "one plain sentence, with the rule that was broken", "kind": "one of the names above", "tool": "the tool that was misused or never called, or null", "argument": "the argument that was wrong, or null", "turn": 1, "step": 1}
Give "cause": null where the text shows no such fault.`;

const place = z.int().min(1).max(9999);
const name = z.string().max(100).nullable();

export function wantedCause(): z.ZodType {
  const kind = z.enum(idsOf(judgedKinds()));
  const said = { quote: z.string().max(200), reason: z.string().max(MAX_REASON) };
  return z.object({ ...said, kind, tool: name, argument: name, turn: place, step: place }).nullable();
}

/** A malformed cause is no cause, and does not cost the findings that came with it. */
export const claimedCause = z
  .object({
    quote: z.string(),
    reason: z.string().trim().min(1),
    kind: z.string().refine((id) => idsOf(judgedKinds()).includes(id)),
    tool: name.catch(null),
    argument: name.catch(null),
    turn: z.coerce.number(),
    step: z.coerce.number().catch(1),
  })
  .nullish()
  .catch(null);

/** It stands only with a quote that is there. A tool or an argument that the run never names would part it from its group. */
export function verifiedCause(
  claim: z.infer<typeof claimedCause>,
  turns: Turn[],
  { expectation }: Conversation,
): Judgement["cause"] {
  const steps = claim && turns[claim.turn - 1]?.steps.length;
  if (!claim || typeof steps !== "number" || !locate(claim, turns)) return undefined;
  const { kind, turn, step, reason } = claim;
  const messages = turns.flatMap((one) => one.messages);
  const calls = [...messages.flatMap(({ toolCalls = [] }) => toolCalls), ...(expectation?.actions ?? [])];
  const own = calls.filter((call) => call.name === claim.tool);
  const policy = messages.flatMap(({ role, text }) => (role === "system" ? text : []));
  const tool = claim.tool && (own.length > 0 || findWords(claim.tool, policy)) ? claim.tool : null;
  const isGiven = kind === "wrong_argument" && own.some((call) => call.arguments?.includes(`"${claim.argument}"`));
  const inTurn = Math.max(1, Math.min(Math.trunc(step), steps));
  return {
    kind,
    tool,
    detail: isGiven ? claim.argument : null,
    turn,
    step: inTurn,
    reason: reason.slice(0, MAX_REASON),
  };
}
