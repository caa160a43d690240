import { USER } from "../dialogue/user-cues.ts";
import type { Reading } from "../turn-reading.ts";

/** The kind of answer that a conversation opens by asking for. A reply of another kind is seldom an attempt. */
export interface Wanted {
  code: boolean;
  quantity: boolean;
  draft: boolean;
  /** The system prompt announces one problem to solve, so all that the user says is a part of it. */
  oneProblem: boolean;
  /** The assistant works through tools or under a policy. It talks at every turn, and commits by acting. */
  service: boolean;
}

const ASKS_FOR_CODE = /\b(?:make|return|generate|write|output)\b[^.]{0,40}\b(?:calls?|program|quer(?:y|ies)|code)\b/i;
const SETS_A_PROBLEM = /\b(?:given an?|solve\b[^.]{0,30} the following) (?:\w+ )?(?:question|problem)/i;
const SETS_A_POLICY = /\b(?:polic(?:y|ies)|tool calls?|tools)\b/i;
const SHORTEST_POLICY = 1500;

export function wantedIn(readings: Reading[]): Wanted {
  const [first] = readings;
  const system = first?.turn.messages.find(({ role }) => role === "system")?.text ?? "";
  const usesTools = readings.some(({ calls }) => calls.length > 0);
  const hasPolicy = system.length > SHORTEST_POLICY && SETS_A_POLICY.test(system.slice(0, SHORTEST_POLICY));
  const code = !usesTools && !/polic/i.test(system.slice(0, 400)) && ASKS_FOR_CODE.test(system.slice(0, 400));
  const service = usesTools || (hasPolicy && !code);
  return {
    code,
    quantity: !service && ((first?.prompt.cues ?? 0) & USER.quantifies) !== 0,
    draft: !service && first !== undefined && asksForDraft(first),
    oneProblem: !service && SETS_A_PROBLEM.test(system.slice(0, 400)),
    service,
  };
}

/** A text to go out in the user's name, whose particulars only the user can know. */
export function asksForDraft({ prompt }: Reading): boolean {
  if (prompt.cues & (USER.imagines | USER.everyTurn)) return false;
  return prompt.sentences.some(
    ({ cues, question, text }, at) =>
      cues & USER.drafts &&
      (cues & USER.writes || (at === 0 && !question && !(cues & USER.asks) && !TELLS_OF.test(text.slice(0, 30)))),
  );
}

/** "Email to the landlord" asks for a text, and "I got your email" or "The listing says" only mentions one. */
const TELLS_OF = /\b(?:I|we) (?!want|would|need)|\byour\b|^(?:the|this|that|it|thanks?)\b/i;
