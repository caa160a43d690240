/** How time grows: each input is timed in turn with one that has a tenth as much of one thing. */

import { range } from "d3-array";
import { COMMANDS, type CommandName, costOf, type Input, withChecks } from "./commands.ts";
import { type Axis, runWithCalls } from "./corpus/short.ts";
import { writeRecords } from "./corpus.ts";
import type { Cost } from "./figures.ts";
import { cached, folderOf, shortRuns } from "./inputs.ts";
import { inTurn, type Timing } from "./timing.ts";

/** Of the smaller input. Its runs are of 50 models, 30 tasks or 10 trials, where those grow. */
const [RUNS, FILES, CHECKS, CALLS] = [4800, 1000, 5, 1000];

async function short(conversations: number, growing: Axis): Promise<Input> {
  return { path: await shortRuns(conversations, growing), conversations };
}

export const GROWTH = {
  conversations: (times) => short(RUNS * times, "instructions"),
  models: (times) => short(RUNS * times, "models"),
  tasks: (times) => short(RUNS * times, "tasks"),
  trials: (times) => short(RUNS * times, "trials"),
  async files(times) {
    const input = await short(FILES * times, "instructions");
    return { ...input, path: await folderOf(input) };
  },
  kinds: () => short(RUNS, "instructions"),
  async calls(times) {
    const write = (part: string): Promise<void> => writeRecords(part, 1, () => runWithCalls(CALLS * times));
    return { path: await cached(`calls-${CALLS * times}.jsonl`, write), conversations: 1 };
  },
} satisfies Record<string, (times: number) => Promise<Input>>;

export type Growing = keyof typeof GROWTH;

/** `compare` needs lines to halve, and the library reads one file. */
export function canGrow(command: CommandName, growing: Growing): boolean {
  if (growing === "kinds") return command === "summary";
  return command === "compare"
    ? growing !== "files" && growing !== "calls"
    : command !== "library" || growing !== "files";
}

export async function growthOf(command: CommandName, growing: Growing, { runs, timeout }: Timing): Promise<Cost> {
  const at = async (times: number): Promise<() => Promise<Cost>> => {
    const input = await GROWTH[growing](times);
    const job =
      growing === "kinds" ? withChecks(range(CHECKS * times).map((one) => `assistant:/${one}/`)) : COMMANDS[command];
    return () => costOf(job, input, timeout);
  };
  return inTurn(runs, await at(1), await at(10));
}
