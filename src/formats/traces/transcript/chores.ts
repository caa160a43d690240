import type { TracedCall } from "./calls.ts";
import type { Trace } from "./trace.ts";

const CHORE_NAME = /title|guardrail|moderat|rewrit|rephras|condens|contextuali[sz]|classif|judge|evaluator/i;
const TITLE_REQUEST = /\b(generate|write|create|give)\b.{0,60}\btitle\b.{0,80}\b(conversation|chat|thread)/is;
const INSTRUCTION_LENGTH = 400;

/** Whether a call's name, its place or its instruction says that it serves the application and not the user. */
export function isChore({ span, input }: TracedCall, trace: Trace): boolean {
  const isNamed = [span, ...trace.above(span)].some(
    ({ kind, name }) => kind === "check" || CHORE_NAME.test(name ?? ""),
  );
  const instructions = [input.find(({ role }) => role === "system"), input.at(-1)];
  return (
    isNamed || instructions.some((message) => TITLE_REQUEST.test(message?.text.slice(0, INSTRUCTION_LENGTH) ?? ""))
  );
}
