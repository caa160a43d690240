import { ascending, extent, median } from "d3-array";
import { isFault } from "../../analysis/kinds/registry.ts";
import { byName } from "../../query/fields.ts";
import { countBy, countOf, groupBy, pooled } from "../../query/grouping.ts";
import { isFullyChecked } from "../../query/rows.ts";
import type { TableRow } from "../../query/table/table-row.ts";
import { requestOf, sampleOf } from "../../query/topics.ts";
import { ALPHA, holm } from "../compare/inference/holm.ts";
import { fisherTest } from "../compare/inference/tails.ts";
import { ENOUGH } from "../headlines/headline.ts";

/** The conversations with a finding, and those that were fully checked. */
export type Share = [wrong: number, checked: number];

export interface TopicFigures {
  title: string;
  conversations: number;
  wrong: Share;
  /** It goes wrong clearly more often than the other conversations, allowing for the number of topics. */
  worse: boolean;
  /** The kind that is found in it most. */
  kind: string | null;
  /** In the users' own words. */
  quotes: string[];
}

export interface Period {
  /** A date in UTC. */
  from: string;
  wrong: Share;
}

/** What went wrong in the conversations that have no score. */
export interface ChatFigures {
  conversations: number;
  wrong: Share;
  /** Commonest first. */
  kinds: { kind: string; conversations: number }[];
  /** Those that are clearly worse, then the largest. */
  topics: TopicFigures[];
  /** The later half against the earlier. Null where too few have a date, or all have the same. */
  trend: { before: Period; after: Period; clear: boolean; periods: Period[] } | null;
}

const MOST_TOPICS = 40;
const MOST_PERIODS = 8;
const QUOTES = 2;
const LONGEST_TEXT = 160;
const DAY = 86_400_000;

function shareOf(rows: TableRow[]): Share {
  return [countOf(rows, (row) => row.flagged && isFullyChecked(row)), countOf(rows, isFullyChecked)];
}

export function rateOf([wrong, checked]: Share): number | null {
  return checked > 0 ? wrong / checked : null;
}

export function elsewhere(own: Share, all: Share): Share {
  return [all[0] - own[0], all[1] - own[1]];
}

function pOf([wrong, checked]: Share, all: Share): number {
  return Math.min(checked, all[1] - checked) < ENOUGH ? 1 : fisherTest(wrong, all[0], checked, all[1]).p;
}

function kindsIn(rows: TableRow[]): ChatFigures["kinds"] {
  const found = pooled(rows.map((row) => (row.flagged && isFullyChecked(row) ? row.kindsFound.filter(isFault) : [])));
  return [...countBy(found, (kind) => kind)]
    .map(([kind, conversations]) => ({ kind, conversations }))
    .sort((a, b) => b.conversations - a.conversations || ascending(a.kind, b.kind));
}

/** The conversations that a topic's quotes may come from. */
export function quotable(rows: TableRow[]): TableRow[] {
  return [true, false].flatMap((flagged) =>
    sampleOf(
      rows.filter((row) => row.flagged === flagged),
      15,
    ),
  );
}

/**
 * Quotes are whole sentences, since a secret that is cut in two cannot be recognised and masked. Those with the topic's
 * heaviest word come first.
 */
function quotesOf(title: string, rows: TableRow[], worse: boolean): string[] {
  const { terms = [] } =
    [...(rows[0]?.block.ranks.topics.topics.values() ?? [])].find((one) => one.title === title) ?? {};
  const likeness = (text: string): number =>
    terms
      .slice(0, 5)
      .reduce((total, [stem, weight]) => total + (text.toLowerCase().includes(stem.replace(/i$/, "")) ? weight : 0), 0);
  const quotes = quotable(rows).flatMap((row) => {
    const sentences = requestOf(row)
      .text.split(/(?<=[.?!]) |(?<=[。？！])|\n/)
      .filter((one) => !one.endsWith("…"));
    const quote = sentences.find((one) => one.length >= 15 && one.length <= LONGEST_TEXT && likeness(one) > 0);
    return quote ? { quote, rank: likeness(quote) + Number(worse && row.flagged) } : [];
  });
  return [...new Set(quotes.sort((a, b) => b.rank - a.rank).map(({ quote }) => quote))].slice(0, QUOTES);
}

export function topicFigures(rows: TableRow[]): TopicFigures[] {
  const all = shareOf(rows);
  const topics = [...groupBy(rows, (row) => row.topic)].flatMap(([title, own]) =>
    title === null ? [] : { title, own, wrong: shareOf(own) },
  );
  const ps = holm(topics.map(({ wrong }) => pOf(wrong, all)));
  const excess = ({ worse, wrong }: TopicFigures): number => (worse ? wrong[0] - wrong[1] * (rateOf(all) ?? 0) : 0);
  return topics
    .map(({ title, own, wrong }, at) => {
      const worse = (ps[at] ?? 1) <= ALPHA && (rateOf(wrong) ?? 0) > (rateOf(all) ?? 0);
      const kind = kindsIn(own)[0]?.kind ?? null;
      return { title, conversations: own.length, wrong, worse, kind, quotes: quotesOf(title, own, worse) };
    })
    .sort((a, b) => excess(b) - excess(a) || b.conversations - a.conversations || byName(a.title, b.title));
}

/** Days since 1970, in UTC. */
export function dayOf(row: TableRow): number {
  return Math.floor((row.signal("startedAt") ?? Number.NaN) / DAY);
}

/** A date past the year 9999 is a misread one, and has no short form. */
export function isDated(row: TableRow): boolean {
  return dayOf(row) >= 0 && dayOf(row) < 2_900_000;
}

export function dateOf(day: number): string {
  return new Date(day * DAY).toISOString().slice(0, 10);
}

function trendOf(rows: TableRow[]): ChatFigures["trend"] {
  const dated = rows.filter((row) => isFullyChecked(row) && isDated(row));
  const [first = 0, last = 0] = extent(dated, dayOf);
  const middle = Math.max(first + 1, Math.ceil(median(dated, dayOf) ?? 0));
  const period = (from: number, to: number): Period => ({
    from: dateOf(from),
    wrong: shareOf(dated.filter((row) => dayOf(row) >= from && dayOf(row) < to)),
  });
  const [before, after] = [period(first, middle), period(middle, last + 1)];
  if (Math.min(before.wrong[1], after.wrong[1]) < ENOUGH) return null;
  const least = Math.ceil((last + 1 - first) / MOST_PERIODS);
  const days = least === 1 ? 1 : 7 * Math.ceil(least / 7);
  const periods: Period[] = [];
  for (let from = first; from <= last; from += days) periods.push(period(from, from + days));
  return { before, after, clear: pOf(after.wrong, shareOf(dated)) <= ALPHA, periods };
}

/** Null where most conversations have a score, which says better what went wrong, and until all are analysed. */
export function chatFigures(all: TableRow[], withTopics = true): ChatFigures | null {
  const rows = all.filter(({ score }) => score === null);
  if (2 * rows.length <= all.length || all.some(({ waiting }) => waiting)) return null;
  return {
    conversations: rows.length,
    wrong: shareOf(rows),
    kinds: kindsIn(rows),
    topics: withTopics ? topicFigures(rows).slice(0, MOST_TOPICS) : [],
    trend: trendOf(rows),
  };
}
