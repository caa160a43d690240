import { sum } from "d3-array";
import type { ReadConversation } from "../engine/memory-store.ts";
import { Batches, type Store } from "../engine/pipeline.ts";
import { eachConversation, MAX_HELD_BYTES, sizesOf } from "./conversations.ts";
import type { JudgeOptions } from "./judge.ts";
import { analysisOptions, type ReadingOptions } from "./options.ts";
import { readPaths } from "./reading.ts";
import { print } from "./terminal.ts";
import { withThreads } from "./threads.ts";

type AnnotateOptions = ReadingOptions & JudgeOptions;

export function annotateCommand(paths: string[], options: AnnotateOptions): Promise<void> {
  return withThreads(options.threads, async (pool) => {
    const output: Store<ReadConversation, string> = {
      width: () => pool.width,
      write(batch, bytes) {
        const conversations = batch.map(({ conversation }) => conversation);
        return pool.expect(bytes).run((work) => work.annotate(conversations, analysisOptions(options)));
      },
      keep: print,
    };
    if (options.judge !== undefined) return writeJudged(paths, options.judge, options, new Batches(output));
    if (await isStreamed(paths, options)) return void (await readPaths(paths, options, output, { isFollowed: true }));
    const batches = new Batches(output);
    await eachConversation(paths, options, (conversation, bytes) => batches.add({ conversation, bytes }, bytes));
    await batches.drain();
  });
}

/** A line that is written cannot be taken back, so the input is first read for its repeats, unless it is a pipe or one large file. */
async function isStreamed(paths: string[], options: ReadingOptions): Promise<boolean> {
  if (options.where !== undefined) return false;
  const sizes = await sizesOf(paths, options);
  return options.keepCopies || sizes.includes(null) || (sizes.length === 1 && sum(sizes) > MAX_HELD_BYTES);
}

/** The estimate comes before any call, so the judge needs the whole input first. */
async function writeJudged(
  paths: string[],
  model: string,
  options: AnnotateOptions,
  batches: Batches<ReadConversation, string>,
): Promise<void> {
  const read: ReadConversation[] = [];
  await eachConversation(paths, options, (conversation, bytes) => read.push({ conversation, bytes }));
  const { judgeConversations } = await import("./judge.ts");
  const conversations = read.map(({ conversation }) => conversation);
  const result = read.length > 0 ? await judgeConversations(conversations, model, options) : null;
  if (result?.stopped) process.exitCode = 2;
  for (const [at, conversation] of result?.judged.entries() ?? []) {
    const bytes = read[at]?.bytes ?? 0;
    await batches.add({ conversation, bytes }, bytes);
  }
  await batches.drain();
}
