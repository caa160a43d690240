import type { ExpectedAction } from "../../transcript/expectation.ts";
import type { ConversationIndex } from "../conversation-index.ts";
import type { Call } from "../tools/call.ts";
import type { Line } from "./aligned-calls.ts";
import type { Account } from "./mechanisms.ts";
import type { Talk } from "./talk.ts";
import { citing, type Place, type Said } from "./trace.ts";

export interface Missing {
  index: ConversationIndex;
  action: ExpectedAction;
  talk: Talk;
  lines: Line[];
}

export type Explanation = (missing: Missing) => Account | undefined;

export const at = ({ turn, step }: Place, rest: Omit<Account, keyof Place | "evidence">, said?: Said): Account => ({
  turn,
  step,
  ...rest,
  evidence: citing(said),
});
export const spoken = ({ turn, step, result, name }: Call): Said => ({ turn, step, text: result || name });
export const handoffIn = (lines: Line[]): Call | undefined => lines.find(({ actual }) => actual?.handoff)?.actual?.call;

export const HUMAN = /\b(?:human|person|supervisor|manager|representative|transfer)/i;

export function handedOver({ index, lines }: Pick<Missing, "index" | "lines">): string | undefined {
  const handoff = handoffIn(lines);
  const isAsked = handoff && HUMAN.test(index.transcript[handoff.turn - 1]?.prompt ?? "");
  return handoff && `It handed over in turn ${handoff.turn}${isAsked ? ", at the user's request" : ""}.`;
}
