import type { Command, Option } from "commander";
import { sum } from "d3-array";
import type { ReadConversation } from "../engine/memory-store.ts";
import { Batches, type Store } from "../engine/pipeline.ts";
import { fieldsOf } from "../query/checks/fields.ts";
import { eachConversation, MAX_HELD_BYTES, sizesOf } from "./conversations.ts";
import { UsageError } from "./errors.ts";
import { withServer, withSpending } from "./experiment-options.ts";
import type { JudgeOptions } from "./judge.ts";
import { analysisOptions, type ReadingOptions } from "./options.ts";
import { readPaths } from "./reading.ts";
import { PATHS, withReading } from "./reading-options.ts";
import { print } from "./terminal.ts";
import { withThreads } from "./threads.ts";
import { name } from "./values.ts";

type AnnotateOptions = ReadingOptions & JudgeOptions;

function annotateCommand(paths: string[], options: AnnotateOptions): Promise<void> {
  return withThreads(options.threads, async (pool) => {
    const streams = await isStreamed(paths, options);
    // Otherwise the conversations come with what the checks found.
    const own = { ...analysisOptions(options), ...(streams && { checks: options.checks }) };
    const output: Store<ReadConversation, string> = {
      width: () => pool.width,
      write(batch, bytes) {
        const conversations = batch.map(({ conversation }) => conversation);
        return pool.expect(bytes).run((work) => work.annotate(conversations, own));
      },
      keep: print,
    };
    const mayBeBlank = paths.join() === "-";
    if (streams) return void (await readPaths(paths, options, output, { isFollowed: true, mayBeBlank }));
    const batches = new Batches(output);
    const write = (read: ReadConversation): Promise<void> => batches.add(read, read.bytes);
    if (options.judge === undefined) await eachConversation(paths, options, write);
    else for (const read of await judged(paths, options.judge, options)) await write(read);
    await batches.drain();
  });
}

/** A line that is written cannot be taken back, so the input is first read for its repeats, unless it is a pipe or one large file. */
async function isStreamed(paths: string[], options: AnnotateOptions): Promise<boolean> {
  if (options.where !== undefined || options.judge !== undefined) return false;
  if (options.checks?.some((check) => check.question || fieldsOf(check).length > 0)) return false;
  const sizes = await sizesOf(paths, options);
  return options.keepCopies || sizes.includes(null) || (sizes.length === 1 && sum(sizes) > MAX_HELD_BYTES);
}

/** The estimate comes before any call, so the judge needs the whole input first. */
async function judged(paths: string[], model: string, options: AnnotateOptions): Promise<ReadConversation[]> {
  const read: ReadConversation[] = [];
  await eachConversation(paths, options, (one) => read.push(one));
  const { judgeConversations } = await import("./judge.ts");
  const conversations = read.map(({ conversation }) => conversation);
  const result = read.length > 0 ? await judgeConversations(conversations, model, options) : null;
  if (result?.stopped) process.exitCode = 2;
  return result?.judged.map((conversation, at) => ({ conversation, bytes: read[at]?.bytes ?? 0 })) ?? [];
}

export function addAnnotate(program: Command): void {
  const command = program
    .command("annotate")
    .description("write one annotated conversation a line")
    .argument("<PATH...>", PATHS);
  const own = new Set(withReading(command).options);
  withServer(command)
    .option("--judge <MODEL>", "also ask this model for findings", name)
    .option("--rubric <TEXT>", "score the unscored conversations against this", name)
    .option("--cache <FILE>", "where verdicts are kept (default: ~/.cache/turnscope/verdicts.jsonl)", name);
  withSpending(command, "stop before using more (default: about twice the estimate)")
    .hook("preAction", () => {
      const { judge, ask } = command.opts();
      if (judge !== undefined) return;
      const needsJudge = ({ long }: Option): boolean => ask === undefined || long === "--rubric";
      const idle = command.options.find(
        (option) =>
          !own.has(option) && needsJudge(option) && command.getOptionValueSource(option.attributeName()) === "cli",
      );
      if (idle) throw new UsageError(`${idle.long} needs --judge MODEL`);
    })
    .action(annotateCommand);
}
