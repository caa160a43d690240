import { isRequest } from "../dialogue/moves.ts";
import type { PlacedTurn } from "../dialogue/placed-turn.ts";
import { USER } from "../dialogue/user-cues.ts";
import type { Statement } from "../dialogue/vocabulary.ts";
import { shareIn } from "../text/number-set.ts";
import { hasRate, hasValue } from "../text/numbers.ts";
import { excerpt } from "../text/quote.ts";
import { bansIn } from "./bans.ts";
import { choiceIn } from "./choices.ts";
import { formIn } from "./forms.ts";
import { limitIn } from "./limits.ts";
import type { Fact } from "./model.ts";

/** Small talk and bare politeness are not requirements. */
export function isSmallTalk({ sentence: { cues, numbers, terms, code, text } }: Statement): boolean {
  if (code || numbers.length + terms.length === 0) return true;
  if (cues & (USER.constrains | USER.mandates | USER.revises | USER.corrects)) return false;
  const introduces = text.trimEnd().endsWith(":") && numbers.length === 0 && !(cues & (USER.requests | USER.edits));
  return (
    introduces || (cues & USER.chats) !== 0 || ((cues & USER.accepts) !== 0 && numbers.length === 0 && terms.length < 3)
  );
}

const LONGEST_OWN_PROMPT = 800;

export function factOf(said: Statement, here: PlacedTurn, previous: PlacedTurn | undefined, parsed?: Fact[]): Fact {
  const { sentence } = said;
  const asks = previous && !previous.attempt ? previous.asks : [];
  const answers = asks.length === 1 && !isRequest(sentence) ? (asks[0] ?? null) : null;
  const known = parsed?.find((fact) => fact.sentence === sentence);
  const bans = known?.bans ?? (sentence.question ? [] : bansIn(sentence));
  const quote =
    known?.entry.quote ?? excerpt(sentence.text.slice(0, 400).replace(/^(?:[-*•]\s+|(?:also|and|oh),\s+)+/i, ""));
  return {
    sentence,
    terms: said.terms,
    numbers: said.numbers,
    novelTerms: said.novelTerms,
    novelNumbers: said.novelNumbers,
    isNew: true,
    entry: { origin: "user", turn: here.index, quote, replacedAt: null, usedAt: [], droppedAt: [] },
    request: here.request,
    answers,
    isWholeTurn: here.prompt.sentences.length === 1,
    pasted: here.turn.prompt.length > LONGEST_OWN_PROMPT,
    isRate: sentence.text.includes("%"),
    bans,
    limit: known ? known.limit : limitIn(sentence),
    choice: known?.answers === answers ? known.choice : sentence.question ? null : choiceIn(sentence, answers, bans),
    form: known ? known.form : formIn(sentence),
    tried: (sentence.cues & USER.tried) !== 0,
    doubtful: false,
    changesMind: false,
    lastUse: null,
    unreadUses: [],
    results: null,
    counts: known?.counts ?? null,
  };
}

/** Whether a turn's reply or tool calls hold the fact's numbers or, where it has none, most of its own words. */
export function isUsed({ numbers, terms, sentence, choice, isRate }: Fact, here: PlacedTurn): boolean {
  if (numbers.length > 0) {
    if (here.numbers.size === 0) return false;
    // A rate has no other unit: 10% is not used by a total of 1,000.
    const has = isRate ? hasRate : hasValue;
    for (const number of numbers) if (has(here.numbers, number)) return true;
    return false;
  }
  if (choice && here.terms.countOf(choice.chosen) > 0) return true;
  return shareIn(terms.length > 0 ? terms : sentence.terms, here.terms) >= 0.5;
}
