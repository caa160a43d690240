import { descending } from "d3-array";
import { byName, MISSING } from "../../query/fields.ts";
import { type Filter, SCORED } from "../../query/filter.ts";
import { groupBy, type Some } from "../../query/grouping.ts";
import { isScored, type Scored } from "../../query/rows.ts";
import type { TableRow } from "../../query/table/table-row.ts";
import { type Family, isSingleTurn } from "../../transcript/family.ts";
import { ByInstruction } from "../by-instruction.ts";
import { splitCondition, type Temperatures } from "./recorded.ts";

/** One model's scored runs under one condition, or a part of them. */
export interface Arm {
  model: string | null;
  condition: string;
  /** The condition without its temperatures. */
  stem: string;
  family: Family;
  temperatures: Temperatures;
  rows: Some<Scored<TableRow>>;
  results: ByInstruction;
  pick: Filter;
}

export function armsOf(all: TableRow[]): Arm[] {
  const rows = all.filter((row): row is Scored<TableRow> => isScored(row) && row.taskId !== null);
  return [...groupBy(rows, (row) => row.setup.modelCohort).values()]
    .map((own) => armOf(own))
    .sort((a, b) => byName(a.model, b.model) || byName(a.condition, b.condition));
}

/** `narrowed` holds whatever sets these runs apart from the others of their model and condition. */
export function armOf(rows: Some<Scored<TableRow>>, narrowed: Filter = {}): Arm {
  const [{ model, cohort, family }] = rows;
  const { stem, ...temperatures } = splitCondition(cohort);
  return {
    model,
    condition: cohort,
    stem,
    family,
    temperatures,
    rows,
    results: new ByInstruction(rows),
    pick: { ...SCORED, model: [model ?? MISSING], condition: [cohort], ...narrowed },
  };
}

export function isBaseline({ family }: Arm): boolean {
  return isSingleTurn(family);
}

/** The N of `gradual-N`. */
export function gradualTurns({ stem }: Arm): number | null {
  const [, turns] = /gradual[-_]?(\d+)$/i.exec(stem) ?? [];
  return turns === undefined ? null : Number(turns);
}

/** Sharded with no remedy, and with its shards not merged. */
export function isPlainSharded(arm: Arm): boolean {
  return arm.family === "sharded" && gradualTurns(arm) === null;
}

/** A list of candidates is searched once for each arm. */
const byModel = new WeakMap<Arm[], Map<string | null, Arm[]>>();

/**
 * The one candidate to set an arm against: of the same model, with instructions in common. It takes the `preferred`
 * one, else the one at the same temperatures, full before concat, the one named for its family, and the largest.
 */
export function partnerOf(arm: Arm, candidates: Arm[], preferred?: string): Arm | undefined {
  const merits = (one: Arm): number[] =>
    [
      one.condition === preferred,
      one.temperatures.assistant === arm.temperatures.assistant,
      one.family === "full",
      one.stem === one.family,
      one.temperatures.user === arm.temperatures.user,
      one.rows.length,
    ].map(Number);
  const byMerit = (a: Arm, b: Arm): number => {
    const others = merits(b);
    return merits(a).reduce((order, merit, at) => order || descending(merit, others[at] ?? 0), 0);
  };
  const own = byModel.get(candidates) ?? groupBy(candidates, ({ model }) => model);
  byModel.set(candidates, own);
  return (own.get(arm.model) ?? [])
    .filter((one) => one !== arm)
    .sort(byMerit)
    .find((one) => arm.results.instructions.some((instruction) => one.results.has(instruction)));
}

export function withModel(model: string | null, text: string): string {
  return model === null ? text : `${model} · ${text}`;
}
