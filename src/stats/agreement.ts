import { cross, group } from "d3-array";
import { failureKinds, idsOf } from "../analysis/kinds/registry.ts";
import { countBy, countOf, pooled } from "../query/grouping.ts";
import { isAbout, isReviewed, rulingsOf } from "../query/reviews.ts";
import type { TableRow } from "../query/table/table-row.ts";
import { standing } from "../transcript/label.ts";
import { type Calibration, calibrate } from "./calibration.ts";
import { type Estimate, wilson } from "./intervals.ts";

/** A built-in detector against the reviewers' majority, on the turns that they ruled on. */
export interface DetectorScore {
  kind: string;
  flags: number;
  confirmed: number;
  rejected: number;
  missed: number;
  precision: Estimate | null;
  recall: Estimate | null;
  calibration: Calibration | null;
}

export interface Disagreement {
  ref: string;
  title: string;
  turn: number;
  /** Null where it is over the verdict on the whole conversation. */
  kind: string | null;
  /** The reviewer who marked it present, or called the conversation bad. */
  sawIt: string;
}

export interface Agreement {
  reviewers: [string, string];
  /** The kinds at turns and steps that both ruled on, and the conversations that both gave a verdict. */
  shared: number;
  kappa: number | null;
  disagreements: Disagreement[];
}

export interface ReviewFigures {
  conversations: number;
  reviewed: number;
  reviewers: string[];
  detectors: DetectorScore[];
  agreements: Agreement[];
}

/** Cohen's kappa. Null where both always gave one and the same answer, since chance then explains everything. */
export function kappa(pairs: [boolean, boolean][]): number | null {
  const share = (test: (pair: [boolean, boolean]) => boolean): number => pairs.filter(test).length / pairs.length;
  const [first, second] = [share(([a]) => a), share(([, b]) => b)];
  const chance = first * second + (1 - first) * (1 - second);
  return chance < 1 ? (share(([a, b]) => a === b) - chance) / (1 - chance) : null;
}

/** The first row of each key. */
function withoutCopies(rows: TableRow[]): TableRow[] {
  const copied = new Set(rows.filter((row) => row.isCopy).map((row) => row.key));
  if (copied.size === 0) return rows;
  const seen = new Set<string>();
  return rows.filter(({ key }) => !copied.has(key) || (!seen.has(key) && seen.add(key)));
}

function detectorScores(rows: TableRow[], labelled: TableRow[]): DetectorScore[] {
  const rulings = labelled
    .filter((row) => !row.waiting)
    .flatMap((row) =>
      rulingsOf(row.labels).map((one) => ({ ...one, flagged: row.detected.some((found) => isAbout(one, found)) })),
    );
  const flags = countBy(pooled(rows.map((row) => (row.failureDetected ? row.detected : []))), ({ kind }) => kind);
  const shown = failureKinds().filter(
    ({ id, group }) => group === "modes" || flags.has(id) || rulings.some(({ kind }) => kind === id),
  );
  return idsOf(shown).map((kind) => {
    const count = (flagged: boolean, present: boolean): number =>
      rulings.filter((one) => one.kind === kind && one.flagged === flagged && one.present === present).length;
    const [confirmed, rejected, missed] = [count(true, true), count(true, false), count(false, true)];
    const rate = (others: number): Estimate | null =>
      confirmed + others > 0 ? wilson(confirmed, confirmed + others) : null;
    return {
      kind,
      flags: flags.get(kind) ?? 0,
      confirmed,
      rejected,
      missed,
      precision: rate(rejected),
      recall: rate(missed),
      calibration: calibrate(kind, rows, labelled),
    };
  });
}

function agreementsOf(labelled: TableRow[]): Pick<ReviewFigures, "reviewers" | "agreements"> {
  const votes = labelled.flatMap((row) => [
    ...standing(row.labels, "mode").map(({ reviewer, turn, step, mode, present }) => ({
      ...{ row, reviewer, turn, kind: mode, sawFault: present === true },
      item: `${row.key} ${turn} ${mode} ${step}`,
    })),
    ...standing(row.labels, "verdict").map(({ reviewer, passed }) => ({
      ...{ row, reviewer, turn: 1, kind: null, sawFault: !passed },
      item: row.key,
    })),
  ]);
  const byReviewer = group(
    votes,
    ({ reviewer }) => reviewer,
    ({ item }) => item,
  );
  const reviewers = [...byReviewer.keys()].sort();
  const agreements = cross(reviewers, reviewers)
    .filter(([a, b]) => a < b)
    .flatMap(([a, b]): Agreement | [] => {
      const shared = [...(byReviewer.get(a) ?? [])].flatMap(([item, [mine]]) => {
        const theirs = byReviewer.get(b)?.get(item)?.[0];
        return mine && theirs ? { ...mine, pair: [mine.sawFault, theirs.sawFault] as [boolean, boolean] } : [];
      });
      const disagreements = shared
        .filter(({ pair }) => pair[0] !== pair[1])
        .map(({ row, turn, kind, pair }) => ({
          ref: row.ref,
          title: row.title,
          turn,
          kind,
          sawIt: pair[0] ? a : b,
        }));
      return shared.length > 0
        ? { reviewers: [a, b], shared: shared.length, kappa: kappa(shared.map(({ pair }) => pair)), disagreements }
        : [];
    });
  return { reviewers, agreements };
}

export function reviewFigures(all: TableRow[]): ReviewFigures {
  // Copies share their labels, and must not count them twice.
  const rows = withoutCopies(all);
  const labelled = rows.filter(({ labels }) => labels.length > 0).reverse();
  return {
    conversations: rows.length,
    reviewed: countOf(labelled, (row) => isReviewed(row)),
    detectors: detectorScores(rows, labelled),
    ...agreementsOf(labelled),
  };
}
