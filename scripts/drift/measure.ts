/** Measures the comparison's false alarms and power on a file of one agent's runs, four trials of each task. */

import { createReadStream } from "node:fs";
import { mean } from "d3-array";
import { table } from "../../src/cli/terminal.ts";
import { type Conversation, read } from "../../src/index.ts";
import type { Row } from "../../src/query/rows.ts";
import { compare } from "../../src/stats/compare/compare.ts";
import { timelineOf } from "../../src/stats/compare/timeline/timeline.ts";
import { percent } from "../../src/stats/wording.ts";
import { withRetries } from "./planting.ts";
import {
  byTask,
  byTrial,
  changing,
  type Random,
  repeated,
  type Split,
  shuffled,
  tasksOf,
  withoutDeclaredScope,
  withoutTaskId,
} from "./splits.ts";

const [file = "../shared/data/formats/tau-bench/gpt-4o-airline.json"] = process.argv.slice(2);
const SPLITS = 200;
const PLANTINGS = 10;
const SPLITS_OF_A_PLANTING = 10;
const RATES = [0.01, 0.02, 0.05, 0.1, 0.2];
const HOUR = 3_600_000;

const conversations: Conversation[] = [];
for await (const conversation of read(createReadStream(file), { file })) conversations.push(conversation);
const tasks = tasksOf(conversations);

function share<Item>(items: Item[], holds: (item: Item) => boolean, digits = 1): string {
  return percent(items.filter(holds).length / items.length, digits);
}

function falseAlarms(): string {
  const splits: [string, Split][] = [
    ["Paired, 2 trials against 2", byTrial(2, 2)],
    ["Paired, 1 against 1", byTrial(1, 1)],
    ["Paired, 3 against 1", byTrial(3, 1)],
    ["Paired, 2 against 2, no declared scope", changing(byTrial(2, 2), withoutDeclaredScope)],
    ["Unpaired, 2 against 2, task ids hidden", changing(byTrial(2, 2), withoutTaskId)],
    ["Unpaired, other tasks, 2 against 2", byTask(2, 2)],
    ["Unpaired, other tasks, 4 against 1", byTask(4, 1)],
  ];
  const rows = splits.map(([name, split]) => {
    const results = repeated(SPLITS, (random) => split(tasks, random)).map((sides) =>
      compare(sides.baseline, sides.candidate),
    );
    const bias = mean(results, ({ signals }) => signals.find((one) => one.name === "scope_drift")?.difference?.value);
    return [name, share(results, ({ drift }) => drift), percent(bias, 2)];
  });
  return table([`${SPLITS} splits`, "Drift", "Mean difference in scope drift"], rows, 1);
}

function falseChangePoints(): string {
  const orders: [string, (random: Random) => Row[]][] = [
    ["Runs in random order", (random) => shuffled(tasks.flat(), random)],
    ["Task after task", (random) => shuffled(tasks, random).flat()],
  ];
  const rows = orders.map(([name, order]) => {
    const timelines = repeated(SPLITS, order).map((runs) =>
      timelineOf(runs.map((row, at) => ({ ...row, signals: { ...row.signals, startedAt: at * HOUR } }))),
    );
    return [name, share(timelines, ({ series }) => series.some(({ changes }) => changes.length > 0))];
  });
  return table([`${SPLITS} timelines`, "Any change point"], rows, 1);
}

function power(): string {
  const plantings = RATES.map((rate) =>
    repeated(PLANTINGS, (random) => {
      const planted = tasksOf(conversations.map((conversation) => withRetries(conversation, rate, random)));
      return new Map(planted.flat().map((row) => [row.ref, row]));
    }),
  );
  const splits: [string, Split][] = [
    ["Paired, 10 tasks, 2 trials", byTrial(2, 2, 10)],
    ["Paired, 25 tasks, 2 trials", byTrial(2, 2, 25)],
    ["Paired, 50 tasks, 1 trial", byTrial(1, 1)],
    ["Paired, 50 tasks, 2 trials", byTrial(2, 2)],
    ["Unpaired, 25 tasks each, 2 trials", byTask(2, 2)],
  ];
  const rows = splits.map(([name, split]) => {
    const cohorts = repeated(PLANTINGS * SPLITS_OF_A_PLANTING, (random) => split(tasks, random));
    const found = (planted: Map<string, Row>[]): string => {
      const results = cohorts.map(({ baseline, candidate }, at) =>
        compare(
          baseline,
          candidate.flatMap(({ ref }) => planted[at % PLANTINGS]?.get(ref) ?? []),
        ),
      );
      return share(results, ({ drift }) => drift, 0);
    };
    return [name, ...plantings.map(found)];
  });
  return table(["Drift found, by share of calls retried", ...RATES.map((rate) => percent(rate))], rows, 1);
}

for (const measure of [falseAlarms, falseChangePoints, power]) console.log(`${measure()}\n`);
