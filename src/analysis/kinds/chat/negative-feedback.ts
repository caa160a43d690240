import type { Feedback } from "../../../transcript/expectation.ts";
import type { Detection } from "../../detection.ts";
import { citeAnswer } from "../../reading.ts";
import { inQuotes } from "../../text/quote.ts";
import { flag, type Kind } from "../kind.ts";

/** A rating of 1 is a thumbs-up on some scales, so it is low only beside a higher one. */
function isLow({ positive, rating }: Feedback, highest: number): boolean {
  if (positive !== null || rating === undefined) return positive === false;
  return rating <= 0 || (rating < 0.5 && highest <= 1) || (rating <= 2 && highest > 1);
}

export const negativeFeedback: Kind = {
  id: "negative_feedback",
  version: 1,
  title: "Negative feedback",
  description: "gives a reply that gets a thumbs-down or a low rating",
  advice: "Start here: these are the users' own verdicts.",
  applies: ({ turn }) => turn.steps.some(({ message }) => message.feedback),
  find({ turns, conversation }) {
    const highest = conversation.messages.reduce((most, { feedback }) => Math.max(most, feedback?.rating ?? 0), 0);
    const found: Detection[] = [];
    for (const here of turns) {
      for (const { index, message } of here.turn.steps) {
        const { feedback } = message;
        if (!feedback || !isLow(feedback, highest)) continue;
        const verdict = feedback.positive === false ? "a thumbs-down" : `a rating of ${feedback.rating}`;
        const reason = () =>
          `The user gave this reply ${verdict}${feedback.comment ? `: ${inQuotes(feedback.comment)}` : ""}.`;
        found.push(flag(here, 1, () => ({ reason: reason(), evidence: citeAnswer(here) }), index));
      }
    }
    return found;
  },
};
