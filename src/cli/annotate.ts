import { sum } from "d3-array";
import { type Seen, type Settled, seenOf } from "../formats/settle.ts";
import type { Conversation } from "../transcript/conversation.ts";
import { mergeLabels } from "../transcript/merge-labels.ts";
import { findInputs } from "./inputs.ts";
import type { JudgeOptions } from "./judge.ts";
import type { ReadingOptions } from "./options.ts";
import { readPaths } from "./reading.ts";
import { settleAloud } from "./repeats.ts";
import { print } from "./terminal.ts";
import { Batches, Threads } from "./threads.ts";

const PATIENCE_MS = 200;
/** Above this size, files are read twice, and a lone one is streamed as a pipe is. */
const MAX_HELD = 64 << 20;

type Use = (conversation: Conversation, bytes: number) => unknown;

export async function annotateCommand(paths: string[], options: ReadingOptions & JudgeOptions): Promise<void> {
  const threads = new Threads(options.threads);
  const batches = new Batches(threads, (work, batch) => work.annotate(batch, options), print, PATIENCE_MS);
  try {
    if (options.judge === undefined) await readEachOnce(paths, options, (...read) => batches.add(...read));
    else
      for (const [conversation, bytes] of await judged(paths, options.judge, options))
        await batches.add(conversation, bytes);
    await batches.drain();
  } finally {
    await threads.stop();
  }
}

/** A line that is written cannot be taken back, so files are first read for their repeats. */
async function readEachOnce(paths: string[], options: ReadingOptions, use: Use): Promise<void> {
  const sizes = (
    await findInputs([...paths, ...(options.scores ?? []), ...(options.scoresFor?.values() ?? [])], () => {})
  ).map(({ size }) => size);
  const isStreamed = options.keepCopies || sizes.includes(null) || (sizes.length === 1 && sum(sizes) > MAX_HELD);
  if (isStreamed)
    return void (await readPaths(paths, options, { use: (read, bytes) => use(read, bytes), isFollowed: true }));
  const seen: Seen[] = [];
  const held: Parameters<Use>[] = [];
  let size = 0;
  await readPaths(paths, options, {
    async use(conversation, bytes, recorded) {
      seen.push(await seenOf(conversation, recorded));
      size += bytes;
      if (size <= MAX_HELD) held.push([conversation, bytes]);
      else held.length = 0;
    },
  });
  const take = withoutRepeats(seen, settleAloud(seen), use);
  if (size > MAX_HELD) await readPaths(paths, options, { isQuiet: true, use: take });
  for (const read of held) await take(...read);
}

function withoutRepeats(seen: Seen[], { dropped, lateLabels }: Settled, use: Use): Use {
  // By file, since a log may have gained lines between the two readings.
  const fates = new Map<string, boolean[]>();
  for (let at = seen.length - 1; at >= 0; at--) {
    const { file } = seen[at] as Seen;
    fates.set(file, fates.get(file) ?? []);
    fates.get(file)?.push(dropped.has(at));
  }
  return (conversation, bytes) => {
    if (fates.get(conversation.readFrom ?? conversation.file)?.pop()) return;
    const late = lateLabels.get(conversation.key);
    return use(late ? { ...conversation, labels: mergeLabels(late, conversation.labels) } : conversation, bytes);
  };
}

/** The estimate comes before any call, so the judge needs the whole input first. */
async function judged(
  paths: string[],
  model: string,
  options: ReadingOptions & JudgeOptions,
): Promise<[Conversation, number][]> {
  const read: [Conversation, number][] = [];
  await readEachOnce(paths, options, (...one) => read.push(one));
  const { judgeConversations } = await import("./judge.ts");
  const result = await judgeConversations(
    read.map(([conversation]) => conversation),
    model,
    options,
  );
  if (result?.stopped) process.exitCode = 2;
  return result?.judged.map((conversation, at) => [conversation, read[at]?.[1] ?? 0]) ?? [];
}
