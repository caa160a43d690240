import type { KindSet } from "../transcript/kind-set.ts";
import { readKey } from "./clause-key.ts";
import { TESTS } from "./clauses.ts";
import { fieldNamed, MISSING, shownValue, valueIn } from "./fields.ts";
import { asNumber, COMPARISONS, QUANTITIES, quantityNamed } from "./quantities.ts";
import type { TableRow } from "./table/table-row.ts";

/**
 * By field, quantity or test: the values allowed. A conversation passes when it has one of the values of each. Under
 * `-name` it must have none of them, and under `name<` it must meet every limit.
 */
export type Filter = Record<string, string[]>;

type Passes = (row: TableRow) => boolean;

export function isFilterName(key: string): boolean {
  const { name, comparison } = readKey(key);
  return quantityNamed(name) !== undefined || (!comparison && (TESTS.has(name) || fieldNamed(name) !== undefined));
}

export function applyFilter(rows: TableRow[], filter: Filter): TableRow[] {
  let passed = rows;
  for (const [key, values] of Object.entries(filter)) {
    if (values.length > 0 && isFilterName(key)) passed = passed.filter(clauseOf(key, values, rows));
  }
  return passed;
}

function clauseOf(key: string, values: string[], rows: TableRow[]): Passes {
  const { negated, name, comparison } = readKey(key);
  const options = comparison ? values.map((limit) => compared(name, comparison, limit)) : matching(name, values, rows);
  if (comparison && !negated) return options.reduce((a, b) => (row) => a(row) && b(row));
  const any = options.reduce((a, b) => (row) => a(row) || b(row));
  const passes = options.length > 1 && (name === "mode" || name === "kind") ? onceForEachSet(any) : any;
  return negated ? (row) => !passes(row) : passes;
}

/** "With a finding" names every kind, and rows share a few sets of the kinds that were found. */
function onceForEachSet(passes: Passes): Passes {
  const known = new Map<KindSet, boolean>();
  return (row) => known.get(row.kindsFound) ?? known.set(row.kindsFound, passes(row)).get(row.kindsFound) ?? false;
}

function compared(name: string, comparison: string, written: string): Passes {
  const [quantity, holds, limit] = [quantityNamed(name), COMPARISONS.get(comparison), asNumber(written)];
  if (!quantity || !holds || limit === null) return () => false;
  return (row) => {
    const own = quantity.of(row);
    return own !== null && holds(own, limit);
  };
}

/** `turns` is both a field and a quantity, so it takes a bin or an exact count. */
function matching(name: string, values: string[], rows: TableRow[]): Passes[] {
  const [field, quantity, test] = [fieldNamed(name), QUANTITIES.get(name), TESTS.get(name)];
  const options = test ? values.map((value) => test.passes(value, rows)) : [];
  const allowed = new Set(values);
  const numbers = new Set(values.map((value) => (value === MISSING ? null : (asNumber(value) ?? Number.NaN))));
  if (field) options.push((row) => allowed.has(valueIn(field, row)));
  if (quantity) options.push((row) => numbers.has(quantity.of(row)));
  return options;
}

const MAX_LISTED = 3;

export function describeClause(key: string, values: string[]): string {
  const { negated, name, comparison } = readKey(key);
  const test = TESTS.get(name);
  const label = (fieldNamed(name) ?? quantityNamed(name))?.label ?? name;
  if (comparison) {
    const limits = values.map((limit) => `${label} ${comparison} ${limit}`);
    return negated ? `Not: ${limits.join(" or ")}` : limits.join(" and ");
  }
  if (test) return `${negated ? "Not: " : ""}${values.map(test.describe).join(" or ")}`;
  const describe = fieldNamed(name)?.describe ?? shownValue;
  const listed = values.length > MAX_LISTED ? `${values.length} selected` : values.map(describe).join(" or ");
  return `${label}: ${negated ? "not " : ""}${listed}`;
}

export const SCORED: Filter = { outcome: ["passed", "partial", "failed"] };
