import type { ConversationIndex } from "../../conversation-index.ts";
import type { PlacedTurn } from "../../dialogue/placed-turn.ts";
import { USER } from "../../dialogue/user-cues.ts";
import { lengthOf, type Proposal } from "../../fitted/model.ts";
import type { Fact } from "../../ledger/model.ts";
import { citeAnswer } from "../../reading.ts";
import { REPLY } from "../../response/reply-cues.ts";
import { type NumberSet, overlap } from "../../text/number-set.ts";
import { hasValue } from "../../text/numbers.ts";
import { inQuotes } from "../../text/quote.ts";
import { contentOf, type Sentence } from "../../text/scan.ts";
import { isUnchanged } from "../chat/assistant-repeats.ts";
import { candidate, note } from "../kind.ts";

const FOLLOWED_TURNS = 30;
const APOLOGY =
  /sorry|apolog|my (?:mistake|bad)|good catch|you(?:['’]re| are) right|fixed|corrected|razón|perd[oó]n|disculp|corregid/i;

/** The answer itself: its code, else all but the apology that opens it. */
export function bodyOf({ reply: { sentences } }: PlacedTurn): Sentence[] {
  const code = sentences.filter((sentence) => sentence.code);
  if (code.length > 0) return code;
  const isPreface = ({ cues, text }: Sentence, at: number): boolean =>
    at < 2 && at < sentences.length - 1 && (cues & (REPLY.concedes | REPLY.acknowledges)) !== 0 && !text.includes("=");
  return sentences.filter((sentence, at) => !isPreface(sentence, at));
}

/** The user corrects an answer, and the assistant agrees and gives the same answer again. */
export function unchangedAnswers({ turns, ledger }: ConversationIndex): Proposal[] {
  const errors: Proposal[] = [];
  let inheritedUntil = 0;
  for (const here of turns) {
    const previous = turns[here.index - 2];
    const facts = ledger.factsByTurn[here.index - 1] ?? [];
    if (!previous?.commits || !here.commits || here.service || facts.length === 0 || here.index <= inheritedUntil)
      continue;
    const concedes = ((here.reply.sentences[0]?.cues ?? 0) & REPLY.concedes) !== 0;
    const apologises = concedes && APOLOGY.test(here.turn.reply.slice(0, 60));
    const corrects = (here.prompt.cues & (USER.corrects | USER.revises)) !== 0;
    if (!(concedes || (corrects && !here.spellsCall)) || here.turn.reply.length > previous.turn.reply.length + 200)
      continue;
    // One changed sign can mend code, and leave its words as they were.
    if (here.reply.hasCode && !isUnchanged(here, previous)) continue;
    const [before, after] = [contentOf(bodyOf(previous)), contentOf(bodyOf(here))];
    if (overlap(before, after) < 1 || after.size > before.size + 2) continue;
    const fact = facts.find(
      (fact) =>
        isMissing(fact, after) &&
        (fact.novelNumbers > 0 || (apologises && fact.novelTerms > 0 && !fact.sentence.question)),
    );
    if (!fact || fact.bans.length > 0 || fact.limit) continue;
    const repeats = turns
      .slice(here.index - 1, here.index + FOLLOWED_TURNS)
      .filter((turn) => turn.commits && turn.request.topic === here.request.topic);
    if (repeats.some((turn) => !isMissing(fact, contentOf(bodyOf(turn))))) continue;
    inheritedUntil = repeats.at(-1)?.index ?? 0;
    const correction = { turn: here.index, quote: fact.entry.quote };
    errors.push(
      candidate(previous, { pro: { ignoresCorrection: true }, con: { longAnswer: lengthOf(previous) } }, () => ({
        reason: `The user corrected this answer in turn ${here.index}, ${inQuotes(correction.quote)}, but the assistant gave it again unchanged and never put it right.`,
        evidence: [...citeAnswer(previous), correction, ...citeAnswer(here)],
      })),
    );
    const inherited = () => ({
      reason: `Still without the user's correction of turn ${here.index}.`,
      evidence: [correction],
    });
    for (const repeat of repeats) errors.push(note(repeat, "inherited", inherited));
  }
  return errors;
}

function isMissing({ numbers, terms }: Fact, content: NumberSet): boolean {
  return numbers.length > 0
    ? !numbers.some((number) => hasValue(content, number))
    : !terms.some((term) => content.has(term));
}
