/** What a check finds, saved or as it is being typed. */

import { greatest, sort } from "d3-array";
import { underChecks } from "../../analysis/kinds/registry.ts";
import { answerIn, type Outcome, occurrencesAt, outcomeOf } from "../../query/checks/apply.ts";
import { faultOf, notesOn } from "../../query/checks/fields.ts";
import { explainCheck } from "../../query/checks/findings.ts";
import { planOf } from "../../query/checks/probes.ts";
import { inTrialOrder, ruledPresent, TRIAL_SIZE } from "../../query/checks/trial.ts";
import { describeCondition } from "../../query/grammar/describe.ts";
import type { QueryProblem } from "../../query/grammar/problems.ts";
import { countBy } from "../../query/grouping.ts";
import { rulingsOf } from "../../query/reviews.ts";
import type { TableRow } from "../../query/table/table-row.ts";
import { type CheckFigures, checkFigures } from "../../stats/checks.ts";
import type { Answer, Check } from "../../transcript/check.ts";
import type { Explanation } from "../../transcript/finding.ts";
import { conversationAt } from "../blocks.ts";
import type { Database } from "../database.ts";
import type { Address } from "../model.ts";
import { addressOf, type WorkspaceTable } from "../table.ts";
import type { Probing } from "./probing.ts";
import { sourceOver } from "./table-checks.ts";

export function inDatasets(rows: TableRow[], datasets: string[]): TableRow[] {
  return datasets.length > 0 ? rows.filter(({ dataset }) => datasets.includes(dataset)) : rows;
}

export interface CheckStatus {
  check: Check;
  /** Null where it could not be run, and `failure` says why. */
  figures: CheckFigures | null;
  failure?: string;
}

export function statusesOf({ checks, outcomes, failures, rows }: WorkspaceTable, datasets: string[]): CheckStatus[] {
  const shown = inDatasets(rows, datasets);
  return checks.map((check) => {
    const outcome = outcomes.find(({ id }) => id === check.id);
    return { check, figures: outcome ? checkFigures(check, outcome, shown) : null, failure: failures.get(check.id) };
  });
}

const SAMPLED_RUNS = 2000;

/** The tool that changes something in the most runs, and the one that reads in the most. */
export function usualTools({ rows }: WorkspaceTable, datasets: string[]): { write?: string; read?: string } {
  const used = inDatasets(rows, datasets)
    .slice(0, SAMPLED_RUNS)
    .flatMap((row) => row.signal("tools"));
  const usual = (use: "reads" | "writes"): string | undefined => {
    const runs = countBy(
      used.filter((tool) => tool[use] > 0 && /^[\w-]+$/.test(tool.name)),
      ({ name }) => name,
    );
    return greatest(runs, ([, count]) => count)?.[0];
  };
  return { write: usual("writes"), read: usual("reads") };
}

export interface PreviewOrder {
  check: Check;
  datasets: string[];
  /** How many examples to give. */
  count: number;
  /** It waits at most this long for the reading, and gives what it has by then. */
  patienceMs: number;
}

export interface Example extends Explanation {
  ref: string;
  key: string;
  title: string;
  turn: number;
  /** The turns, from `turn` on, where the check has a finding or a ruling. */
  turns: number[];
  isFound: boolean;
  /** What the reviewers say of the conversation. */
  ruled: boolean | null;
  answer?: Answer;
}

export interface Preview {
  problems: QueryProblem[];
  notes: string[];
  /** How its query was understood. */
  inWords?: string;
  failure?: string;
  /** The share of the conversations that have been read. */
  done: number;
  found?: { figures: CheckFigures; examples: Example[]; hasMore: boolean; toAsk: { trial: Address[]; all: Address[] } };
}

export async function preview(
  order: PreviewOrder,
  db: Database,
  table: WorkspaceTable,
  probing: Probing,
): Promise<Preview> {
  const { check, datasets, count, patienceMs } = order;
  const place = table.checks.findIndex(({ id }) => id === check.id);
  const fault = underChecks(place < 0 ? table.checks : table.checks.slice(0, place), () => faultOf(check));
  if (fault) return { problems: [fault.problem], notes: [], done: 1 };
  const { probes, condition } = planOf(check);
  if (!condition && probes.length === 0 && !check.question) return { problems: [], notes: [], done: 1 };
  const shown = inDatasets(table.rows, datasets);
  const done = await probing.advance(probes, shown, patienceMs);
  const failure = probing.failureOf(probes);
  if (failure) return { problems: [], notes: [], failure, done: 1 };
  const source = sourceOver(table.rows, table.datasets, table.answers, probing);
  const outcome = outcomeOf(check, source);
  const passing = new Set(outcome.passing);
  const asked = inTrialOrder(
    shown.filter(({ position }) => passing.has(position)),
    check.id,
  );
  const answerOf = (row: TableRow): Answer | undefined =>
    passing.has(row.position) ? answerIn(row, check, source) : undefined;
  const isFound = ({ position }: TableRow): boolean => outcome.found.has(position);
  const isMissed = (row: TableRow): boolean =>
    ruledPresent(row, check.id) === true &&
    (outcome.applies[row.position] === 1 || !passing.has(row.position)) &&
    done === 1;
  // The order does not go by the rulings, or a row would move away as it is ruled on.
  const listed = sort(
    shown.filter((row) => isFound(row) || answerOf(row) || isMissed(row)),
    (row) => (isFound(row) ? 1 : answerOf(row) ? 2 : 0),
  );
  const examples = await Promise.all(
    listed.slice(0, count).map((row) => exampleOf(row, check, outcome, answerOf(row), db)),
  );
  return {
    problems: [],
    notes: notesOn(check, source.vocabulary),
    inWords: condition ? describeCondition(condition) : undefined,
    done,
    found: {
      figures: checkFigures(check, outcome, shown),
      examples,
      hasMore: listed.length > count,
      toAsk: { trial: asked.slice(0, TRIAL_SIZE).map(addressOf), all: asked.map(addressOf) },
    },
  };
}

async function exampleOf(
  row: TableRow,
  check: Check,
  { found }: Outcome,
  answer: Answer | undefined,
  db: Database,
): Promise<Example> {
  const { ref, key, title, turnCount } = row;
  const places = occurrencesAt(check.id, found.get(row.position) ?? [], turnCount);
  const [first] = sort(
    places,
    ({ turn }) => turn,
    ({ step }) => step,
  );
  const conversation = first && !answer && (await conversationAt(db, addressOf(row)))?.conversation;
  const [explained] = first && conversation ? explainCheck(check, [first], conversation) : [];
  const rulings = rulingsOf(row.labels).filter(({ kind }) => kind === check.id);
  const confirmed = rulings.find(({ present }) => present);
  const { turn = 1 } = first ?? confirmed ?? answer ?? {};
  const { reason = "", evidence = [] } = answer ?? explained ?? {};
  return {
    ref,
    key,
    title,
    turn,
    turns: [...new Set([turn, ...[...places, ...rulings].map((place) => place.turn)])],
    reason,
    evidence,
    answer,
    isFound: found.has(row.position),
    ruled: ruledPresent(row, check.id),
  };
}
