import { sort } from "d3-array";
import { fieldNamed, METADATA_PREFIX, MISSING, reader } from "../fields.ts";
import { applyFilter, type Filter } from "../filter.ts";
import { countBy } from "../grouping.ts";
import { COMPARISONS, QUANTITIES } from "../quantities.ts";
import { toolCounts } from "../signal-filters.ts";
import { BEFORE, SINCE } from "../start-times.ts";
import { PARTS } from "./condition.ts";
import { loosely } from "./nearest.ts";
import { datasetWord, printName, printValue } from "./print.ts";
import { readQuery } from "./read.ts";
import { type Place, termsOf } from "./terms.ts";
import { FLAGS, labelOf, type Vocabulary } from "./vocabulary.ts";

export interface Suggestion {
  shown: string;
  about?: string;
  /** Under the query's other field terms. Its text is not searched for this. */
  conversations?: number;
  /** The whole query once this is taken, and where the caret then stands. */
  query: string;
  caret: number;
}

const MAX_VALUES = 50;

const AGES = ["24h", "7d", "30d"];
const STARTS = [
  ...Object.entries(PARTS).map(([name, about]) => [`${name}:`, `${about} a word, "a phrase" or a /pattern/`]),
  ["turn:(", "All within one turn"],
  ["turn:last(", "All within the last turn"],
  ["call:(", "All within one call and its result"],
];
const LINKS = [
  ["OR", "Either side"],
  ["AND", "Both sides"],
  ["AFTER", "With an earlier…"],
  ["NOT AFTER", "With no earlier…"],
  ["BEFORE", "With a later…"],
  ["NOT BEFORE", "With no later…"],
];

/** What could stand at the caret: a role, an operator, the name of a field, or one of its values. */
export function complete(text: string, caret: number, vocabulary: Vocabulary): Suggestion[] {
  const holdsCaret = ({ start, end }: Place): boolean => start <= caret && caret <= end;
  const put = ({ start, end }: Place, written: string): Pick<Suggestion, "query" | "caret"> => ({
    query: text.slice(0, start) + written + text.slice(end),
    caret: start + written.length,
  });
  const fields = (typed: string, place: Place, withSign: boolean): Suggestion[] =>
    namesLike(typed, vocabulary).map((name) => {
      const shown = printName(name) + (withSign ? (QUANTITIES.has(name) ? signFor(name) : ":") : "");
      return { shown, about: name.startsWith(METADATA_PREFIX) ? "Metadata" : labelOf(name), ...put(place, shown) };
    });
  const names = (typed: string, place: Place): Suggestion[] => {
    const before = text.slice(0, place.start);
    const followsTerm = /(?<!\b(?:OR|AND|NOT|AFTER|BEFORE))(?<=[^\s(])\s+$/.test(before);
    const offer = (options: string[][], start: string, space = ""): Suggestion[] =>
      options.flatMap(([shown = "", about]) =>
        shown.startsWith(start) ? { shown, about, ...put(place, shown + space) } : [],
      );
    return [
      ...offer(followsTerm ? LINKS : [], typed, " "),
      ...offer(STARTS, typed.toLowerCase()),
      ...fields(typed, place, true),
    ];
  };
  for (const { whole, field, mark } of termsOf(text, (name) => vocabulary.nameFor(name) !== undefined)) {
    if (mark === "(" && caret === whole.end) continue;
    if (mark === ")" && caret === whole.start) continue;
    const name = field && vocabulary.nameFor(field.name.text);
    if (field && holdsCaret(field.name)) return fields(field.name.text, field.name, false);
    if (!field || !name) {
      if (holdsCaret({ start: whole.start, end: Math.max(whole.end, field?.end ?? 0) }))
        return whole.quoted || field ? [] : names(whole.text, whole);
    } else if (holdsCaret({ start: field.name.end, end: field.end })) {
      const value = field.values.find(holdsCaret);
      if (!value || COMPARISONS.has(field.sign) || value.flags !== undefined) return [];
      const { filter } = readQuery(text.slice(0, whole.start) + text.slice(field.end), vocabulary);
      const taken = field.values.filter((one) => one !== value).map((one) => one.text);
      return valuesLike(name, value.text, filter, vocabulary)
        .filter(({ word }) => !taken.includes(word))
        .map(({ word, conversations }) => ({
          shown: printValue(word),
          about: word === MISSING ? "Not recorded" : undefined,
          conversations,
          ...put(value, printValue(word) + (value.end === text.length ? " " : "")),
        }));
    }
  }
  return names("", { start: caret, end: caret });
}

/** The comparison that is most often wanted. */
function signFor(quantity: string): string {
  return quantity === "score" ? "<" : ">";
}

function namesLike(typed: string, { offered }: Vocabulary): string[] {
  const own = loosely(typed);
  if (own === "" && typed !== "") return [];
  return offered.filter((name) =>
    [name, name.replace(METADATA_PREFIX, "")].some((one) => loosely(one).startsWith(own)),
  );
}

/** Those that begin with what was typed come first, and then the commonest. */
function valuesLike(
  name: string,
  typed: string,
  { [name]: _, ...others }: Filter,
  vocabulary: Vocabulary,
): { word: string; conversations: number }[] {
  const rows = applyFilter(vocabulary.rows, others);
  const counts = name === "tool" ? toolCounts(rows) : fieldNamed(name) && countBy(rows, reader(name));
  const countOf = (value: string): number => {
    if (counts) return counts.get(value) ?? 0;
    const isNo = FLAGS.includes(name) && value === "no";
    return applyFilter(rows, { [isNo ? `-${name}` : name]: [value] }).length;
  };
  const own = loosely(typed);
  const matches = (name === SINCE || name === BEFORE ? AGES : (vocabulary.valuesOf(name) ?? [])).flatMap((value) => {
    const word = name === "dataset" ? datasetWord(value, vocabulary.datasets) : value;
    const at = loosely(word).indexOf(own);
    return at < 0 ? [] : { word, isInside: at > 0, conversations: countOf(value) };
  });
  return sort(
    matches,
    ({ isInside }) => isInside,
    ({ conversations }) => -conversations,
  ).slice(0, MAX_VALUES);
}
