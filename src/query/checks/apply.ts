/** Lays checks over rows. What a probe found in a transcript is given, and fields are read from the rows as they now stand. */

import { type Answer, answerTo } from "../../transcript/check.ts";
import type { Occurrence } from "../../transcript/finding.ts";
import type { Condition, FieldCondition } from "../grammar/condition.ts";
import { readValue } from "../grammar/values.ts";
import { Vocabulary } from "../grammar/vocabulary.ts";
import { countOf, groupBy, hashPrefix } from "../grouping.ts";
import { rowTest } from "../match/rows.ts";
import { metadataNames } from "../table/packed.ts";
import type { TableRow } from "../table/table-row.ts";
import { KIND_FIELDS, readsScore } from "./fields.ts";
import { type AnyCheck, type Hits, nameOfProbe, type Probe, planOf, probesOf } from "./probes.ts";

export interface CheckSource {
  vocabulary: Vocabulary;
  /** The reader gives nothing for a row that has not been probed. */
  hitsOf(probe: Probe): (row: TableRow) => Hits | undefined;
  /** Those that are held beside the records. */
  answersOf?(row: TableRow): Answer[] | undefined;
  /** The rows that questions were meant for, where that is not all. */
  among?: Set<TableRow>;
}

/** What a check found in a table, by position. It is plain data, so that another thread can lay it over its own rows. */
export interface Outcome {
  id: string;
  readsScore: boolean;
  applies: Uint8Array;
  found: Map<number, number[]>;
  /** Of a question: the rows that its query passes, and of those the ones that it has not been asked of. */
  passing: number[];
  unasked: number[];
}

/** `hits` has, for each row, those of each of the checks' probes in the order of `probesOf`. */
export function sourceOf(rows: TableRow[], checks: AnyCheck[], hits: Hits[][]): CheckSource {
  const names = probesOf(checks).map(nameOfProbe);
  const keys = checks.length > 0 ? metadataNames([...new Set(rows.map(({ block }) => block.digests))]) : [];
  return {
    vocabulary: new Vocabulary(rows, [], keys),
    hitsOf(probe) {
      const at = names.indexOf(nameOfProbe(probe));
      return ({ position }) => hits[position]?.[at];
    },
  };
}

type Match = (row: TableRow) => Hits | undefined;

/** Values are taken as the search box takes them, so `model:GPT-4o` finds `gpt-4o`. */
function fieldMatch(field: FieldCondition, { vocabulary }: CheckSource): Match {
  const { name, comparison } = field;
  const values = field.values.map((typed) => {
    const reading = comparison ? undefined : readValue(name, typed, vocabulary);
    return reading && "value" in reading ? reading.value : typed;
  });
  const passes = rowTest({ ...field, values }, vocabulary.rows, () => undefined);
  const placesIn = (row: TableRow): Pick<Occurrence, "turn" | "step">[] => {
    if (KIND_FIELDS.includes(name)) return row.findings.filter(({ kind }) => values.includes(kind));
    const cause = (name === "cause" || name === "departure") && row[name];
    return cause ? [cause] : [];
  };
  return (row) => (passes(row) ? placesIn(row).flatMap(({ turn, step }) => [turn, step]) : null);
}

/** The first that has a place gives it. Text comes before fields, since it has more to quote. */
function allOf(matches: Match[]): Match {
  return (row) => {
    let places: number[] = [];
    for (const match of matches) {
      const own = match(row);
      if (!own) return own;
      if (places.length === 0) places = own;
    }
    return places;
  };
}

function matchOf(condition: Condition, probes: Probe[], source: CheckSource): Match {
  if (probes.includes(condition)) return source.hitsOf(condition);
  if (condition.type === "field") return fieldMatch(condition, source);
  const matches = ("terms" in condition ? condition.terms : "of" in condition ? [condition.of] : []).map((term) =>
    matchOf(term, probes, source),
  );
  if (condition.type === "and") return allOf(matches);
  return (row) => {
    const all = matches.map((match) => match(row));
    if (all.includes(undefined)) return undefined;
    if (condition.type === "not") return all[0] ? null : [];
    return all.some(Boolean) ? all.flatMap((own) => own ?? []) : null;
  };
}

export function answerIn(
  row: TableRow,
  check: AnyCheck,
  { answersOf }: Pick<CheckSource, "answersOf">,
): Answer | undefined {
  return answerTo(check, answersOf?.(row)) ?? answerTo(check, row.answers);
}

/** The vocabulary's rows are the table. */
export function outcomeOf(check: AnyCheck, source: CheckSource): Outcome {
  const { rows } = source.vocabulary;
  const { condition, others, probes } = planOf(check);
  const match = allOf([...others.map(source.hitsOf), ...(condition ? [matchOf(condition, probes, source)] : [])]);
  const applies = new Uint8Array(rows.length);
  const outcome: Outcome = {
    id: check.id,
    readsScore: readsScore(condition),
    applies,
    found: new Map(),
    passing: [],
    unasked: [],
  };
  const passedOver: TableRow[] = [];
  for (const [at, row] of rows.entries()) {
    // Until a run is analysed, a field cannot say what was found in it.
    const places = row.waiting ? undefined : match(row);
    if (places === undefined) continue;
    if (check.question === undefined) {
      applies[at] = 1;
      if (places) outcome.found.set(at, places.length > 0 ? places : [row.turnCount, row.steps.at(-1) || 1]);
    } else if (!places) passedOver.push(row);
    else if (row.turnCount > 0 && (source.among?.has(row) ?? true)) {
      const answer = answerIn(row, check, source);
      outcome.passing.push(at);
      if (!answer) outcome.unasked.push(at);
      else if (answer.counts) applies[at] = 1;
      if (answer?.counts && answer.isYes) outcome.found.set(at, [answer.turn, answer.step]);
    }
  }
  countPassedOver(outcome, passedOver, rows);
  return outcome;
}

const HASHES = hashPrefix("g");

/**
 * A run that a question's query does not pass is clean. Such runs count in the share in which the others of their
 * dataset have an answer, so that a question tried on a few has a fair rate, and one never asked has none.
 */
function countPassedOver({ applies, passing }: Outcome, passedOver: TableRow[], rows: TableRow[]): void {
  const byDataset = groupBy(passing, (at) => rows[at]?.dataset);
  for (const [dataset, own] of groupBy(passedOver, (row) => row.dataset)) {
    const asked = byDataset.get(dataset);
    const share = asked ? countOf(asked, (at) => applies[at]) / asked.length : 1;
    for (const { key, position } of own) if (share === 1 || hashPrefix(key) < share * HASHES) applies[position] = 1;
  }
}

export function occurrencesAt(kind: string, places: number[], turnCount: number): Occurrence[] {
  const occurrences = new Map<string, Occurrence>();
  for (let at = 0; at < places.length; at += 2) {
    const [turn = 0, step = 1] = places.slice(at, at + 2);
    if (turn >= 1 && turn <= turnCount) occurrences.set(`${turn} ${step}`, { kind, turn, step, confidence: 1 });
  }
  return [...occurrences.values()];
}

export function takeOutcome(rows: TableRow[], { id, readsScore, applies, found }: Outcome): void {
  for (const [at, row] of rows.entries()) {
    const places = found.get(at);
    if (applies[at]) row.addCheck(id, places ? occurrencesAt(id, places, row.turnCount) : null, readsScore);
  }
}

/** In place of those that the rows had. Each check sees what those before it found. */
export function applyChecks(checks: AnyCheck[], source: CheckSource): Outcome[] {
  const { rows } = source.vocabulary;
  for (const row of rows) row.removeChecks();
  return checks.map((check) => {
    const outcome = outcomeOf(check, source);
    takeOutcome(rows, outcome);
    return outcome;
  });
}
