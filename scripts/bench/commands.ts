import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { asyncBufferFromFile, parquetMetadataAsync } from "hyparquet";
import { count } from "../../src/stats/wording.ts";
import { BUILT } from "../peers.ts";
import type { Cost } from "./figures.ts";
import { CACHE, type Corpus, checkCount, halvesOf, linesHolding } from "./inputs.ts";
import { timedNode } from "./timing.ts";

export type Input = Pick<Corpus, "path" | "conversations">;

/** Runs the command, or with `isScript` Node itself, and leaves what it prints in `output`. */
interface Bench {
  run(args: string[], isScript?: boolean): Promise<Cost>;
  output: string;
  folder: string;
}

type Job = (input: Input, bench: Bench) => Promise<Cost>;

const CHECKS = [
  "assistant:sorry",
  'user:"not what" -assistant:apologize',
  String.raw`assistant:/\b\d{3} ?[×x] ?\d\d\b/`,
];

const SUMMARISE = `
  import { createReadStream } from "node:fs";
  import { read, summarise } from "${new URL("../../dist/node/index.js", import.meta.url)}";
  console.log(JSON.stringify(await summarise(read(createReadStream(process.argv[1])))));`;

// biome-ignore lint/suspicious/noExplicitAny: a missing field fails the count.
type Printed = any;

/** A command that prints JSON, from which the number of conversations is taken. */
function counting(
  args: string[],
  countIn = (printed: Printed): number => printed.conversations,
  isScript = false,
): Job {
  return async (input, { run, output }) => {
    const cost = await run([...args, input.path], isScript);
    checkCount(countIn(JSON.parse(await readFile(output, "utf8"))), input);
    return cost;
  };
}

export function withChecks(queries: string[]): Job {
  return async (input, bench) => {
    const file = join(bench.folder, "checks.json");
    const checks = queries.map((where, at) => ({ id: `check_${at}`, title: `Check ${at}`, where }));
    await writeFile(file, JSON.stringify({ checks }));
    return counting(["summary", "--checks", file, "--json"])(input, bench);
  };
}

/** Each fails unless its result counts all the conversations. */
export const COMMANDS = {
  summary: counting(["summary", "--json"]),
  async annotate(input, { run, output }) {
    const cost = await run(["annotate", input.path]);
    checkCount(await linesHolding(output, '^{"turnscope"'), input);
    return cost;
  },
  diagnose: counting(["diagnose", "--json"]),
  topics: counting(["topics", "--json"], ({ runs }) => runs.length),
  checks: withChecks(CHECKS),
  async compare(input, bench) {
    const [baseline, path] = await halvesOf(input);
    const both = ({ cohorts }: Printed): number => cohorts.baseline.conversations + cohorts.candidate.conversations;
    return counting(["compare", "--json", "--baseline", baseline, "--candidate"], both)({ ...input, path }, bench);
  },
  async report({ path, conversations }, { run, output }) {
    const cost = await run(["report", path, "-o", "-"]);
    if (!(await linesHolding(output, `<b>${count(conversations)}</b> conversation`)))
      throw new Error("its count is wrong");
    return cost;
  },
  async export(input, { run, folder }) {
    const cost = await run(["export", input.path, "--as", "parquet", "-o", folder]);
    const table = await parquetMetadataAsync(await asyncBufferFromFile(join(folder, "conversations.parquet")));
    checkCount(Number(table.num_rows), input);
    return cost;
  },
  library: counting(["--input-type=module", "--eval", SUMMARISE], undefined, true),
} satisfies Record<string, Job>;

export type CommandName = keyof typeof COMMANDS;

export async function inFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(join(CACHE, "output-"));
  return work(folder).finally(() => rm(folder, { recursive: true }));
}

export function costOf(job: Job, input: Input, timeout: number): Promise<Cost> {
  return inFolder((folder) => {
    const output = join(folder, "output");
    return job(input, {
      folder,
      output,
      run: (args, isScript) => timedNode(isScript ? args : [BUILT, ...args], output, timeout),
    });
  });
}

/** Gives `use` what `annotate` makes of the input. It is not cached, since it belongs to one build. */
export function withAnnotated(input: Input, timeout: number, use: (annotated: Input) => Promise<Cost>): Promise<Cost> {
  return inFolder(async (folder) => {
    const path = join(folder, "annotated.jsonl");
    await timedNode([BUILT, "annotate", input.path], path, timeout);
    return use({ ...input, path });
  });
}
