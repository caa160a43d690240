import { groups, range, shuffler } from "d3-array";
import { randomLcg } from "d3-random";
import { DEFAULT_THRESHOLDS } from "../../src/analysis/thresholds.ts";
import { analysedDigestOf } from "../../src/query/digest.ts";
import { plainRow } from "../../src/query/plain-row.ts";
import type { Row } from "../../src/query/rows.ts";
import { DEFAULT_SETTINGS } from "../../src/query/settings.ts";
import { buildRows } from "../../src/query/table/build.ts";
import type { Sides } from "../../src/stats/compare/result.ts";
import type { Conversation } from "../../src/transcript/conversation.ts";

export type Random = () => number;

/** Makes two cohorts out of the runs of one agent, by task. Any drift between them is a false alarm. */
export type Split = (tasks: Row[][], random: Random) => Sides<Row[]>;

export function tasksOf(conversations: Conversation[]): Row[][] {
  const digests = conversations.map((conversation) => analysedDigestOf(conversation, DEFAULT_THRESHOLDS));
  const rows = buildRows(digests, DEFAULT_SETTINGS).map(plainRow);
  return groups(rows, ({ instruction }) => instruction).map(([, runs]) => runs);
}

export function shuffled<Item>(items: Item[], random: Random): Item[] {
  return shuffler(random)([...items]);
}

/** Deals each task's trials to the sides, so many to each. */
export function byTrial(baseline: number, candidate: number, taskCount = Infinity): Split {
  return (tasks, random) => {
    const dealt = shuffled(tasks, random)
      .slice(0, taskCount)
      .map((runs) => shuffled(runs, random));
    return {
      baseline: dealt.flatMap((runs) => runs.slice(0, baseline)),
      candidate: dealt.flatMap((runs) => runs.slice(baseline, baseline + candidate)),
    };
  };
}

/** Deals half of the tasks to each side, with so many trials of each. */
export function byTask(baseline: number, candidate: number): Split {
  return (tasks, random) => {
    const dealt = shuffled(tasks, random).map((runs) => shuffled(runs, random));
    return {
      baseline: dealt.slice(0, dealt.length / 2).flatMap((runs) => runs.slice(0, baseline)),
      candidate: dealt.slice(dealt.length / 2).flatMap((runs) => runs.slice(0, candidate)),
    };
  };
}

export function changing(split: Split, change: (row: Row) => Row): Split {
  return (tasks, random) => {
    const { baseline, candidate } = split(tasks, random);
    return { baseline: baseline.map(change), candidate: candidate.map(change) };
  };
}

export function withoutTaskId(row: Row): Row {
  return { ...row, taskId: null, instruction: row.ref };
}

export function withoutDeclaredScope(row: Row): Row {
  return { ...row, signals: { ...row.signals, scope: null } };
}

/** The same seed for every measurement, so that none was chosen for its result. */
export function repeated<Result>(times: number, make: (random: Random) => Result): Result[] {
  const random = randomLcg(0.5);
  return range(times).map(() => make(random));
}
