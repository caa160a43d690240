import { difference, intersection, max, sum } from "d3-array";
import { countOf, pooled } from "../../../query/grouping.ts";
import { count, counted, listed } from "../../wording.ts";
import { bothSides, type Design, pairsIn } from "../design.ts";
import { pooledConditions, unmatchedConditions } from "../notes.ts";
import type { Comparison, Sides } from "../result.ts";
import type { Run } from "../runs.ts";
import { allSignals, type Signal } from "../signals.ts";
import { exceeds, type Limits, RUNS, type Ruling } from "./limits.ts";

/** What could not be read of a side's files. */
export interface Unread {
  skipped: number;
  /** Those that may have held runs. */
  lostFiles: number;
}

/** How many runs went unchecked, the sentence that says so, and whether the baseline lost as many. */
type Loss = [runs: number, sentence: string, isChance?: boolean];

/** Unpaired cohorts of unequal size are usual, but a far smaller candidate may be a run that stopped early. */
const LEAST_SIZE = 0.8;
const MOST_UNREAD = 0.1;

/**
 * The runs that the candidate lost. Fewer repeats of every instruction are taken as intended, and fewer of only some as
 * a loss.
 */
function lostPairs(design: Design, { cohorts: { baseline, candidate } }: Comparison): Loss {
  const repeats = max(design.candidate, ({ length }) => length) ?? 0;
  const short = sum(pairsIn(design), (pair) =>
    Math.max(0, Math.min(pair.baseline.length, repeats) - pair.candidate.length),
  );
  const lost =
    baseline.conversations - baseline.compared + Math.max(0, Math.min(short, baseline.compared - candidate.compared));
  return [lost, `The candidate lacks ${count(lost)} of the baseline's ${counted(baseline.conversations, "run")}.`];
}

function lostUnpaired(design: Design, runs: Sides<Run[]>): Loss {
  const ids = bothSides(runs, (side) => new Set(side.map(({ row }) => row.id)));
  const tasks = bothSides(runs, (side) => new Set(side.map(({ row }) => row.task)));
  const gone = difference(tasks.baseline, tasks.candidate);
  const { baseline, candidate } = design.instructions;
  const lost = Math.min(difference(ids.baseline, ids.candidate).size, baseline - candidate);
  if (lost > 0 && intersection(ids.baseline, ids.candidate).size * 2 > ids.candidate.size) {
    return [lost, `The candidate lacks ${count(lost)} of the baseline's ${counted(runs.baseline.length, "run")}.`];
  }
  if (gone.size > 0 && !tasks.candidate.has(null) && !gone.has(null))
    return [
      countOf(runs.baseline, ({ row }) => gone.has(row.task)),
      `The candidate has no run of ${listed([...gone].map(String))}.`,
    ];
  return [
    candidate < LEAST_SIZE * baseline ? baseline - candidate : 0,
    `The candidate has ${counted(candidate, "instruction")} against the baseline's ${count(baseline)}, and no shared task ids to say what it lacks.`,
  ];
}

/** Runs that crash go unscored, and would leave only the successes to compare. A cost can be lost in the same way. */
function lostValues(design: Design, runs: Sides<Run[]>, { name, label, of }: Signal): Loss {
  const lacking = (some: Run[]): number => countOf(some, (run) => of(run) === null) / some.length;
  const shares = bothSides(runs, lacking);
  const excess = shares.candidate - shares.baseline;
  const isSuccess = name === "success";
  const changes = (isSuccess && design.paired ? pairsIn(design) : []).map(
    ({ baseline, candidate }) => (lacking(candidate) - lacking(baseline)) * candidate.length,
  );
  const [gone, gained] = [sum(changes, (one) => Math.max(0, one)), sum(changes, (one) => Math.max(0, -one))];
  const overall = excess > (isSuccess ? shares.baseline / 10 : 0.1) ? excess * runs.candidate.length : 0;
  const lost = Math.round(changes.length > 0 ? gone : overall);
  // A grader that fails now and then does so on other tasks each time.
  const isChance =
    gained > 0 && gone - gained <= 2 * Math.sqrt(gone + gained) && gone <= MOST_UNREAD * runs.candidate.length;
  const what = isSuccess ? "A score" : `A figure for ${label.toLowerCase()}`;
  const sentence = `${what} is missing from ${counted(lost, "run")} of the candidate where the baseline has one.`;
  return [isSuccess && shares.candidate === 1 ? 0 : lost, sentence, isChance];
}

function crashes(runs: Sides<Run[]>): Loss {
  const { baseline, candidate } = bothSides(runs, (side) => countOf(side, ({ ending }) => ending === "crash"));
  return [
    baseline === 0 || candidate * 2 > runs.candidate.length ? candidate : 0,
    `${count(candidate)} of the candidate's ${counted(runs.candidate.length, "run")} crashed, against ${count(baseline)} of the baseline's.`,
  ];
}

function unreadIn(unread: Sides<Unread>, { cohorts }: Comparison): Loss[] {
  const { baseline, candidate } = unread;
  const files = candidate.lostFiles - baseline.lostFiles;
  const records = (["baseline", "candidate"] as const).map((side): Loss => {
    const { skipped } = unread[side];
    const matters = skipped > baseline.skipped || skipped > MOST_UNREAD * cohorts[side].conversations;
    return [matters ? skipped : 0, `${counted(skipped, "record")} of the ${side} could not be read.`];
  });
  return [...records, [files, `${counted(candidate.lostFiles, "file")} of the candidate could not be read.`]];
}

const OUTCOME_FIELD =
  /(^|[._])(pass(ed)?|fail(ed)?|success(ful)?|succeeded|correct|(re)?solved|score|reward|grade|rating|verdict|outcome|result|accuracy|ok)$|(^|\.)(scores|rewards)\./i;

function isOutcome(name: string, value: string): boolean {
  if (name === "status") return /^(pass|fail)(ed)?$/i.test(value);
  // A result that is a sentence is the answer, and no verdict on it.
  return OUTCOME_FIELD.test(name) && !(name.endsWith("result") && value.split(" ").length > 3);
}

/** Behaviour alone is enough only where the runs record no outcome at all. */
function unreadOutcome({ baseline, candidate }: Sides<Run[]>): string | null {
  const all = [...candidate, ...baseline];
  if (all.some(({ row }) => row.score !== null)) return null;
  for (const { row } of all) {
    const [field] = Object.entries(row.metadata).find(([name, value]) => isOutcome(name, String(value))) ?? [];
    if (field) return `The runs record "${field}", which was not read as their score, so success was not checked.`;
  }
  return null;
}

/** All that keeps the gate from having checked every run. */
export function ruleOnLosses(design: Design, comparison: Comparison, limits: Limits, unread?: Sides<Unread>): Ruling[] {
  const runs = bothSides(design, pooled);
  const isOn = (name: string): boolean => limits.get(name) !== "off";
  const rule = (name: string, [lost, sentence, isChance]: Loss): Ruling[] => {
    const isBeyond = !isChance && exceeds(lost, comparison.cohorts.baseline.conversations, limits.get(RUNS));
    return lost > 0 && (name === RUNS || isOn(name))
      ? [{ name, kind: isBeyond ? "cannot tell" : "remark", sentence }]
      : [];
  };
  const doubt = (name: string, sentence: string | null): Ruling[] =>
    sentence && isOn(name) ? [{ name, kind: "cannot tell", sentence }] : [];
  const conditions = unmatchedConditions(comparison) ?? pooledConditions(design);
  const missing = design.paired ? lostPairs(design, comparison) : lostUnpaired(design, runs);
  return [
    ...doubt("conditions", conditions),
    ...(conditions ? [] : rule(RUNS, missing)),
    ...(unread ? unreadIn(unread, comparison) : []).flatMap((loss) => rule(RUNS, loss)),
    ...rule("cut_off", crashes(runs)),
    ...allSignals()
      .filter(({ recorded }) => recorded)
      .flatMap((one) => rule(one.name, lostValues(design, runs, one))),
    ...doubt("success", unreadOutcome(runs)),
  ];
}
