import { greatest, least } from "d3-array";
import { readKey } from "../../query/clause-key.ts";
import type { Filter } from "../../query/filter.ts";
import { printPhrases, type Query } from "../../query/grammar/print.ts";
import { BEFORE, readTime, SINCE, writeTime } from "../../query/start-times.ts";
import type { Scope } from "../model.ts";

/** Ways to choose two cohorts, beside two values of a field. */
export const [BY_TIME, BY_QUERY] = ["time", "query"];

/** In milliseconds since 1970, up to and not including `to`. An end that is left out is open. */
interface Window {
  from?: number;
  to?: number;
}

export function during({ from, to }: Window): Filter {
  const written = (time: number): string[] => [writeTime(time)];
  return { ...(from !== undefined && { [SINCE]: written(from) }), ...(to !== undefined && { [BEFORE]: written(to) }) };
}

/** Null where the query says anything else. */
export function windowIn({ filter, phrases }: Query): Window | null {
  const isWindow = Object.entries(filter).every(([key, { length }]) => [SINCE, BEFORE].includes(key) && length === 1);
  const [from, to] = [SINCE, BEFORE].map((key) => filter[key]?.map(readTime)[0]);
  return isWindow && phrases.length === 0 ? { from, to } : null;
}

/** Null where the query says anything but one value of one field. */
export function valueIn({ filter, phrases }: Query): { field: string; value: string } | null {
  const [[field, [value, rival] = []] = [], ...others] = Object.entries(filter);
  const isAlone = rival === undefined && others.length + phrases.length === 0;
  return field && value !== undefined && isAlone && isChoice(field) ? { field, value } : null;
}

/** `model:a` chooses. `-model:a`, `score<1` and a time only narrow. */
export function isChoice(key: string): boolean {
  const { negated, comparison } = readKey(key);
  return !negated && !comparison && key !== SINCE && key !== BEFORE;
}

function joined(key: string, first: string[], second: string[]): string[] {
  if (isChoice(key)) return second;
  const all = [...first, ...second];
  const tightest = key === SINCE ? greatest(all, readTime) : key === BEFORE ? least(all, readTime) : undefined;
  return tightest ? [tightest] : all;
}

/** Both must hold, but where both choose values of one field, the second's choice stands. */
export function combined(first: Filter, second: Filter): Filter {
  const own = Object.entries(second).map(([key, values]) => [key, joined(key, first[key] ?? [], values)]);
  return { ...first, ...Object.fromEntries(own) };
}

/** The filter in view narrows both cohorts. A cohort's own choice of a field, such as its dataset, overrides it. */
export function scopeOf(view: Scope, { filter, phrases }: Query): Scope {
  return { filter: combined(view.filter, filter), search: `${view.search} ${printPhrases(phrases)}`.trim() };
}

export function without({ filter, search }: Scope, ...fields: string[]): Scope {
  return { filter: Object.fromEntries(Object.entries(filter).filter(([key]) => !fields.includes(key))), search };
}
