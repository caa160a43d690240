import { group } from "d3-array";
import { type DigestOptions, MemoryStore, type ReadConversation } from "../engine/memory-store.ts";
import type { Range } from "../engine/range.ts";
import { mayRepeat, type Seen, type Settled, settle } from "../formats/settle.ts";
import { type Hits, mayPass, probesOf } from "../query/checks/probes.ts";
import { soughtBy, type TextFound } from "../query/match/rows.ts";
import type { PackedDigests } from "../query/table/packed.ts";
import { counted, firstOfFiles } from "../stats/wording.ts";
import type { Conversation, Instruction } from "../transcript/conversation.ts";
import { analysisOptions, answererOf, type ReadingOptions } from "./options.ts";
import { type Omitted, readPaths } from "./reading.ts";
import { FileSpool } from "./spool.ts";
import { warn } from "./terminal.ts";
import { withThreads } from "./threads.ts";
import { allowGarbage } from "./v8-flags.ts";

/** The rows of more than this take most of the memory. */
const MANY_RUNS = 300_000;

/** The digests of the conversations that count, in input order. */
export interface Digests extends Settled, TextFound {
  blocks: PackedDigests[];
  /** For each of them, the hits of the checks' probes. */
  hits: Hits[][];
  /** The conversations that a check's question may be asked of, where a model is named. */
  askable: Conversation[];
  instructions: Instruction[];
  omitted: Omitted;
  /** These three are by block, and of every conversation read, the repeats too. */
  ranges: (Range | undefined)[];
  seen: (() => Seen[])[];
  lines: (() => string[])[];
  examples: Conversation[];
}

export interface DigestExtras extends Pick<DigestOptions, "examplesFor" | "explains"> {
  onConversation?(read: ReadConversation, source: string): void;
}

export async function readDigests(
  paths: string[],
  options: ReadingOptions,
  { examplesFor, explains, onConversation }: DigestExtras = {},
): Promise<Digests> {
  const { where, baselineWhere, candidateWhere, mapping: mappings } = options;
  const sought = soughtBy([where, baselineWhere, candidateWhere].filter((query) => query !== undefined));
  const probes = probesOf(options.checks ?? []);
  const questions = answererOf(options) === undefined ? [] : (options.checks ?? []).filter(({ question }) => question);
  const askable: Conversation[] = [];
  const holding = (read: ReadConversation, source: string): void => {
    if (questions.some((check) => mayPass(check, read.conversation))) askable.push(read.conversation);
    onConversation?.(read, source);
  };
  let count = 0;
  const onCount = (added: number): void => {
    if (count <= MANY_RUNS && count + added > MANY_RUNS) allowGarbage("some");
    count += added;
  };
  const extras = { onConversation: questions.length > 0 ? holding : onConversation, onCount };
  const own = { ...analysisOptions(options), mappings, sought, probes, examplesFor, explains };
  const [store, read] = await withThreads(options.threads, async (pool) => {
    const store = new MemoryStore(pool, own, new FileSpool());
    allowGarbage("much");
    return [store, await readPaths(paths, options, store, extras).finally(() => allowGarbage("some"))] as const;
  });
  const { ranges, seen, lines } = store;
  const settled = settleRepeats(mayRepeat(seen) ? seen.flatMap((load) => load()) : [], options);
  const examples = store.examples.map(({ conversation }) => conversation);
  const counting = store.without(settled);
  if (count > MANY_RUNS) allowGarbage("little");
  return { ...read, ...settled, ...counting, sought, askable, ranges, seen, lines, examples };
}

/** Finds the runs that do not count, and says so on standard error. */
export function settleRepeats(runs: Seen[], { keepCopies }: ReadingOptions): Settled {
  const settled = settle(keepCopies ? [] : runs);
  for (const [hasGrown, own] of group(settled.repeats, ([, repeat]) => repeat.hasGrown)) {
    const from = firstOfFiles(own.map(([run]) => run.file));
    const to = firstOfFiles(own.map(([, { heir }]) => heir.file));
    const what = `${counted(own.length, "conversation")} of ${from}`;
    const note = hasGrown ? `replaced: ${what}, grown longer in ${to}` : `counted once: ${what}, also in ${to}`;
    warn(`${note} (--keep-copies counts both)`);
  }
  return settled;
}
