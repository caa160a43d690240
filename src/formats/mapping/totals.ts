import { mean, sum } from "d3-array";
import { measureNamed } from "../../transcript/run-facts.ts";
import { amountOf } from "../../transcript/values.ts";
import { type Fields, scoreOf, type Warn } from "../fields.ts";
import { scorePath } from "./layout.ts";
import type { Mapping } from "./mapping.ts";
import { isNamed, NAMES } from "./names.ts";
import { isBlank, valueAt } from "./paths.ts";
import { roleOfSpeaker } from "./speakers.ts";

/** The score, cost and latency of a conversation whose rows give them turn by turn. */
export function totalsOf(rows: Fields[], mapping: Mapping, warn: Warn): Fields {
  const totals: Fields = {};
  if (rows.length < 2) return totals;
  const isPrompt = (row: Fields): boolean =>
    mapping.role !== undefined && roleOfSpeaker(String(valueAt(row, mapping.role)), mapping) === "user";
  const names = new Set(rows.flatMap(Object.keys));
  const score = scorePath(mapping);
  for (const name of score === undefined ? names : names.add(score)) {
    const isScore = name === score || isNamed(name, NAMES.score);
    const measure = measureNamed(name);
    if (!isScore && !measure) continue;
    const filled = rows.filter((row) => !isBlank(valueAt(row, name)));
    if (filled.length < 2) continue;
    if (measure) {
      const amounts = filled.flatMap((row) => amountOf(row[name], measure === "milliseconds") ?? []);
      // One value on every row, prompts and all, is the conversation's.
      const isRepeated = new Set(amounts).size === 1 && (filled.length === rows.length || filled.some(isPrompt));
      if (amounts.length > 0 && !isRepeated) totals[name] = rounded(sum(amounts));
      continue;
    }
    const replies = filled.every(isPrompt) ? filled : filled.filter((row) => !isPrompt(row));
    const marks = replies.flatMap((row) => markOf(valueAt(row, name)) ?? []);
    // An environment gives a reward of 0 for each step until the outcome is known.
    const isOutcome = isNamed(name, [/^reward$/]) && marks.slice(0, -1).every((mark) => mark === 0);
    if (new Set(marks).size < 2 || isOutcome) continue;
    totals[name] = rounded(mean(marks) ?? 0);
    warn(`"${name}" differs from turn to turn, so a conversation has the mean of its turns`);
  }
  return totals;
}

function markOf(cell: unknown): number | undefined {
  return scoreOf({ cell }, ["cell"], () => {}) ?? amountOf(cell);
}

const rounded = (number: number): number => Number(number.toPrecision(12));
