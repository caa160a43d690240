// Costs and latencies of turns are added up, unless every row repeats one value. Scores that differ give their mean.

import { mean, sum } from "d3-array";
import { measureNamed } from "../../transcript/run-facts.ts";
import { amountOf } from "../../transcript/values.ts";
import { type Fields, scoreOf, type Warn } from "../fields.ts";
import { scorePath } from "./layout.ts";
import type { Mapping } from "./mapping.ts";
import { isNamed, NAMES } from "./names.ts";
import { isBlank, valueAt } from "./paths.ts";
import { roleOfSpeaker } from "./speakers.ts";

/** A verdict on each reply. `resolved` or `success` says how things stand so far, so its last value holds. */
const VERDICT = [/^(correct|pass(ed)?)$/];

/** How R, pandas and spreadsheets fill an empty cell. */
const MISSING = /^(#?n\/?a|nan|null|none|-)$/i;

function isPrompt(row: Fields, mapping: Mapping): boolean {
  return mapping.role !== undefined && roleOfSpeaker(String(valueAt(row, mapping.role)), mapping) === "user";
}

/** The score, cost, latency and tokens of a conversation, where its rows give them turn by turn or repeat them. */
export function totalsOf(rows: Fields[], mapping: Mapping, warn: Warn): Fields {
  const totals: Fields = {};
  if (rows.length < 2) return totals;
  const asks = (row: Fields): boolean => isPrompt(row, mapping);
  const names = [...new Set(rows.flatMap(Object.keys))];
  const score = scorePath(mapping);
  const scores = score ? [score] : names.filter((name) => isNamed(name, [...NAMES.score.slice(0, 1), ...VERDICT]));
  for (const name of names) {
    const measure = isNamed(name, NAMES.tokens) ? "tokens" : measureNamed(name);
    if (!measure) continue;
    const filled = rows.filter((row) => !isBlank(row[name]));
    const amountIn = (row: Fields): number | undefined =>
      amountOf(row[name], measure !== "cost" && measure !== "seconds");
    const counted = filled.filter((row) => amountIn(row) !== undefined);
    const amounts = counted.map(amountIn);
    // One value on prompts and replies alike is the conversation's.
    const isAlike = new Set(amounts).size === 1;
    if (measure === "tokens") {
      // Those of replies are counted reply by reply.
      if (amounts.length > 0 && counted.every(asks)) totals[name] = sum(amounts);
      else if (isAlike && counted.length > 2 && counted.some(asks)) totals[name] = amounts[0];
    } else if (isAlike && filled.length > 1 && (amounts.length === rows.length || counted.some(asks)))
      totals[name] = amounts[0];
    else if (filled.length > 1 && amounts.length > 0) totals[name] = rounded(sum(amounts));
  }
  for (const name of scores) {
    const written = rows.filter((row) => !isBlank(valueAt(row, name)));
    const filled = written.filter((row) => !MISSING.test(String(valueAt(row, name))));
    const replies = filled.every(asks) ? filled : filled.filter((row) => !asks(row));
    const marks = replies.flatMap((row) => markOf(valueAt(row, name)) ?? []);
    // An environment gives a reward of 0 for each step until the outcome is known.
    const isOutcome = isNamed(name, [/^reward$/]) && marks.slice(0, -1).every((mark) => mark === 0);
    if (new Set(marks).size < 2 || isOutcome) {
      const last = replies.at(-1);
      if (last && last !== written.at(-1)) totals[name] = valueAt(last, name);
      continue;
    }
    totals[name] = rounded(mean(marks) ?? 0);
    if (!score && scores.every((one) => isNamed(one, VERDICT))) totals.score ??= totals[name];
    warn(`"${name}" differs from turn to turn, so a conversation has the mean of its turns`);
  }
  return totals;
}

/** Puts each total on the last reply, in the place of its parts. */
export function withTotals(rows: Fields[], totals: Fields, mapping: Mapping): Fields[] {
  const last = rows.findLast((row) => !isPrompt(row, mapping)) ?? rows.at(-1);
  const blanks = Object.fromEntries(Object.keys(totals).map((name) => [name, null]));
  return rows.map((row) => ({ ...row, ...(row === last ? totals : blanks) }));
}

function markOf(cell: unknown): number | undefined {
  return scoreOf({ cell }, ["cell"], () => {}) ?? amountOf(cell);
}

const rounded = (number: number): number => Number(number.toPrecision(12));
