import type { PlacedTurn } from "../dialogue/placed-turn.ts";
import { USER } from "../dialogue/user-cues.ts";
import { REPLY } from "../response/reply-cues.ts";
import { matchesOf } from "../text/matches.ts";
import { NUMERAL, parseNumeral } from "../text/numbers.ts";
import { cite } from "../text/quote.ts";
import type { Sentence } from "../text/scan.ts";
import type { Fact, Limit } from "./model.ts";
import { type Violation, violation } from "./violation.ts";

const CEILING =
  /\b(?:under|below|within|max(?:imum)?|at most|(?:no|not) (?:\w+ )?(?:more|longer) than|less than|fewer than|exceed|(?:not|can['’]t|don['’]t) (?:go|spend) (?:over|above|more)|budget|limit|cap|tops|up to|or (?:less|fewer)|m[aá]ximo|menos de|presupuesto|l[ií]mite|tope|no (?:\w+ ){0,2}(?:m[aá]s|pasar?|pase) de)\b/i;
const LENGTH = /(\d+)[ -](?:(words?|palabras)|characters?|chars|caracteres)\b/i;
const ABOUT_INPUT =
  /\b(?:input|string|each|every|can be|can have|field|column|password|name|title|subject|headline)\b/i;
const MONEY = new RegExp(
  String.raw`[$€£] ?(${NUMERAL})(?![\dk])|(${NUMERAL}) ?(?:[€$]|euros?|dollars?|d[oó]lares|pounds|usd|eur)`,
  "gi",
);

const amountsIn = (text: string): number[] =>
  matchesOf(MONEY, text.slice(0, 400)).map(([, before, after]) => parseNumeral(before ?? after ?? ""));

export function limitIn({ text, cues, numbers }: Sentence): Limit | null {
  if (!(cues & USER.limits) || numbers.length === 0 || text.length > 300 || !CEILING.test(text)) return null;
  const length = LENGTH.exec(text);
  if (length && ABOUT_INPUT.test(text)) return null;
  if (length) return { unit: length[2] ? "words" : "characters", most: Number(length[1]) };
  const [most, second] = amountsIn(text);
  return most !== undefined && second === undefined ? { unit: "money", most } : null;
}

/** Limits on length are among the instructions about form, and are checked with those. */
export function exceedsLimit({ limit, entry, request, sentence }: Fact, here: PlacedTurn): Violation | null {
  if (limit?.unit !== "money") return null;
  if (here.calls.length > 0 || (request.cues & USER.quantifies && !(sentence.cues & USER.constrains))) return null;
  const priced = here.reply.sentences.filter(({ numbers }) => numbers.length > 0);
  // An answer that names the ceiling, or says it is over, has not forgotten it.
  if (
    here.numbers.has(limit.most) ||
    /\b(?:over|above|exceeds|supera)\b.{0,12}(?:budget|presupuesto)/i.test(here.turn.reply)
  )
    return null;
  const perUnit = /\b(?:per|each|a (?:night|day|head|month)|por|cada)\b/i.test(sentence.text);
  const over = priced.find(
    ({ text, cues }) =>
      !(cues & REPLY.negates) &&
      amountsIn(text).length > 0 &&
      (perUnit ? Math.min : Math.max)(...amountsIn(text)) > limit.most &&
      !(perUnit && /total/i.test(text)),
  );
  if (!over) return null;
  const reason = () =>
    `The answer goes over the spending limit of ${limit.most} that the user set in turn ${entry.turn}.`;
  return violation(entry, here, "overBudget", reason, () => cite(here.index, over.text));
}
