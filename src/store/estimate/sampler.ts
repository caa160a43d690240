import { bisectRight, cumsum, range, sum } from "d3-array";
import { randomLcg } from "d3-random";
import { AXES, BY_TURN } from "../../query/axes.ts";
import { countOf, groupBy } from "../../query/grouping.ts";
import type { Settings } from "../../query/settings.ts";
import { rowsOfPacked } from "../../query/table/build.ts";
import type { PackedDigests } from "../../query/table/packed.ts";
import type { TableRow } from "../../query/table/table-row.ts";
import { addCounts, type Counts, countsOf } from "../../stats/estimate/counts.ts";
import { type Cluster, Estimator, FEWEST_CLUSTERS } from "../../stats/estimate/estimator.ts";
import { estimatedOverview } from "../../stats/estimate/overview.ts";
import { mainAxis } from "../../stats/heatmap.ts";
import type { ImportEstimate, ImportFile } from "../model.ts";
import type { Sampled, Span } from "./windows.ts";

const WINDOW_BYTES = { least: 1 << 11, first: 1 << 13, most: 1 << 19 };
/** A round lays a window in each of this many equal parts of the unread bytes. It has fewer where windows are wide. */
const ROUND = { least: 16, most: 96, bytes: 1 << 20 };
/** A round is shared among workers in this many parts. */
const PARTS = 4;
const MOST_WINDOWS = 1500;
/**
 * The sample is work done twice, so it is held to a `share` of the input, and `start`s with at most these bytes. It
 * takes up to the `most` share where too few windows are left.
 */
const BUDGET = { share: 0.02, start: 3 << 20, most: 0.3 };
/** Past these bytes, an input whose windows are still mostly empty is not sampled. */
const GIVE_UP_BYTES = 24 << 20;

/** Keeps a sample of the bytes that an import has yet to read, and the exact counts of those that it has read. */
export class Sampler {
  /** Set once it is plain that no sample can stand for this input. */
  hasGivenUp = false;
  /** Where each file starts, were they laid end to end, and then their total. */
  private readonly starts: Float64Array;
  private readonly total: number;
  private readonly isLined = new Map<string, boolean>();
  private readonly random: () => number;
  private readonly exact: Counts = new Map();
  /** The counts of a file that is read in one pass, until it has ended. */
  private open: Counts = new Map();
  private position = 0;
  private clusters: (Cluster & { start: number })[] = [];
  private sampledBytes = 0;
  private hasSufficed = false;
  private width = WINDOW_BYTES.first;
  private mostTurns = 0;
  private axis: string | undefined;

  constructor(
    private readonly files: ImportFile[],
    private readonly settings: Settings,
    private readonly read: (windows: Span[][]) => Promise<Sampled | null>,
    seed = 0.5,
  ) {
    this.starts = cumsum([0, ...files.map(({ blob }) => blob.size)]);
    this.total = this.starts.at(-1) ?? 0;
    this.random = randomLcg(seed);
  }

  /** Whether another round is worth its cost. */
  get wantsMore(): boolean {
    const { total, position, sampledBytes, clusters } = this;
    if (this.hasGivenUp || total - position < 2 * ROUND.least * this.width) return false;
    if (!this.hasSufficed) return true;
    // Windows drop out as the import passes them. Without new ones the estimate would stop narrowing.
    if (this.filled < FEWEST_CLUSTERS) return sampledBytes < BUDGET.most * total;
    const budget = Math.min(BUDGET.start, BUDGET.share * total) + BUDGET.share * position;
    return sampledBytes < budget && clusters.length < MOST_WINDOWS;
  }

  async drawRound(): Promise<void> {
    const { total, position, width } = this;
    const size = Math.max(ROUND.least, Math.min(ROUND.most, Math.floor(ROUND.bytes / width)));
    // From a width earlier, so that the first unread byte is as likely to be covered as any other.
    const step = (total - position + width) / size;
    const windows = range(size).map((at) => {
      const start = Math.floor(position - width + (at + this.random()) * step);
      return { start: Math.max(position, start), end: Math.min(total, start + width) };
    });
    const parts = range(PARTS).map((part) => windows.filter((_, at) => at % PARTS === part));
    const results = await Promise.all(parts.map((own) => this.read(own.map((one) => this.spansOf(one)))));
    for (const [part, sampled] of results.entries()) {
      if (!sampled) this.hasGivenUp = true;
      else this.take(parts[part] ?? [], sampled);
    }
    this.clusters = this.clusters.filter(({ start }) => start >= this.position);
    this.sampledBytes += size * width;
    this.hasSufficed ||= this.filled >= FEWEST_CLUSTERS;
    if (!this.hasSufficed && this.sampledBytes > Math.min(GIVE_UP_BYTES, total / 2)) this.hasGivenUp = true;
    // About one record to a window: more would be alike, and fewer would waste reads.
    const bytes = sum(this.clusters, (one) => one.bytes);
    const isSparse = 2 * this.filled < this.clusters.length;
    const records = isSparse ? this.filled : sum(this.clusters, ({ counts }) => counts.get("conversations"));
    this.width = Math.round(Math.max(WINDOW_BYTES.least, Math.min(WINDOW_BYTES.most, bytes / (records || 1))));
  }

  /** Takes the blocks in the order of the input. `end` is where a range ends in its file. */
  noteRead(digests: PackedDigests, placeOf: (file: string) => number, end?: number): void {
    if (this.hasGivenUp) return;
    const rows = rowsOfPacked([digests], this.settings);
    for (const [place, own] of groupBy(rows, ({ columns, at }) => placeOf(columns.readFrom(at) ?? columns.file(at)))) {
      const start = this.starts[place] ?? 0;
      this.advanceTo(start);
      addCounts(this.open, this.countsOf(own));
      if (end !== undefined) this.advanceTo(start + end);
    }
  }

  /** Null while the sample of the unread bytes is too small. */
  estimate(): ImportEstimate | null {
    const { exact, clusters, total, position } = this;
    if (this.hasGivenUp || this.filled < FEWEST_CLUSTERS) return null;
    return {
      read: exact.get("conversations") ?? 0,
      sampled: sum(clusters, ({ counts }) => counts.get("conversations")),
      overview: estimatedOverview(
        new Estimator(exact, clusters, total - position),
        this.axis ?? "turn",
        this.mostTurns,
      ),
    };
  }

  private get filled(): number {
    return countOf(this.clusters, ({ counts }) => counts.size > 0);
  }

  private advanceTo(position: number): void {
    if (position <= this.position) return;
    addCounts(this.exact, this.open);
    [this.open, this.position] = [new Map(), position];
    this.clusters = this.clusters.filter(({ start }) => start >= position);
  }

  private spansOf({ start, end }: { start: number; end: number }): Span[] {
    const first = bisectRight(this.starts, start) - 1;
    return this.files.slice(first, bisectRight(this.starts, end - 1)).map(({ name, blob }, at) => {
      const offset = this.starts[first + at] ?? 0;
      const isLined = this.isLined.get(name);
      return { name, blob, start: Math.max(0, start - offset), end: Math.min(blob.size, end - offset), isLined };
    });
  }

  private take(windows: { start: number; end: number }[], { digests, sizes, isLined }: Sampled): void {
    for (const [name, answer] of isLined) this.isLined.set(name, answer);
    const rows = rowsOfPacked([digests], this.settings);
    if (rows.length > 0) this.axis ??= mainAxis(rows);
    for (const [at, { start, end }] of windows.entries())
      this.clusters.push({ start, bytes: end - start, counts: this.countsOf(rows.splice(0, sizes[at])) });
  }

  private countsOf(rows: TableRow[]): Counts {
    if (rows.length === 0) return new Map();
    this.axis ??= mainAxis(rows);
    for (const { turnCount } of rows) this.mostTurns = Math.max(this.mostTurns, turnCount);
    return countsOf(rows, AXES.get(this.axis) ?? BY_TURN);
  }
}
