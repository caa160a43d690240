import { mean, median, rollups } from "d3-array";
import { randomLcg } from "d3-random";
import { DEFAULT_THRESHOLDS } from "../../../src/analysis/thresholds.ts";
import { readFiles } from "../../../src/formats/read.ts";
import { analysedDigestOf } from "../../../src/query/digest.ts";
import { groupBy } from "../../../src/query/grouping.ts";
import { DEFAULT_SETTINGS } from "../../../src/query/settings.ts";
import { buildRows } from "../../../src/query/table/build.ts";
import type { Digest } from "../../../src/query/table/columns.ts";
import { packDigests } from "../../../src/query/table/packed.ts";
import type { TableRow } from "../../../src/query/table/table-row.ts";
import { kindShare } from "../../../src/stats/costs.ts";
import type { EstimatedOverview } from "../../../src/stats/estimate/overview.ts";
import { heatmap } from "../../../src/stats/heatmap.ts";
import type { Estimate } from "../../../src/stats/intervals.ts";
import { totalsOf } from "../../../src/stats/totals.ts";
import { Sampler } from "../../../src/store/estimate/sampler.ts";
import { readWindows } from "../../../src/store/estimate/windows.ts";
import { inputOf } from "../../../src/store/files.ts";
import type { ImportFile } from "../../../src/store/model.ts";
import type { Conversation } from "../../../src/transcript/conversation.ts";

/** The shares of the conversations that have been read when an estimate is judged. The first is the first one shown. */
export const STAGES = [0, 0.5, 0.9];

export interface Coverage {
  stage: number;
  figure: string;
  intervals: number;
  /** The share of them that hold the final figure. */
  held: number;
  medianWidth: number;
}

type Trial = [figure: string, estimate: Estimate | null, final: number | undefined];

/** Draws many samples as the page would, and sets their intervals against the figures of the finished Overview. */
export async function coverageOf(files: ImportFile[], draws: number): Promise<Coverage[]> {
  const digests = new Map<string, Digest>();
  const digestOf = (conversation: Conversation): Digest => {
    const digest = digests.get(conversation.key) ?? analysedDigestOf(conversation, DEFAULT_THRESHOLDS);
    digests.set(conversation.key, digest);
    return digest;
  };
  const records: { digest: Digest; place: number; line: number }[] = [];
  const places = new Map(files.map(({ name }, at) => [name, at]));
  const placeOf = (name: string): number => places.get(name) ?? 0;
  for await (const event of readFiles(files.map((file) => inputOf(file)))) {
    if (event.kind !== "conversation") continue;
    const { conversation, source } = event;
    records.push({ digest: digestOf(conversation), place: placeOf(conversation.file), line: source.line });
  }
  const trialsOf = judge(
    buildRows(
      records.map(({ digest }) => digest),
      DEFAULT_SETTINGS,
    ),
  );
  const steps = [];
  for (const [at, stage] of STAGES.entries()) {
    const read = records.slice(...[STAGES[at - 1] ?? 0, stage].map((share) => Math.floor(share * records.length)));
    const [last, [only]] = [read.at(-1), files];
    const end = last && only && files.length === 1 ? await endOfLine(only.blob, last.line) : undefined;
    steps.push({ stage, block: packDigests(read.map(({ digest }) => digest)), end });
  }
  const results: { stage: number; figure: string; holds: boolean; width: number }[] = [];
  const seeds = randomLcg(0.1);
  for (let draw = 0; draw < draws; draw++) {
    const sampler = new Sampler(
      files,
      DEFAULT_SETTINGS,
      (windows) => readWindows(windows, [], (all) => all.map(digestOf)),
      seeds(),
    );
    for (const { stage, block, end } of steps) {
      sampler.noteRead(block, placeOf, end);
      while (sampler.wantsMore && (stage > 0 || !sampler.estimate())) await sampler.drawRound();
      const overview = sampler.estimate()?.overview;
      for (const [figure, estimate, final] of overview ? trialsOf(overview) : []) {
        if (!estimate || final === undefined) continue;
        const [low, high] = [estimate.low ?? Number.NaN, estimate.high ?? Number.NaN];
        results.push({ stage, figure, holds: low - 1e-9 <= final && final <= high + 1e-9, width: high - low });
      }
    }
  }
  const summary = (own: typeof results): Omit<Coverage, "stage" | "figure"> => ({
    intervals: own.length,
    held: mean(own, ({ holds }) => Number(holds)) ?? 0,
    medianWidth: median(own, ({ width }) => width) ?? 0,
  });
  return rollups(
    results,
    summary,
    ({ stage }) => stage,
    ({ figure }) => figure,
  ).flatMap(([stage, figures]) => figures.map(([figure, own]) => ({ stage, figure, ...own })));
}

/** The final figures come from the functions that the Overview uses, which share no sum with the estimate. */
function judge(rows: TableRow[]): (overview: EstimatedOverview) => Trial[] {
  const finalOf = (own: TableRow[]) => ({
    flagged: totalsOf(own).flagged / own.length,
    score: mean(own, ({ score }) => score),
  });
  const [whole, { turns }] = [finalOf(rows), totalsOf(rows)];
  const models = new Map([...groupBy(rows, ({ model }) => model ?? "")].map(([model, own]) => [model, finalOf(own)]));
  const maps = new Map(["turn", "step"].map((axis) => [axis, heatmap(rows, axis).kinds]));
  const shares = new Map(maps.get("turn")?.map(({ kind }) => [kind, kindShare(rows, kind).rate?.value]));
  return (overview) => [
    ["conversations", overview.conversations, rows.length],
    ["turns", overview.turns, turns],
    ["with a finding", overview.flagged, whole.flagged],
    ["mean score", overview.score, whole.score],
    ...overview.kinds.map(({ kind, rate }): Trial => ["kinds", rate, shares.get(kind)]),
    ...overview.models.flatMap(({ model, flagged, score }): Trial[] => [
      ["models", flagged, models.get(model)?.flagged],
      ["models", score, models.get(model)?.score],
    ]),
    ...overview.heatmap.kinds.flatMap(({ kind, cells }) => {
      const final = maps.get(overview.heatmap.axis)?.find((one) => one.kind === kind)?.cells;
      return cells.map(({ rate }, at): Trial => ["heatmap cells", rate, final?.[at]?.rate?.value]);
    }),
  ];
}

async function endOfLine(blob: Blob, line: number): Promise<number> {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  let end = 0;
  for (let left = line; left > 0; left--) end = bytes.indexOf(0x0a, end) + 1;
  return end;
}
