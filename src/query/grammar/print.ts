import { readKey } from "../clause-key.ts";
import { METADATA_PREFIX } from "../fields.ts";
import type { Filter } from "../filter.ts";
import { type Condition, isPlain } from "./condition.ts";
import { OPERATORS } from "./terms.ts";

/** Text that a conversation must hold, or must not. */
export interface Phrase {
  text: string;
  negated: boolean;
  /** The text is any other condition that the filter cannot hold, as `printCondition` writes it. */
  isExpression?: boolean;
}

export interface Query {
  filter: Filter;
  phrases: Phrase[];
}

export interface NamedDataset {
  id: string;
  name: string;
}

export function quoted(text: string): string {
  return `"${text.replaceAll('"', '""')}"`;
}

export function printName(name: string): string {
  return /^[\p{L}\p{N}_.-]+$/u.test(name) ? name : METADATA_PREFIX + quoted(name.slice(METADATA_PREFIX.length));
}

export function printValue(value: string): string {
  return /^[^\s,"“<>=/:()][^\s,()]*$/.test(value) ? value : quoted(value);
}

function printWord(text: string): string {
  return /^[\p{L}_][^\s:<>=(),]*$/u.test(text) && !OPERATORS.includes(text) ? text : quoted(text);
}

function printPhrase({ text, negated, isExpression }: Phrase): string {
  return (negated ? "-" : "") + (isExpression ? text : printWord(text));
}

export function printPhrases(phrases: Phrase[]): string {
  return phrases.map(printPhrase).join(" ");
}

/** As one term, which keeps its meaning beside any other. */
export function printCondition(condition: Condition): string {
  switch (condition.type) {
    case "text": {
      const { part, text, flags } = condition;
      if (flags !== undefined) return `${part}:/${text}/${flags}`;
      return part === "text" ? printWord(text) : `${part}:${printWord(text)}`;
    }
    case "field":
      return printName(condition.name) + (condition.comparison || ":") + condition.values.map(printValue).join(",");
    case "not":
      return `-${printCondition(condition.of)}`;
    case "turn":
    case "call":
      return `${condition.type}${condition.which}(${printWhole(condition.of)})`;
    default:
      return `(${printWhole(condition)})`;
  }
}

/** Without the outermost brackets. */
function printWhole(condition: Condition): string {
  if (condition.type === "order") {
    const { of, negated, side, other } = condition;
    // Between two plain words, an operator would be read as a third.
    const named = isPlain(other) ? "text:" : "";
    return `${printCondition(of)} ${negated ? "NOT " : ""}${side} ${named}${printCondition(other)}`;
  }
  if (!("terms" in condition)) return printCondition(condition);
  const choices = condition.terms.flatMap((term) => (term.type === "field" && !term.comparison ? term.name : []));
  const space = new Set(choices).size < choices.length ? " AND " : " ";
  return condition.terms.map(printCondition).join(condition.type === "or" ? " OR " : space);
}

/** A dataset goes by its name, unless another has the same. */
export function datasetWord(id: string, datasets: NamedDataset[]): string {
  const name = datasets.find((one) => one.id === id)?.name;
  return name && datasets.every((one) => one.id === id || one.name !== name) ? name : id;
}

export function printQuery({ filter, phrases }: Query, datasets: NamedDataset[]): string {
  const clauses = Object.entries(filter).flatMap(([key, values]) => {
    const { negated, name, comparison } = readKey(key);
    const start = (negated ? "-" : "") + printName(name);
    const words = values.map((value) => printValue(name === "dataset" ? datasetWord(value, datasets) : value));
    if (comparison) return words.map((limit) => start + comparison + limit);
    return words.length > 0 ? `${start}:${words.join(",")}` : [];
  });
  return [...clauses, ...phrases.map(printPhrase)].join(" ");
}
