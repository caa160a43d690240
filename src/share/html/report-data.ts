import { sort } from "d3-array";
import { checkKinds, checkNames } from "../../analysis/kinds/registry.ts";
import { countBy } from "../../query/grouping.ts";
import { type Settings, scoreRuleName } from "../../query/settings.ts";
import type { TableRow } from "../../query/table/table-row.ts";
import type { Causes } from "../../stats/causes/causes.ts";
import { chatFigures } from "../../stats/chats/figures.ts";
import { besideChats } from "../../stats/chats/sentences.ts";
import { spreads } from "../../stats/consistency.ts";
import type { Cost } from "../../stats/costs.ts";
import { reportedGroups } from "../../stats/examples.ts";
import { isPassOrFail } from "../../stats/headlines/accuracy.ts";
import { agentCauses } from "../../stats/headlines/causes.ts";
import { overview } from "../../stats/headlines/overview.ts";
import { heatmap } from "../../stats/heatmap.ts";
import type { Estimate } from "../../stats/intervals.ts";
import { isEssential } from "../../stats/plot.ts";
import { retentions } from "../../stats/retained.ts";
import { totalsOf } from "../../stats/totals.ts";
import { byTurnCount } from "../../stats/turn-count.ts";
import { counted } from "../../stats/wording.ts";
import { standing } from "../../transcript/label.ts";
import { LIMITS, type ReportData } from "./report-schema.ts";

export { type ReportData, reportSchema } from "./report-schema.ts";

/** A report has no filters to send its reader to. */
const FILTER_ADVICE = / Filter by [^.]*\.$/;

export function reportData(all: TableRow[], settings: Settings, about: { title: string; scope: string }): ReportData {
  // A report outlives the analysis, so it is of the analysed conversations alone.
  const rows = withoutFolders(all.filter(({ waiting }) => !waiting));
  const waiting = all.length - rows.length;
  const omission = waiting > 0 ? `Left out as not yet analysed: ${counted(waiting, "conversation")}. ` : "";
  const causes = agentCauses(rows);
  const { kinds, notFound, headlines, problems } = overview(rows, causes);
  const byTurn = heatmap(rows, null);
  const chats = chatFigures(rows);
  const checks = checkNames(kinds.map(({ kind }) => kind));
  const notRun = checkKinds().flatMap(({ id, title }) => (checks.some(({ kind }) => kind === id) ? [] : `“${title}”`));
  const unchecked = notRun.length > 0 ? ` Not checked: ${notRun.join(", ")}.` : "";
  const { conversations, turns, flagged, scored, synthetic, judgeScored } = totalsOf(rows);
  return {
    title: clip(about.title),
    scope: clip(about.scope, LIMITS.sentence),
    conversations,
    turns,
    flagged,
    scored,
    synthetic,
    judgeScored,
    method: clip(omission + method(rows, settings) + unchecked, LIMITS.sentence),
    ...(causes?.explained && { causes: causesData(causes) }),
    notFound,
    ...(checks.length > 0 && { checks }),
    ...(byTurn.axis === "step" && { axis: "step" }),
    headlines: besideChats(headlines, chats)
      .filter(isNoCause)
      .map(({ claim, detail }) => ({
        claim: clip(claim, LIMITS.sentence),
        detail: clip(detail.replace(FILTER_ADVICE, ""), LIMITS.sentence),
      })),
    problems: problems.filter(isNoCause).map(({ name, extent, remedy, test }) => ({
      name,
      extent: clip(extent, LIMITS.sentence),
      remedy,
      test,
    })),
    ...(chats && { chats }),
    turnColumns: byTurn.columns,
    modes: kinds.map(({ kind: mode, share, cost }) => ({
      mode,
      conversations: [share.flagged, share.applicable],
      turns: (byTurn.kinds.find(({ kind }) => kind === mode)?.cells ?? []).map(({ flagged, applicable }) => [
        flagged,
        applicable,
      ]),
      cost: cost && costData(cost),
    })),
    byTurnCount: turnCountData(rows),
    retained: retainedData(rows),
    spread: spreadData(rows),
  };
}

/** The causes have a section of their own. */
const isNoCause = ({ topic }: { topic: string }): boolean => topic !== "causes";

/** No reason or sentence of the policy is here, since a link holds no transcript. */
function causesData(causes: Causes): ReportData["causes"] {
  const groups = reportedGroups(causes).map(({ title, failed, tasks, passed, gain, bases, advice }) => ({
    title: clip(title),
    failed,
    tasks,
    passed,
    gain: round(gain ?? 0),
    bases,
    advice: clip(advice, LIMITS.sentence),
  }));
  return { failed: causes.failed, explained: causes.explained, groups };
}

/** Runs with no condition go by their file, and a report is passed on: it keeps only the folders that tell files apart. */
function withoutFolders(rows: TableRow[]): TableRow[] {
  const files = [...new Set(rows.map(({ file }) => file))];
  const endsOf = (file: string): string[] => file.split(/(?<=[\\/])/).map((_, at, parts) => parts.slice(at).join(""));
  const counts = countBy(files.flatMap(endsOf), (end) => end);
  const nameOf = (file: string): string => endsOf(file).findLast((end) => counts.get(end) === 1) ?? file;
  const names = new Map(files.map((file) => [file, nameOf(file)]));
  return rows.map((row) => row.withFile(names.get(row.file) ?? row.file));
}

function clip(text: string, limit = LIMITS.name): string {
  return text.length > limit ? `${text.slice(0, limit - 1)}…` : text;
}

/** Keeps links short, and rounding error inside the schema's bounds. JSON has no negative zero. */
function round(number: number): number {
  return Number(number.toFixed(6)) || 0;
}

function rounded({ value, low, high }: Estimate, shorten = round): Estimate {
  return { value: shorten(value), low: low === null ? null : shorten(low), high: high === null ? null : shorten(high) };
}

function method(rows: TableRow[], settings: Settings): string {
  const read = rows.filter(({ judge }) => judge).length;
  const judge = `a model judge, which read ${counted(read, "conversation")}`;
  const automatic =
    read > 0 && settings.counted === "both" ? `automatic detectors and ${judge}` : "automatic detectors";
  const whose = settings.counted === "judge" ? judge : automatic;
  const reviewed = rows.filter(({ labels }) => standing(labels, "mode").length > 0).length;
  const reviewers = `reviewers, who ruled on ${counted(reviewed, "conversation")}`;
  const source = {
    detected: whose,
    reviewed: reviewers,
    both: reviewed > 0 ? `${whose}, as corrected by ${reviewers}` : whose,
  }[settings.reviews];
  return `Scores are ${scoreRuleName(settings)}. Findings come from ${source}.`;
}

function costData(cost: Cost): ReportData["modes"][number]["cost"] {
  return {
    with: round(cost.with.accuracy),
    nWith: cost.with.conversations,
    without: round(cost.without.accuracy),
    nWithout: cost.without.conversations,
    difference: rounded(cost.difference),
  };
}

/** Conditions are never pooled, and models only in a sharded experiment, where the conditions are what is compared. */
function seriesField(rows: TableRow[]): string {
  const conditions = new Set(rows.map(({ cohort }) => cohort));
  if (conditions.size === 1 && rows.every(({ model }) => model !== null)) return "model";
  return rows.some(({ family }) => family !== "other") ? "condition" : "setup";
}

function turnCountData(rows: TableRow[]): ReportData["byTurnCount"] {
  const { xs, series } = byTurnCount(rows, seriesField(rows));
  // The largest full condition is enough of a baseline, and leaves room for the sharded ones.
  const baseline = series.find(({ family }) => family === "full");
  const kept = sort(series, (one) => (one === baseline ? 0 : one.family !== "full" && isEssential(one) ? 1 : 2)).slice(
    0,
    LIMITS.series,
  );
  return {
    columns: xs,
    series: series
      .filter((one) => kept.includes(one))
      .map(({ name, marks }) => ({
        name: clip(name),
        points: xs.map((x) => {
          const mark = marks.find((one) => one.x === x);
          return mark ? { value: round(mark.value), n: mark.n } : null;
        }),
      })),
    omitted: Math.max(0, series.length - LIMITS.series),
  };
}

/** The bars that rest on the most instructions, in their own order. */
function largest<Bar extends { instructions: number }>(bars: Bar[]): { bars: Bar[]; omitted: number } {
  const kept = new Set(bars.toSorted((a, b) => b.instructions - a.instructions).slice(0, LIMITS.bars));
  return { bars: bars.filter((bar) => kept.has(bar)), omitted: bars.length - kept.size };
}

function retainedData(rows: TableRow[]): ReportData["retained"] {
  return largest(
    retentions(rows).flatMap(({ model, condition, baseline, retained, pairs }) => {
      if (!retained) return [];
      const name = clip(model === null ? condition : `${model} · ${condition}`);
      const kept = rounded(retained, (ratio) => round(Math.min(ratio, 1e6)));
      return { name, baseline: clip(baseline), kept, instructions: pairs.length };
    }),
  );
}

function spreadData(rows: TableRow[]): ReportData["spread"] {
  const { bars, unevenRuns } = spreads(rows, false);
  const all = bars.map(({ name, floor, performance, aptitude, instructions, conversations }) => ({
    name: clip(name),
    bad: round(floor),
    mean: round(performance),
    good: round(aptitude),
    instructions,
    conversations,
  }));
  return { ...largest(all), unevenRuns, ...(all.length > 0 && isPassOrFail(rows) && { passOrFail: true }) };
}
