import type { Message } from "../../transcript/conversation.ts";
import { splitTurns } from "../../transcript/turns.ts";
import { feedbackOf } from "../expectation.ts";
import type { Trace } from "./transcript/trace.ts";

/** The names under which apps send their users' verdicts to a tracing tool. Other scores are a grader's. */
const BY_USER = /^(?:user.?(?:feedback|rating|score|thumbs?|vote)|thumbs?(?:.?up.?down)?|feedback)$/i;

/** Puts each trace's verdict on the reply that it gave, where traces and turns can be paired. */
export function attachFeedback(traces: Trace[], messages: Message[]): void {
  const verdicts = traces
    .filter(({ spans }) => spans.some(({ kind }) => kind === "model"))
    .map(({ spans }) => spans.flatMap(({ scores = [] }) => scores).findLast(([name]) => BY_USER.test(name)));
  if (!verdicts.some(Boolean)) return;
  const { turns } = splitTurns(messages);
  // Counted from the end, since the first trace may bring earlier turns as history.
  verdicts.slice(verdicts.length > turns.length ? -1 : 0).forEach((verdict, at, paired) => {
    const reply = turns.at(at - paired.length)?.steps.at(-1)?.message;
    const feedback = verdict && feedbackOf(verdict[1]);
    if (reply && feedback) reply.feedback = feedback;
  });
}
