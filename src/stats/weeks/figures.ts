import { sort, sum } from "d3-array";
import { isFault } from "../../analysis/kinds/registry.ts";
import { countBy, groupBy } from "../../query/grouping.ts";
import { isFailed, isFullyChecked } from "../../query/rows.ts";
import type { TableRow } from "../../query/table/table-row.ts";
import { dateOf, dayOf, isDated, rateOf, type Share } from "../chats/figures.ts";
import { sampleOf } from "../compare/design.ts";
import { ALPHA, holm } from "../compare/inference/holm.ts";
import { levelTest } from "../compare/inference/level.ts";
import { fisherTest } from "../compare/inference/tails.ts";
import { runOf } from "../compare/runs.ts";
import { likeForLike } from "../compare/timeline/change-points.ts";
import { ENOUGH } from "../headlines/headline.ts";

/** `failed` and `wrong` stand for all failures together: by the score, and by the findings. */
export type Aspect = "failed" | "wrong" | "kind" | "cause" | "topic";

export interface WeekChange {
  aspect: Aspect;
  id: string;
  title: string;
  last: Share;
  now: Share;
  /** `new`: it is rising, and no earlier conversation has it. */
  verdict: "new" | "rising" | "falling" | null;
}

export interface WeekFigures {
  /** Dates in UTC: the first of the last week, the first of this week, the last day of this week, and the day after. */
  dates: [string, string, string, string];
  conversations: [last: number, now: number];
  overall: WeekChange[];
  /** The largest excess first. */
  rising: WeekChange[];
  /** How many kinds, causes and topics were common enough to test. */
  tested: number;
}

const WEEK = 7;
/** The weeks before this one that show how much a share swings from day to day. */
const WEEKS_OF_HISTORY = 4;
const FEWEST = 5;
/** With many conversations any drift is significant, so a share must also move by this factor, or by this much. */
const [LEAST_FACTOR, LEAST_STEP] = [1.25, 0.1];

/** What a conversation has of each aspect. Null where that cannot be told of it. */
const ASPECTS: Record<Aspect, (row: TableRow) => readonly string[] | null> = {
  failed: (row) => (row.score === null ? null : isFailed(row) ? [""] : []),
  wrong: (row) => (isFullyChecked(row) ? (row.flagged ? [""] : []) : null),
  kind: (row) => (isFullyChecked(row) ? row.kindsFound.filter(isFault) : null),
  cause: ({ cause, score }) => (cause ? [cause.group] : score === null ? null : []),
  topic: (row) => (row.score !== null ? null : row.topic === null ? [] : [row.topic]),
};

interface Candidate {
  aspect: Aspect;
  id: string;
  /** Its share on a day, counted back from the last. */
  on(daysAgo: number): Share;
}

function candidatesOf(aspect: Aspect, days: TableRow[][]): Candidate[] {
  const counts = days.map((rows) => {
    const known = rows.map(ASPECTS[aspect]).filter((ids) => ids !== null);
    return { known: known.length, found: countBy(known.flat(), (id) => id) };
  });
  const ids = new Set(counts.slice(0, 2 * WEEK).flatMap(({ found }) => [...found.keys()]));
  return Array.from(aspect === "failed" || aspect === "wrong" ? [""] : sort(ids), (id) => ({
    aspect,
    id,
    on: (daysAgo) => [counts[daysAgo]?.found.get(id) ?? 0, counts[daysAgo]?.known ?? 0],
  }));
}

function daysOf({ on }: Candidate, weeksAgo: number, weeks = 1): Share[] {
  return Array.from({ length: WEEK * weeks }, (_, day) => on(WEEK * weeksAgo + day));
}

const totalOf = (shares: Share[]): Share => [sum(shares, ([found]) => found), sum(shares, ([, known]) => known)];

/** How many times more a share varied between the earlier days than chance would make it: Pearson's dispersion. */
function dispersionOf(candidate: Candidate): number {
  const days = daysOf(candidate, 1, WEEKS_OF_HISTORY).filter(([, known]) => known > 0);
  const rate = rateOf(totalOf(days)) ?? 0;
  const squares = sum(days, ([found, known]) => (found - known * rate) ** 2 / (known * rate * (1 - rate)));
  return days.length > 1 ? Math.max(1, squares / (days.length - 1)) : 1;
}

/** Fisher's test on counts that are shrunk by the dispersion, so that a swing like the usual ones is no news. */
function pOf(last: Share, now: Share, dispersion: number): number {
  const [before = 0, of = 0, found = 0, known = 0] = [...last, ...now].map((count) => Math.round(count / dispersion));
  return fisherTest(found, before + found, known, of + known).p;
}

function isLarge(from: number, to: number): boolean {
  return Math.max(from, to) >= LEAST_FACTOR * Math.min(from, to) || Math.abs(to - from) >= LEAST_STEP;
}

/** The last day that ends a week with enough conversations, so that one misdated run does not set the week. */
function lastDayOf(byDay: Map<number, TableRow[]>): number | undefined {
  const inWeekTo = (day: number): number => sum(Array.from({ length: WEEK }, (_, ago) => byDay.get(day - ago)?.length));
  return sort(byDay.keys(), (day) => -day).find((day) => inWeekTo(day) >= ENOUGH);
}

/** The latest seven days of the data against the seven before. Null where either has too few, and until all are analysed. */
export function weekFigures(rows: TableRow[]): WeekFigures | null {
  const byDay = groupBy(rows.filter(isDated), dayOf);
  const end = lastDayOf(byDay);
  if (end === undefined || rows.some(({ waiting }) => waiting)) return null;
  const days = Array.from({ length: WEEK * (1 + WEEKS_OF_HISTORY) }, (_, ago) => byDay.get(end - ago) ?? []);
  const [thisWeek, lastWeek] = [days.slice(0, WEEK).flat(), days.slice(WEEK, 2 * WEEK).flat()];
  if (lastWeek.length < ENOUGH) return null;

  const all = (Object.keys(ASPECTS) as Aspect[])
    .flatMap((aspect) => candidatesOf(aspect, days))
    .map((candidate) => ({ ...candidate, last: totalOf(daysOf(candidate, 1)), now: totalOf(daysOf(candidate, 0)) }))
    .filter(({ id, last, now }) => Math.min(last[1], now[1]) >= ENOUGH && (id === "" || last[0] + now[0] >= FEWEST));
  let design: ReturnType<typeof likeForLike> | undefined;
  const ps = all.map((candidate) => {
    const { aspect, id, last, now } = candidate;
    const [from, to] = [rateOf(last) ?? 0, rateOf(now) ?? 0];
    const p = isLarge(from, to) ? pOf(last, now, dispersionOf(candidate)) : 1;
    if (p > ALPHA) return p;
    // Runs of one instruction are not independent, and another mix of tasks is no change. Over time's test allows for both.
    design ??= likeForLike(lastWeek.map(runOf), thisWeek.map(runOf));
    const has = (ids: readonly string[] | null): number | null => ids && Number(ids.includes(id));
    const level = levelTest(sampleOf(design, ({ row }) => has(ASPECTS[aspect](row as TableRow))));
    return level.effect * (to - from) > 0 ? Math.max(p, level.p) : 1;
  });
  const corrected = holm(ps);
  const changes = all.map(({ aspect, id, last, now }, at): WeekChange => {
    const has = (row: TableRow): boolean => ASPECTS[aspect](row)?.includes(id) ?? false;
    const change = { aspect, id, title: id, last, now };
    if ((corrected[at] ?? 1) > ALPHA) return { ...change, verdict: null };
    if ((rateOf(now) ?? 0) < (rateOf(last) ?? 0)) return { ...change, verdict: "falling" };
    const isNew = id !== "" && ![...byDay].some(([day, own]) => day <= end - WEEK && own.some(has));
    const title = (aspect === "cause" && thisWeek.find(has)?.cause?.title) || id;
    return { ...change, title, verdict: isNew ? "new" : "rising" };
  });
  const parts = changes.filter(({ id }) => id !== "");
  const rising = parts.filter(({ verdict }) => verdict === "new" || verdict === "rising");
  return {
    dates: [dateOf(end - 2 * WEEK + 1), dateOf(end - WEEK + 1), dateOf(end), dateOf(end + 1)],
    conversations: [lastWeek.length, thisWeek.length],
    overall: changes.filter(({ id }) => id === ""),
    rising: sort(rising, ({ last, now }) => (rateOf(last) ?? 0) * now[1] - now[0]),
    tested: parts.length,
  };
}
