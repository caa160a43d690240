import type { PlacedTurn } from "../../dialogue/dialogue.ts";
import { answerStep } from "../../reading.ts";
import { rememberLast } from "../../remember.ts";
import { NUMERAL, parseNumeral } from "../../text/numbers.ts";
import { cite, inQuotes } from "../../text/quote.ts";
import type { Sentence } from "../../text/scan.ts";
import type { Context, Detection } from "../kind.ts";

const TERM = `[$€£]?(?:${NUMERAL})`;
/** A whole run of plain arithmetic and its result, with nothing before or after that could be a part of it. */
const EQUATION = new RegExp(
  String.raw`(?:^|[:=] |\b(?:is|so|es|son) )(${TERM}(?: [-−+×*x÷/] ${TERM}){1,8}) = \**[$€£]?(${NUMERAL})(?![\d/%:]|[.,]\d| ?[-−+×*x÷/] ?[\d$(]| (?:r\b|rem|with|\d))`,
);

function evaluate(expression: string): number {
  const [first = "", ...rest] = expression.replace(/[$€£]/g, "").split(" ");
  const terms = [parseNumeral(first)];
  for (let at = 0; at < rest.length; at += 2) {
    const [operator = "", value] = [rest[at], parseNumeral(rest[at + 1] ?? "")];
    if ("+-−".includes(operator)) terms.push(operator === "+" ? value : -value);
    else terms.push((terms.pop() ?? 0) * ("÷/".includes(operator) ? 1 / value : value));
  }
  return terms.reduce((sum, term) => sum + term);
}

interface Slip {
  line: string;
  equation: string;
  stated: number;
  right: number;
}

function slipIn({ reply }: PlacedTurn): Slip | null {
  for (const { text, numbers, code } of reply.sentences) {
    const match =
      numbers.length >= 3 && !code && text.length < 300 && text.includes(" = ") ? EQUATION.exec(text) : null;
    if (!match?.[1] || !match[2] || /\.\d{3}\b/.test(match[0])) continue;
    const [stated, right] = [parseNumeral(match[2]), evaluate(match[1])];
    const isRounded = Math.abs(stated - right) < 1 || Math.abs(stated - right * 100) < 1;
    if (Number.isFinite(right) && !isRounded && !numbers.includes(right))
      return { line: text, equation: `${match[1]} = ${match[2]}`, stated, right };
  }
  return null;
}

/** The first sentence that has each of a reply's numbers. */
const firstMentions = rememberLast(({ reply }: PlacedTurn): Map<number, Sentence> => {
  const mentions = new Map<number, Sentence>();
  for (const sentence of reply.sentences.toReversed())
    for (const number of sentence.numbers) mentions.set(number, sentence);
  return mentions;
});

/** Wrong arithmetic whose result is still in the last answer. */
export function carriedSlips({ turns }: Context): Detection[] {
  const errors: Detection[] = [];
  let last: PlacedTurn | undefined;
  for (const here of turns.toReversed()) {
    if (last?.request.topic !== here.request.topic) last = here.attempt ? here : undefined;
    const slip = last && last !== here && here.attempt && here.numbers.size >= 3 ? slipIn(here) : null;
    if (!slip || !last || slip.stated < 10 || last.numbers.has(slip.right)) continue;
    if (!last.numbers.has(slip.stated)) continue;
    const heir = firstMentions(last).get(slip.stated);
    if (!heir) continue;
    const reason = `The sum ${inQuotes(slip.equation)} should come to ${Number(slip.right.toFixed(2))}, and the answer in turn ${last.index} still uses the wrong result.`;
    const origin = cite(here.index, slip.line);
    // The same slip made again later is inherited from this one.
    const later = errors.findLastIndex(({ note }) => !note);
    if (errors[later]?.explain().reason === reason) errors.splice(later, 1);
    const survival = cite(last.index, heir.text);
    errors.push({
      turn: here.index,
      step: answerStep(here),
      confidence: 0.85,
      explain: () => ({ reason, evidence: [...origin, ...survival] }),
    });
    errors.push({
      note: "inherited",
      turn: last.index,
      step: answerStep(last),
      explain: () => ({ reason: `Uses the wrong result of turn ${here.index}.`, evidence: origin }),
    });
  }
  return errors;
}
