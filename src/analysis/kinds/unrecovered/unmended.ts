import type { ConversationIndex } from "../../conversation-index.ts";
import { type Candidate, ramp } from "../../fitted/model.ts";
import { CONDUCT, REACTS } from "../../reactions/cues.ts";
import { insistenceOf, objectionOf } from "../../reactions/objection.ts";
import type { Reaction } from "../../reactions/sign.ts";
import { citeAnswer } from "../../reading.ts";
import { REPLY } from "../../response/reply-cues.ts";
import { likeness, overlap } from "../../text/number-set.ts";
import { inQuotes } from "../../text/quote.ts";
import { isUnchanged } from "../chat/assistant-repeats.ts";
import { citeReaction } from "../chat/reactions.ts";
import { candidate } from "../kind.ts";

const LIKELY = 0.5;

/** The user disputes a short answer, and the next reply has the same figures and owns up to nothing. */
function keepsFigures({ here, next, cues, answer, user_corrects }: Reaction): boolean {
  if (!next || next.reply.hasCode || next.turn.reply.length > 400 || answer & (CONDUCT.ownsUp | CONDUCT.redoes))
    return false;
  // To read back only the part that was corrected is to take the correction.
  if (next.reply.cues & REPLY.confirms && next.numbers.size < here.numbers.size) return false;
  const disputes = cues & (REACTS.wrong | REACTS.doubts | REACTS.denies) || user_corrects?.grounds.pro.contrasts;
  return Boolean(disputes) && overlap(next.numbers, here.numbers) === 1;
}

/** The user objects to a reply, and then goes on objecting, or gets the same answer back, and is never content. */
export function unmendedReplies({ turns, reactions }: ConversationIndex): Candidate[] {
  const found: Candidate[] = [];
  let sameTroubleUntil = 0;
  for (let at = 0; at < reactions.length; at++) {
    const [first, here, start] = [reactions[at] as Reaction, turns[at], at];
    if (!here || objectionOf(first) < LIKELY) continue;
    // One message of another sort between two objections does not make them two errors.
    while (insistenceOf(reactions[at + 1]) >= LIKELY || objectionOf(reactions[at + 2]) >= LIKELY) at++;
    const run = reactions.slice(start, at + 1);
    const last = run.at(-1) ?? first;
    const sign = first.user_corrects;
    const final = last.next;
    const unchanged = final !== undefined && isUnchanged(final, last.here);
    const alike = final ? likeness(final.terms, last.here.terms) : 0;
    const standsFirm = keepsFigures(last);
    if (!sign || (run.length === 1 && final && !unchanged && !standsFirm)) continue;
    // An agent that holds to its policy, or to what it looked up, may well be the one who is right.
    if (here.service && (first.wasDeclined || (standsFirm && here.calls.some(({ effect }) => effect === "read"))))
      continue;
    // The user is content in the end, or this is the same trouble come back.
    if (reactions.slice(at + 1, at + 4).some(({ cues }) => cues & REACTS.praises) || start < sameTroubleUntil) continue;
    sameTroubleUntil = at + 4;
    const prose = !here.reply.hasCode && !unchanged && !standsFirm;
    const grounds = {
      unconfirmed: prose,
      pro: {
        answerUnchanged: unchanged,
        answerAlike: ramp(alike, 0.5, 0.9),
        standsFirm,
        endsAnnoyed: last.user_frustrated?.chance ?? 0,
        saysItFails: run.some(({ cues }) => cues & (REACTS.fails | REACTS.persists | REACTS.wrong)),
        aboutCode: here.reply.hasCode,
      },
      con: {
        unmended: true,
        onlyTalks: !here.reply.hasCode && here.numbers.size === 0,
        prose,
        editsProse: prose && alike > 0.5,
      },
    };
    const alone = final ? "and got the same answer back" : "and got no reply";
    const sequel = run.length > 1 ? `and was still not satisfied with the reply in turn ${last.here.index}` : alone;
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
