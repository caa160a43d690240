/** Measures how often the default gate fails, or cannot tell, where nothing differs between the sides. */

import { createReadStream } from "node:fs";
import { range } from "d3-array";
import { randomLogNormal, randomPoisson } from "d3-random";
import { table } from "../../src/cli/terminal.ts";
import { type Conversation, read } from "../../src/index.ts";
import { countOf } from "../../src/query/grouping.ts";
import type { Row } from "../../src/query/rows.ts";
import { compareAndGate } from "../../src/stats/compare/gate/gate.ts";
import type { Sides } from "../../src/stats/compare/result.ts";
import { percent } from "../../src/stats/wording.ts";
import { byTask, byTrial, changing, type Random, repeated, tasksOf, withoutTaskId } from "./splits.ts";

const [splits = "200", folder = "../shared/data/formats"] = process.argv.slice(2);

async function tasksIn(...files: string[]): Promise<Row[][]> {
  const conversations: Conversation[] = [];
  for (const file of files)
    for await (const one of read(createReadStream(`${folder}/${file}.json`), { file })) conversations.push(one);
  return tasksOf(conversations);
}

const airline = await tasksIn("tau-bench/gpt-4o-airline");
const mixed = await tasksIn(
  "tau2-bench/other/grok-4-fast_airline_uneven-trials",
  "tau2-bench/other/gpt-4.1_telecom-no-user_4-trials",
  "tau2-bench/four-trials/grok-4_airline-tighter-policy",
).then((tasks) => tasks.filter(({ length }) => length > 1));
const template = airline[0]?.[0] as Row;

interface Suite {
  tasks: number;
  /** Of each task. */
  instructions: number;
  trials?: number;
  /** Scores are fractions, which leaves a test no ties to make it cautious. */
  graded?: boolean;
}

/** Each instruction has its own chance of success, and each run draws its score and six costs apart. */
function synthetic({ tasks, instructions, trials = 1, graded }: Suite): (random: Random) => Sides<Row[]> {
  return (random) => {
    const [amount, events] = [randomLogNormal.source(random)(0, 0.5), randomPoisson.source(random)];
    const chances = range(tasks * instructions).map(random);
    const side = (name: string): Row[] =>
      chances.flatMap((chance, at) =>
        range(trials).map((trial) => ({
          ...template,
          ...{ key: `${name} ${at} ${trial}`, task: `t${at % tasks}`, taskId: `${at}`, instruction: `${at}` },
          score: graded ? (chance + random()) / 2 : Number(random() < chance),
          toolCalls: events(6)(),
          signals: {
            ...template.signals,
            ...{ inputTokens: amount(), outputTokens: amount(), latency: amount(), cost: amount() },
            toolErrors: events(0.3)(),
            tools: [],
          },
        })),
      );
    return { baseline: side("a"), candidate: side("b") };
  };
}

const DESIGNS: [string, (random: Random) => Sides<Row[]>][] = [
  ["tau-bench, 50 tasks, 2 trials against 2", (random) => byTrial(2, 2)(airline, random)],
  ["tau-bench, 50 tasks, 1 against 1", (random) => byTrial(1, 1)(airline, random)],
  ["tau-bench, 50 tasks, 3 against 1", (random) => byTrial(3, 1)(airline, random)],
  ["tau-bench, 15 tasks, 1 against 1", (random) => byTrial(1, 1, 15)(airline, random)],
  ["tau-bench, task ids hidden, 2 against 2", (random) => changing(byTrial(2, 2), withoutTaskId)(airline, random)],
  ["tau-bench, other tasks, 2 against 2", (random) => byTask(2, 2)(airline, random)],
  [`tau2-bench, ${mixed.length} tasks in 3 domains, 1 against 1`, (random) => byTrial(1, 1)(mixed, random)],
  ["Synthetic, 5 tasks of 40", synthetic({ tasks: 5, instructions: 40 })],
  ["Synthetic, 5 tasks of 40, graded scores", synthetic({ tasks: 5, instructions: 40, graded: true })],
  ["Synthetic, 30 tasks of 8", synthetic({ tasks: 30, instructions: 8 })],
  ["Synthetic, 2 tasks of 12, 8 trials", synthetic({ tasks: 2, instructions: 12, trials: 8 })],
];

const rows = DESIGNS.map(([name, draw]) => {
  const outcomes = repeated(Number(splits), (random) => compareAndGate(draw(random)).gate.outcome);
  const share = (outcome: string): string => percent(countOf(outcomes, (one) => one === outcome) / outcomes.length, 1);
  return [name, share("failed"), share("cannot tell")];
});
console.log(table([`${splits} splits`, "Fails", "Cannot tell"], rows, 1));
