import { sort } from "d3-array";
import { allKinds, idsOf } from "../../analysis/kinds/registry.ts";
import { AXES, BY_TURN } from "../../query/axes.ts";
import { byName } from "../../query/fields.ts";
import { type Heatmap, UNCERTAIN_BELOW } from "../heatmap.ts";
import type { Estimate } from "../intervals.ts";
import { MODEL } from "./counts.ts";
import type { Estimator } from "./estimator.ts";

export interface EstimatedGroup {
  conversations: Estimate;
  /** The share with a finding. */
  flagged: Estimate | null;
  score: Estimate | null;
}

/** What the Overview will say of a whole input. Each interval is for the final figure. */
export interface EstimatedOverview extends EstimatedGroup {
  turns: Estimate;
  /** Of the conversations where each applies. Only those that were seen. */
  kinds: { kind: string; rate: Estimate }[];
  models: (EstimatedGroup & { model: string })[];
  heatmap: Heatmap;
}

const MOST_MODELS = 20;
/** A wider interval says next to nothing. */
const UNCERTAIN_WIDTH = 0.5;

export function estimatedOverview(estimator: Estimator, axis: string, mostTurns: number): EstimatedOverview {
  const group = (of = ""): EstimatedGroup => ({
    conversations: estimator.total(`conversations${of}`),
    flagged: estimator.share(`flagged${of}`, `conversations${of}`),
    score: estimator.share(`score${of}`, `scored${of}`),
  });
  const kinds = idsOf(allKinds()).flatMap((kind) => {
    const rate = estimator.share(`found ${kind}`, `checked ${kind}`);
    return rate?.value ? { kind, rate } : [];
  });
  const models = sort(estimator.names(MODEL), (model) => -estimator.total(MODEL + model).value).slice(0, MOST_MODELS);
  const { label, unit, columns: all } = AXES.get(axis) ?? BY_TURN;
  const columns = all.slice(0, all.findLastIndex((_, at) => estimator.total(`column ${at}`).value > 0) + 1);
  const cellsOf = (kind: string): Heatmap["kinds"][number]["cells"] =>
    columns.map((column, at) => {
      const rate = estimator.share(`found ${kind} ${at}`, `checked ${kind} ${at}`);
      const applicable = estimator.total(`checked ${kind} ${at}`).value;
      const uncertain = applicable < UNCERTAIN_BELOW || (rate?.high ?? 1) - (rate?.low ?? 0) > UNCERTAIN_WIDTH;
      return { column, flagged: applicable * (rate?.value ?? 0), applicable, rate, uncertain, pick: {} };
    });
  return {
    ...group(),
    turns: estimator.total("turns", mostTurns),
    kinds,
    models: models.sort(byName).map((model) => ({ model, ...group(` of ${model}`) })),
    heatmap: {
      axis,
      label,
      unit,
      columns,
      omitted: 0,
      kinds: kinds.map(({ kind }) => ({ kind, cells: cellsOf(kind) })),
    },
  };
}
