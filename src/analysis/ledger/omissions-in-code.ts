import type { PlacedTurn } from "../dialogue/placed-turn.ts";
import { matchesOf } from "../text/matches.ts";
import { stemOf, stemsOf } from "../text/words.ts";
import type { Fact } from "./model.ts";

const SEPARATORS: [RegExp, RegExp][] = [
  [/semicolon|punto y coma/i, /["'];\s?["']|\w;\w/],
  [/\btabs?\b|tabula/i, /\\t|\t|tsv|excel-tab/],
  [/\bpipes?\b/i, /\|/],
];

/** Whether a separator asked for by name is missing. Null where the fact names none. */
export function missesSeparator({ sentence: { text } }: Fact, { turn: { reply } }: PlacedTurn): boolean | null {
  const separator = SEPARATORS.find(([name]) => name.test(text));
  return separator ? /delimit|separa/i.test(text) && /["'],["']|csv/.test(reply) && !separator[1].test(reply) : null;
}

const SETTING = /([A-Za-z]{3,20})["']?(?: ?[=:] ?| )\d/g;

/** Code sets the thing that the user named to another number: `timeout=30` after "a timeout of 5 seconds". */
export function setsOtherwise({ sentence, numbers }: Fact, { reply }: PlacedTurn): boolean {
  if (numbers.length !== 1 || sentence.words > 12 || /\b(?:example|e\.g|up to|between|can be)\b/i.test(sentence.text))
    return false;
  const wanted = /\b(?:top|first)\b/i.test(sentence.text) ? [...sentence.terms, stemOf("limit")] : sentence.terms;
  return reply.sentences.some(
    ({ code, text, numbers: set }) =>
      code &&
      set.some((number) => number > 1) &&
      matchesOf(SETTING, text.slice(0, 200)).some(([, name = ""]) => wanted.includes(stemOf(name))),
  );
}

const FILTERS =
  /\b(?:exclude|excluding|only|ignore|skip|leave out|filter|must not|shouldn['’]t|don['’]t (?:count|include)|excluye|s[oó]lo|ignora)\b/i;
const SORTS = /\b(?:sort(?:ed)?|order(?:ed)? (?:it |them )?by|newest first|oldest first|ordena\w*)\b/i;
const FILTERING = stemsOf("exclude ignore skip leave filter count excluye ignora rows records");

/** A query has no condition, or no ordering, although the user asked for one. */
export function skipsClause({ sentence: { text }, terms }: Fact, here: PlacedTurn): boolean {
  const { reply } = here.turn;
  if (reply.length > 1500 || !reply.includes("SELECT ") || !reply.includes("FROM ")) return false;
  if (SORTS.test(text)) return !reply.includes("ORDER BY");
  const literal = /["'“‘]([\w -]{1,30})["'”’]/.exec(text)?.[1];
  if (literal && FILTERS.test(text) && !reply.includes("WHERE")) return !/["']/.test(reply);
  const subjects = terms.filter((term) => !FILTERING.has(term));
  if (!FILTERS.test(text) || subjects.length === 0 || subjects.some((term) => here.terms.has(term))) return false;
  return (
    !/\b(?:WHERE|HAVING|LIMIT)\b/.test(reply) ||
    (subjects.length <= 2 && /\b(?:exclu|ignor|skip|leave)/i.test(text) && !/<>|!=|\bNOT\b|\bNULL\b|false/.test(reply))
  );
}
