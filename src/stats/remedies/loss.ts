import { ascending, sum } from "d3-array";
import { COUNT_BINS, countBin } from "../../query/bins.ts";
import { MISSING, reader } from "../../query/fields.ts";
import { countOf, groupBy } from "../../query/grouping.ts";
import { type Mark, type Plot, type Series, xsOf } from "../plot.ts";
import { type Arm, armOf, gradualTurns, isBaseline, partnerOf, withModel } from "./arms.ts";
import { meanDifference } from "./differences.ts";
import { numberIn, type Temperatures } from "./recorded.ts";

/** Baseline less multi-turn accuracy, on the instructions that both ran. */
export interface Loss extends Mark {
  instructions: number;
  baseline: string;
}

export interface LossPlot extends Plot {
  series: (Omit<Series, "marks"> & { marks: Loss[] })[];
}

interface Point {
  series: string;
  loss: Loss;
}

export function lossByShards(arms: Arm[], preferred?: string): LossPlot {
  const baselines = arms.filter(isBaseline);
  const points = multiTurn(arms).flatMap((arm) => {
    const baseline = partnerOf(arm, baselines, preferred);
    if (!baseline) return [];
    const turns = gradualTurns(arm);
    if (turns === null) return byShards(arm).flatMap(([x, part]) => pointOf(arm.condition, x, part, baseline));
    return pointOf(arm.condition.replace(/(gradual[-_]?)\d+/i, "$1N"), String(turns), arm, baseline);
  });
  const series = seriesFrom(points);
  const start = (x: string): number => Number.parseInt(x, 10);
  const xs = [...xsOf(series)].sort((a, b) => start(a) - start(b) || COUNT_BINS.indexOf(a) - COUNT_BINS.indexOf(b));
  return { xs, series };
}

/** By the runs' own count of shards or by that of their loaded instructions, whichever more of them have. */
function byShards({ rows }: Arm): [string, Arm][] {
  if (countOf(rows, (row) => row.shardCount) > countOf(rows, (row) => numberIn(row, "shards"))) {
    const bins = [...groupBy(rows, reader("shards"))].filter(([bin]) => COUNT_BINS.includes(bin));
    return bins.map(([bin, own]) => [bin, armOf(own, { shards: [bin] })]);
  }
  const bins = groupBy(rows, (row) => {
    const shards = numberIn(row, "shards");
    return shards !== null && Number.isInteger(shards) && shards > 0 ? countBin(shards) : MISSING;
  });
  bins.delete(MISSING);
  return [...bins].map(([bin, own]) => [
    bin,
    armOf(own, { "meta.shards": [...new Set(own.map(reader("meta.shards")))] }),
  ]);
}

/** Of the conditions run at two temperatures. A point is set against the baseline at its own, where there is one. */
export function lossByTemperature(arms: Arm[], preferred?: string): LossPlot {
  const baselines = arms.filter(isBaseline).flatMap(byTemperature);
  const lines = groupBy(multiTurn(arms).flatMap(byTemperature), ({ model, stem }) => withModel(model, stem));
  const points = [...lines.values()].flatMap((parts) => {
    const varies = (role: keyof Temperatures): boolean =>
      new Set(parts.flatMap(({ temperatures }) => temperatures[role] ?? [])).size > 1;
    if (!varies("assistant")) return [];
    const usersDiffer = varies("user");
    return parts.flatMap((part) => {
      const { assistant, user } = part.temperatures;
      const alike = baselines.filter(({ temperatures }) => temperatures.assistant === assistant);
      const baseline = partnerOf(part, alike, preferred) ?? partnerOf(part, baselines, preferred);
      if (assistant === null || !baseline) return [];
      const name = usersDiffer ? `${part.stem}, user at ${user === null ? "unknown" : written(user)}` : part.stem;
      return pointOf(name, written(assistant), part, baseline);
    });
  });
  const series = seriesFrom(points);
  return { xs: [...xsOf(series)].sort((a, b) => ascending(Number(a), Number(b))), series };
}

/** With a decimal point: a line chart takes a lone point at "1" for a single turn. */
function written(temperature: number): string {
  return Number.isInteger(temperature) ? temperature.toFixed(1) : String(temperature);
}

/** The metadata's temperatures come before those in the condition's name. */
function byTemperature(arm: Arm): Arm[] {
  const [assistant, user] = [reader("meta.temperature"), reader("meta.user_temperature")];
  const isStated = arm.rows.some((row) => (row.field("temperature") ?? row.field("user_temperature")) !== undefined);
  const parts = isStated ? [...groupBy(arm.rows, (row) => `${assistant(row)} ${user(row)}`).values()] : [arm.rows];
  return parts.map((own) => {
    const [first] = own;
    const narrowed = { "meta.temperature": [assistant(first)], "meta.user_temperature": [user(first)] };
    return {
      ...(parts.length === 1 ? arm : armOf(own, narrowed)),
      temperatures: {
        assistant: numberIn(first, "temperature") ?? arm.temperatures.assistant,
        user: numberIn(first, "user_temperature") ?? arm.temperatures.user,
      },
    };
  });
}

/** A model's sharded conditions, or where it has none, all that take several turns. */
function multiTurn(arms: Arm[]): Arm[] {
  const hasSharded = new Set(arms.filter(({ family }) => family === "sharded").map(({ model }) => model));
  return arms.filter((arm) => (hasSharded.has(arm.model) ? arm.family === "sharded" : !isBaseline(arm)));
}

function pointOf(name: string, x: string, arm: Arm, baseline: Arm): Point[] {
  const pairs = arm.results.paired(baseline.results, ({ score, runs }, atOnce) => ({
    lost: atOnce.score - score,
    runs: runs.length,
  }));
  if (pairs.length === 0) return [];
  const loss = {
    ...meanDifference(pairs.map(({ lost }) => lost)),
    x,
    n: sum(pairs, ({ runs }) => runs),
    instructions: pairs.length,
    baseline: baseline.condition,
    pick: { ...arm.pick, pairedWith: [baseline.condition] },
  };
  return [{ series: withModel(arm.model, `${name} / ${baseline.stem}`), loss }];
}

/** Two conditions can share a name and an x, as `sharded` and `sharded-at1.0-ut1.0` do. The second starts a series. */
function seriesFrom(points: Point[]): LossPlot["series"] {
  const marksByName = new Map<string, Loss[]>();
  for (const { series, loss } of points) {
    const isTaken = marksByName.get(series)?.some(({ x }) => x === loss.x);
    const name = isTaken ? `${series} (${loss.pick.condition})` : series;
    marksByName.set(name, [...(marksByName.get(name) ?? []), loss]);
  }
  return [...marksByName].map(([name, marks], rank) => ({ name, rank, marks }));
}
