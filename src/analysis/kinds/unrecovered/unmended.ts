import type { ConversationIndex } from "../../conversation-index.ts";
import { type Candidate, ramp } from "../../fitted/model.ts";
import { REACTS } from "../../reactions/cues.ts";
import type { Reaction } from "../../reactions/reactions.ts";
import { citeAnswer } from "../../reading.ts";
import { likeness } from "../../text/number-set.ts";
import { inQuotes } from "../../text/quote.ts";
import { isUnchanged } from "../chat/assistant-repeats.ts";
import { citeReaction } from "../chat/reactions.ts";
import { candidate } from "../kind.ts";

const objection = (reaction?: Reaction): number => reaction?.user_corrects?.chance ?? 0;
const insistence = (reaction?: Reaction): number => Math.max(objection(reaction), reaction?.user_repeats?.chance ?? 0);
const LIKELY = 0.45;

/** The user objects to a reply, and then goes on objecting, or gets the same answer back, and is never content. */
export function unmendedReplies({ turns, reactions }: ConversationIndex): Candidate[] {
  const found: Candidate[] = [];
  for (let at = 0; at < reactions.length; at++) {
    const [first, here, start] = [reactions[at] as Reaction, turns[at], at];
    if (!here || objection(first) < LIKELY) continue;
    // One message of another sort between two objections does not make them two errors.
    while (insistence(reactions[at + 1]) >= LIKELY || objection(reactions[at + 2]) >= LIKELY) at++;
    const run = reactions.slice(start, at + 1);
    const last = run.at(-1) ?? first;
    const sign = first.user_corrects;
    const final = last.next;
    const unchanged = final !== undefined && isUnchanged(final, last.here);
    const alike = final ? likeness(final.terms, last.here.terms) : 0;
    if (!sign || (run.length === 1 && !unchanged)) continue;
    const after = reactions[at + 1];
    const grounds = {
      pro: {
        userObjects: objection(first),
        objectsAgain: run.length > 1 ? objection(last) : 0,
        keepsInsisting: ramp(run.length, 1, 3),
        answerUnchanged: unchanged,
        answerAlike: ramp(alike, 0.5, 0.9),
        lastsToTheEnd: !after,
        aboutCode: here.reply.hasCode,
      },
      con: {
        unmended: true,
        onlyTalks: !here.reply.hasCode && here.numbers.size === 0,
        userContent: ((after?.cues ?? 0) & REACTS.praises) !== 0,
        editsProse: !here.reply.hasCode && !unchanged && alike > 0.5,
        noAnswer: !here.attempt,
      },
    };
    const sequel =
      run.length > 1
        ? `and was still not satisfied with the reply in turn ${last.here.index}`
        : `and got the same answer back`;
    const explain = () => ({
      reason: `The user came back with ${inQuotes(sign.sentence.text)}, ${sequel}. Nothing later shows it put right.`,
      evidence: [
        ...citeAnswer(here),
        ...citeReaction(first, sign.sentence.text),
        ...(run.length > 1
          ? citeReaction(last, (last.user_corrects ?? last.user_repeats)?.sentence.text ?? "")
          : citeAnswer(final ?? here)),
      ],
    });
    found.push(candidate(here, grounds, explain));
  }
  return found;
}
