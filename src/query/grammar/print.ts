import { readKey } from "../clause-key.ts";
import { METADATA_PREFIX } from "../fields.ts";
import type { Filter } from "../filter.ts";
import { termsOf } from "./terms.ts";

/** Text that a conversation must hold, or must not. */
export interface Phrase {
  text: string;
  negated: boolean;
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
  return /^[^\s,"“<>=][^\s,]*$/.test(value) ? value : quoted(value);
}

/** Words that other search boxes take for operators. */
export const OPERATORS = ["AND", "OR", "NOT"];

function printPhrase({ text, negated }: Phrase): string {
  const isPlain = /^[\p{L}_][^\s:<>=]*$/u.test(text) && !OPERATORS.includes(text);
  return (negated ? "-" : "") + (isPlain ? text : quoted(text));
}

export function printPhrases(phrases: Phrase[]): string {
  return phrases.map(printPhrase).join(" ");
}

/** Reads a search that has no field terms. */
export function phrasesOf(search: string): Phrase[] {
  return termsOf(search, () => false)
    .map(({ whole: { text }, negated }) => ({ text, negated }))
    .filter(({ text }) => text !== "");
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
