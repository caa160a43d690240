import { counted } from "../../stats/wording.ts";
import type { Message, Thread } from "../../transcript/conversation.ts";

export const THREAD_NAMES: Record<Thread["kind"], string> = { "sub-agent": "Sub-agent", branch: "Abandoned branch" };

export const THREAD_NOTES: Record<Thread["kind"], string> = {
  "sub-agent": "Work that the assistant handed over. Its calls and tokens count; its messages make no turn.",
  branch: "The conversation went on without these messages, so they count for nothing.",
};

/** A result is drawn with its call, and so is not counted as a message. */
export function threadSize({ messages }: Thread): string {
  const said = messages.filter(({ role }) => role === "user" || role === "assistant").length;
  const calls = messages.flatMap(({ toolCalls = [] }) => toolCalls).length;
  return [counted(said, "message"), ...(calls > 0 ? [counted(calls, "tool call")] : [])].join(", ");
}

/** A title that only repeats the thread's kind says nothing. */
export function threadTitle({ kind }: Thread, title: string): string {
  return title.replace(new RegExp(`^${THREAD_NAMES[kind]}(: |$)`, "i"), "");
}

/** What a sub-agent is told comes from the assistant, and not from the user. */
export function speakerOf({ role }: Message, within?: Thread["kind"]): string {
  if (within === "sub-agent") return role === "user" ? "Brief" : "Sub-agent";
  return role === "user" ? "User" : "Assistant";
}
