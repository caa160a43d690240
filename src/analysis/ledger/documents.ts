import type { Requirement } from "../../transcript/analysis.ts";
import type { PlacedTurn } from "../dialogue/placed-turn.ts";
import { matchesOf } from "../text/matches.ts";
import { excerpt } from "../text/quote.ts";
import type { Sentence } from "../text/scan.ts";
import { type Violation, violation } from "./violation.ts";

const HEADING =
  /(?:^|\n)[ \t]*(?:\[(\d{1,4})\]|(?:document|doc|article|source|passage|conversation|documento|art[ií]culo|fuente) \[?(\d{1,4})\]?[:.])/iy;
const CITATION = /\[(\d[\d, ]{0,60})\]|\b(?:document|doc|article|source|documento|fuente) (\d{1,4})/gi;
const SHORTEST_PROMPT = 80;

export const opensDocument = ({ text, numbers }: Sentence): boolean =>
  numbers.length > 0 && text.slice(0, 30).search(HEADING) === 0;

/** Tries the pattern at each line's start, which is far quicker than letting it search the text. */
function headingsIn(prompt: string): RegExpExecArray[] {
  const headings: RegExpExecArray[] = [];
  if (prompt.length < SHORTEST_PROMPT || !prompt.includes("\n")) return headings;
  for (let at = 0; at >= 0; at = prompt.indexOf("\n", at + 1)) {
    HEADING.lastIndex = at;
    const match = HEADING.exec(prompt);
    if (match) headings.push(match);
  }
  return headings;
}

/** Numbered documents that the user supplies. An answer uses one by citing it. */
export function trackDocuments(turns: PlacedTurn[]): { entries: Requirement[]; violations: Violation[] } {
  const documents = new Map<number, Requirement>();
  const violations: Violation[] = [];
  const supplies: Requirement[] = [];
  for (const here of turns) {
    const { prompt, reply } = here.turn;
    for (const match of headingsIn(prompt)) {
      const number = Number(match[1] ?? match[2]);
      if (documents.has(number)) continue;
      const line =
        prompt
          .slice(match.index, match.index + 200)
          .trimStart()
          .split("\n\n")[0] ?? "";
      const entry: Requirement = {
        origin: "user",
        turn: here.index,
        quote: excerpt(line, 0, 80),
        replacedAt: null,
        usedAt: [],
        droppedAt: [],
      };
      documents.set(number, entry);
      if (supplies.at(-1)?.turn !== here.index) supplies.push(entry);
    }
    if (documents.size === 0 || !here.attempt) continue;
    const numbers = matchesOf(CITATION, reply).flatMap((match) => (match[1] ?? match[2] ?? "").split(",").map(Number));
    const cited = [...new Set(numbers)].flatMap((number) => documents.get(number) ?? []);
    for (const entry of cited) entry.usedAt.push(here.index);
    const isMiddle = ({ turn }: Requirement): boolean => turn > here.request.topicStart && turn < here.index;
    const [first, second] = supplies.slice(-12).filter(isMiddle);
    // One turn's documents may be beside the point; those of two or more seldom all are.
    if (!first || !second || cited.length === 0 || cited.some(isMiddle)) continue;
    for (const entry of [first, second]) entry.droppedAt.push(here.index);
    const reason = () =>
      `The answer cites none of the documents that the user supplied between turn ${first.turn} and turn ${here.index - 1}.`;
    violations.push(violation(first, here, "skipsDocuments", reason));
  }
  return { entries: [...documents.values()], violations };
}
