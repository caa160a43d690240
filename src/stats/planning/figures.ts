import { groups, mean, rollup, sort } from "d3-array";
import { byName, METADATA_PREFIX, MISSING } from "../../query/fields.ts";
import type { Filter } from "../../query/filter.ts";
import type { TableRow } from "../../query/table/table-row.ts";
import { type Estimate, wilson } from "../intervals.ts";
import { meanDifference } from "../remedies/differences.ts";
import { numberIn } from "../remedies/recorded.ts";
import { PLAN_CONDITIONS, PLAN_TASKS, type PlanCondition, type PlanTask } from "./names.ts";

/** What the figures need of one dialogue. */
interface PlanResult {
  model: string | null;
  task: PlanTask;
  scenario: string;
  /** Each run of a scenario meets another user. */
  run: number;
  condition: PlanCondition;
  userType: string;
  synthetic: boolean;
  success: boolean;
  /** A failure counts as the cap. */
  turns: number;
  score: number;
  /** The score of the best dialogue imagined before the first act. */
  imagined: number | null;
}

export interface PlanArm {
  condition: PlanCondition;
  dialogues: number;
  success: Estimate;
  turns: Estimate;
  /** Sale-to-list in bargaining. Elsewhere it is the success rate. */
  score: Estimate;
  /** The score that the search promised itself. Null with no planning. */
  imagined: Estimate | null;
  filter: Filter;
}

/** `nrpa` less a baseline, over the users that both met. */
export interface PlanLead {
  baseline: PlanCondition;
  pairs: number;
  success: Estimate;
  turns: Estimate;
  score: Estimate;
  /** The gain in score as a share of the baseline's. Null where that is 0. */
  relative: number | null;
}

/** The benchmark of one assistant on one task. */
export interface PlanFigures {
  model: string | null;
  task: PlanTask;
  /** The assistant or the user was scripted. */
  synthetic: boolean;
  arms: PlanArm[];
  leads: PlanLead[];
  userTypes: { userType: string; arms: PlanArm[] }[];
  filter: Filter;
}

/** Rows that the benchmark did not write are passed over. */
export function planningFigures(rows: TableRow[]): PlanFigures[] {
  return figuresOfResults(rows.flatMap((row) => resultOf(row) ?? []));
}

function resultOf(row: TableRow): PlanResult | null {
  const { model, taskId: scenario, score, synthetic } = row;
  const task = PLAN_TASKS.find((name) => name === row.task);
  const condition = PLAN_CONDITIONS.find((name) => name === row.condition);
  const [userType, turns] = [row.field("user_type"), numberIn(row, "turns_counted")];
  if (!task || !condition || scenario === null || score === null || !userType || turns === null) return null;
  const outcome = { run: numberIn(row, "run") ?? 1, success: String(row.field("success")) === "true", turns, score };
  const imagined = numberIn(row, "imagined_score");
  return { model, task, scenario, condition, userType: String(userType), synthetic, ...outcome, imagined };
}

export function figuresOfResults(results: PlanResult[]): PlanFigures[] {
  const byModel = groups(results, ({ model }) => model).sort(([a], [b]) => byName(a, b));
  return byModel.flatMap(([model, all]) =>
    PLAN_TASKS.flatMap((task) => {
      const played = all.filter((result) => result.task === task);
      if (played.length === 0) return [];
      const filter = { model: [model ?? MISSING], task: [task] };
      const userTypes = groups(played, ({ userType }) => userType)
        .sort(([a], [b]) => byName(a, b))
        .map(([userType, own]) => ({
          userType,
          arms: armsOf(own, { ...filter, [`${METADATA_PREFIX}user_type`]: [userType] }),
        }));
      const synthetic = played.some((result) => result.synthetic);
      return { model, task, synthetic, arms: armsOf(played, filter), leads: leadsOf(played), userTypes, filter };
    }),
  );
}

type Measure = (result: PlanResult) => number | null;

function userOf({ scenario, run }: PlanResult): string {
  return `${scenario} ${run}`;
}

/** The user is the unit of every mean, so an interval holds for more users of these same scenarios. */
function byUser(results: PlanResult[], measure: Measure): Map<string, number> {
  const known = sort(results, userOf).filter((result) => measure(result) !== null);
  return rollup(known, (runs) => mean(runs, measure) ?? 0, userOf);
}

function armsOf(results: PlanResult[], filter: Filter): PlanArm[] {
  return PLAN_CONDITIONS.flatMap((condition) => {
    const own = results.filter((result) => result.condition === condition);
    if (own.length === 0) return [];
    const average = (measure: Measure): Estimate => meanDifference([...byUser(own, measure).values()]);
    const success = wilson(own.filter((result) => result.success).length, own.length);
    return {
      condition,
      dialogues: own.length,
      success,
      turns: average(({ turns }) => turns),
      score: own[0]?.task === "bargaining" ? average(({ score }) => score) : success,
      imagined: own.some(({ imagined }) => imagined !== null) ? average(({ imagined }) => imagined) : null,
      filter: { ...filter, condition: [condition] },
    };
  });
}

function leadsOf(results: PlanResult[]): PlanLead[] {
  const under = (condition: PlanCondition): PlanResult[] => results.filter((one) => one.condition === condition);
  return PLAN_CONDITIONS.filter((name) => name !== "nrpa").flatMap((baseline) => {
    const pairs = (measure: Measure): [number, number][] => {
      const theirs = byUser(under(baseline), measure);
      return [...byUser(under("nrpa"), measure)].flatMap(([user, ours]): [number, number][] => {
        const other = theirs.get(user);
        return other === undefined ? [] : [[ours, other]];
      });
    };
    const lead = (measure: Measure): Estimate => meanDifference(pairs(measure).map(([ours, other]) => ours - other));
    const scores = pairs(({ score }) => score);
    if (scores.length === 0) return [];
    const score = lead((result) => result.score);
    const base = mean(scores, ([, other]) => other);
    return {
      baseline,
      pairs: scores.length,
      success: lead(({ success }) => Number(success)),
      turns: lead(({ turns }) => turns),
      score,
      relative: base ? score.value / base : null,
    };
  });
}
