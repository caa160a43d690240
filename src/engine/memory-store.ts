import { sum } from "d3-array";
import type { Thresholds } from "../analysis/thresholds.ts";
import type { Mapping } from "../formats/mapping/mapping.ts";
import { type Seen, type Settled, seenOf } from "../formats/settle.ts";
import { type Hits, hitsOf, type Probe } from "../query/checks/probes.ts";
import { analysedDigestsOf } from "../query/digest.ts";
import type { Condition } from "../query/grammar/condition.ts";
import { finderFor } from "../query/match/rows.ts";
import type { Settings } from "../query/settings.ts";
import { buildRows } from "../query/table/build.ts";
import type { Digest } from "../query/table/columns.ts";
import { type PackedDigests, packDigests } from "../query/table/packed.ts";
import { withoutRuns } from "../query/table/subset.ts";
import { exampleCandidates } from "../stats/examples.ts";
import { type Conversation, withoutLog } from "../transcript/conversation.ts";
import type { RangeWriter, Store } from "./pipeline.ts";
import type { Pool } from "./pool.ts";
import { type Claim, type Range, type RangeCounts, readRange } from "./range.ts";
import { IN_MEMORY, spooled } from "./spool.ts";

export interface DigestOptions {
  thresholds: Thresholds;
  textOnly?: boolean;
  mappings?: Mapping[];
  /** Looked for in each conversation while its text is at hand, since a digest holds none. */
  sought?: Condition[];
  probes?: Probe[];
  /** Keeps the conversations that a report with these settings might show. */
  examplesFor?: Settings;
  /** Also keeps a line of text on each conversation, from the same analysis. */
  explains?: "masked" | "unmasked";
}

export type Explain = (
  conversations: Conversation[],
  options: DigestOptions,
) => Promise<{ digests: Digest[]; lines: string[] }>;

export interface ReadConversation {
  conversation: Conversation;
  /** About the size of its record. */
  bytes: number;
  /** As it was before any score was joined to it. */
  recorded?: Conversation;
}

interface Example {
  digest: Digest;
  conversation: Conversation;
}

interface Block {
  digests: PackedDigests;
  seen: Seen[];
  found: number[][];
  hits: Hits[][];
  examples: Example[];
  lines: string[];
  range?: Range;
}

/** What a `MemoryStore` asks of a thread. */
interface DigestWork {
  digest(conversations: Conversation[], options: DigestOptions): Promise<Omit<Block, "seen">>;
  digestRange(range: Range, options: DigestOptions, claim: Claim): Promise<(Block & RangeCounts) | null>;
}

async function digest(read: Conversation[], options: DigestOptions, explain?: Explain): Promise<Omit<Block, "seen">> {
  const { thresholds, textOnly, sought = [], probes = [], examplesFor } = options;
  const conversations = textOnly ? read.map(withoutLog) : read;
  const { digests, lines } =
    explain && options.explains
      ? await explain(conversations, options)
      : { digests: analysedDigestsOf(conversations, thresholds), lines: [] };
  const all = conversations.map((conversation, at) => ({ conversation, digest: digests[at] as Digest }));
  return {
    digests: packDigests(digests),
    found: sought.length > 0 ? conversations.map(finderFor(sought)) : [],
    hits: probes.length > 0 ? conversations.map((one) => probes.map((probe) => hitsOf(probe, one))) : [],
    examples: examplesFor ? bestExamples(all, examplesFor) : [],
    lines,
  };
}

/** Ranges need `read`, which gives some bytes of a file by its name. */
export function digestWork(
  read?: (file: string, start: number, end: number) => Promise<Uint8Array>,
  explain?: Explain,
): DigestWork {
  return {
    digest: (conversations, options) => digest(conversations, options, explain),
    async digestRange(range, options, claim) {
      if (!read) return claim(null).then(() => null);
      const ranged = await readRange(
        (start, end) => read(range.file, start, end),
        range,
        options.mappings ?? [],
        claim,
      );
      if (!ranged) return null;
      const { records, ...counts } = ranged;
      const conversations = records.map(({ conversation }) => conversation);
      const seen = await Promise.all(conversations.map((one) => seenOf(one)));
      return { ...counts, seen, range, ...(await digest(conversations, options, explain)) };
    },
  };
}

function bestExamples(all: Example[], settings: Settings): Example[] {
  const digests = all.map((one) => one.digest);
  const wanted = new Set(exampleCandidates(buildRows(digests, settings)).map(({ key }) => key));
  return all.filter((one) => wanted.delete(one.digest.key));
}

/** How many examples are held before the weaker ones are dropped. */
const MAX_EXAMPLES = 100;

/** A block's readers take as much memory as a few hundred digests, so blocks are joined until they hold this many. */
const JOINED_RUNS = 2500;

/** The store of the commands and the library. It keeps packed digests, and of the text only the examples. */
export class MemoryStore implements Store<ReadConversation, Block> {
  examples: Example[] = [];
  /** By block, as are the two below. */
  readonly ranges: (Range | undefined)[] = [];
  readonly seen: (() => Seen[])[] = [];
  readonly lines: (() => string[])[] = [];
  private readonly blocks: PackedDigests[] = [];
  /** These come after `blocks`, and wait to be joined. */
  private latest: PackedDigests[] = [];
  private readonly found: number[][] = [];
  private readonly hits: Hits[][] = [];

  constructor(
    private readonly pool: Pool<DigestWork>,
    private readonly options: DigestOptions,
    private readonly spool = IN_MEMORY,
  ) {}

  width(): number {
    return this.pool.width;
  }

  async write(batch: ReadConversation[], bytes: number): Promise<Block> {
    const conversations = batch.map(({ conversation }) => conversation);
    const [block, seen] = await Promise.all([
      this.pool.expect(bytes).run((work) => work.digest(conversations, this.options)),
      Promise.all(batch.map(({ conversation, recorded }) => seenOf(conversation, recorded))),
    ]);
    return { ...block, seen };
  }

  keep({ digests, seen, found, hits, examples, lines, range }: Block): void {
    const { examplesFor } = this.options;
    this.latest = [...this.latest, digests];
    if (sum(this.latest, ({ count }) => count) >= JOINED_RUNS)
      this.blocks.push(spooled(this.latest.splice(0), this.spool));
    this.ranges.push(range);
    this.seen.push(this.spool.put(seen));
    if (lines.length > 0) this.lines.push(this.spool.put(lines));
    for (const own of found) this.found.push(own);
    for (const own of hits) this.hits.push(own);
    const held = [...this.examples, ...examples];
    this.examples = examplesFor && held.length >= MAX_EXAMPLES ? bestExamples(held, examplesFor) : held;
  }

  openRanges({ size }: { size: number }): RangeWriter<Block> {
    const { pool, latest, examples } = this;
    const lists = [this.blocks, this.ranges, this.seen, this.lines, this.found, this.hits];
    const lengths = lists.map(({ length }) => length);
    pool.expect(size);
    return {
      write: (range, claim) => {
        const job = (work: DigestWork): ReturnType<DigestWork["digestRange"]> =>
          work.digestRange(range, this.options, claim);
        // The other ranges wait for the first, which need not wait for a thread to start.
        return range.index === 0 ? job(pool.local) : pool.run(job);
      },
      discard: () => {
        for (const [at, list] of lists.entries()) list.splice(lengths[at] ?? 0);
        [this.latest, this.examples] = [latest, examples];
      },
    };
  }

  /** The digests without the repeats, and which of the sought conditions each of their conversations meets. */
  without({ dropped }: Settled): { blocks: PackedDigests[]; found: number[][]; hits: Hits[][] } {
    const counts = (_: unknown, at: number): boolean => !dropped.has(at);
    return {
      blocks: withoutRuns([...this.blocks, ...this.latest], dropped),
      found: this.found.filter(counts),
      hits: this.hits.filter(counts),
    };
  }
}
