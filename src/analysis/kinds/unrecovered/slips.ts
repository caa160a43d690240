import type { ConversationIndex } from "../../conversation-index.ts";
import type { PlacedTurn } from "../../dialogue/placed-turn.ts";
import type { Proposal } from "../../fitted/model.ts";
import { rememberLast } from "../../remember.ts";
import { NUMERAL, parseNumeral } from "../../text/numbers.ts";
import { cite, inQuotes } from "../../text/quote.ts";
import type { Sentence } from "../../text/scan.ts";
import { candidate, note } from "../kind.ts";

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

interface Miscalculation {
  line: string;
  equation: string;
  stated: number;
  right: number;
}

function miscalculationIn({ reply }: PlacedTurn): Miscalculation | null {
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
export function carriedMiscalculations({ turns }: ConversationIndex): Proposal[] {
  const errors: Proposal[] = [];
  let last: PlacedTurn | undefined;
  let latest: { at: number; equation: string; last: PlacedTurn } | undefined;
  for (const here of turns.toReversed()) {
    if (last?.request.topic !== here.request.topic) last = here.attempt ? here : undefined;
    const slip = last && last !== here && here.attempt && here.numbers.size >= 3 ? miscalculationIn(here) : null;
    if (!slip || !last || slip.stated < 10 || last.numbers.has(slip.right)) continue;
    const { stated, equation, right, line } = slip;
    const final = last;
    const repeat = last.numbers.has(stated) && firstMentions(last).get(stated);
    if (!repeat) continue;
    // The same slip made again later is inherited from this one.
    if (latest?.equation === equation && latest.last === last) errors.splice(latest.at, 1);
    latest = { at: errors.length, equation, last };
    errors.push(
      candidate(here, { pro: { carriesWrongSum: true }, con: {} }, () => ({
        reason: `The sum ${inQuotes(equation)} should come to ${Number(right.toFixed(2))}, and the answer in turn ${final.index} still uses the wrong result.`,
        evidence: [...cite(here.index, line), ...cite(final.index, repeat.text)],
      })),
      note(last, "inherited", () => ({
        reason: `Uses the wrong result of turn ${here.index}.`,
        evidence: cite(here.index, line),
      })),
    );
  }
  return errors;
}
