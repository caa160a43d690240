import { MASK } from "../formats/credentials.ts";
import { groupBy } from "../query/grouping.ts";
import type { TableRow } from "../query/table/table-row.ts";
import { requestOf } from "../query/topics.ts";
import { quotable, type TopicFigures } from "../stats/chats/figures.ts";
import type { ReportData } from "./html/report-schema.ts";
import { redact } from "./redact.ts";
import type { Redaction } from "./secrets.ts";

const WORD = /[\p{L}\p{M}]+/gu;

/** A title is made of single words in lower case, and a quote is one sentence, so both are masked as their requests would be. */
export async function maskedTopics(
  all: TopicFigures[],
  rows: TableRow[],
  redaction: Redaction,
): Promise<TopicFigures[]> {
  const byTopic = groupBy(rows, (row) => row.topic);
  const topics: TopicFigures[] = [];
  for (const topic of all) {
    const requests = quotable(byTopic.get(topic.title) ?? []).map((row) => requestOf(row).text);
    const { value: safe } = await redact(requests, redaction);
    const uses = (texts: string[], word: string): number => texts.join("\n").toLowerCase().split(word).length;
    const title = topic.title.replace(WORD, (word) => (uses(safe, word) < uses(requests, word) ? MASK : word));
    const isSafe = (quote: string): boolean =>
      requests.every((text, at) => !text.includes(quote) || safe[at]?.includes(quote));
    topics.push({ ...topic, title, quotes: topic.quotes.filter(isSafe) });
  }
  return topics;
}

export async function redactTopics(
  data: ReportData,
  rows: TableRow[],
  redaction: Redaction,
): Promise<{ value: ReportData; masked: number }> {
  if (!data.chats) return { value: data, masked: 0 };
  const given = data.chats.topics;
  const topics = await maskedTopics(
    given,
    rows.filter(({ score }) => score === null),
    redaction,
  );
  const masked = topics.filter(({ title }, at) => title !== given[at]?.title).length;
  return { value: { ...data, chats: { ...data.chats, topics } }, masked };
}

/** A link to a view holds no transcript. */
export function withoutQuotes({ chats, ...rest }: ReportData): ReportData {
  return chats
    ? { ...rest, chats: { ...chats, topics: chats.topics.map((topic) => ({ ...topic, quotes: [] })) } }
    : rest;
}
