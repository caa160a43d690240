import { ascending } from "d3-array";
import type { Request } from "../analysis/topics/terms.ts";
import { findTopics, Placer, SAMPLE_SIZE, type Topic } from "../analysis/topics/topics.ts";
import { groupBy, hashPrefix, sortedBy } from "./grouping.ts";
import type { Row } from "./rows.ts";

type Asking = Pick<Row, "key" | "dataset" | "title" | "sequel" | "language">;

/** By id. */
export type Topics = Map<string, Topic>;

export function requestOf({ title, sequel, language }: Asking): Request {
  return { text: title + sequel, language };
}

/** A key is a hash, so the lowest keys are a random sample that the order of the files does not change. */
export function sampleOf<R extends Asking>(rows: R[], size = SAMPLE_SIZE): R[] {
  const lowest = sortedBy(rows, ({ key }) => hashPrefix(key)).slice(0, 2 * size);
  const distinct = [...groupBy(lowest, ({ key }) => key).values()].map(([first]) => first);
  return distinct.sort((a, b) => ascending(a.key, b.key)).slice(0, size);
}

const MOST_EMBEDDED = 1500;

export function requestsToEmbed(rows: Asking[]): Request[] {
  return sampleOf(rows, MOST_EMBEDDED)
    .map(requestOf)
    .filter(({ text }) => text !== "");
}

/** It can be typed in a query without quotes. */
export function topicId(title: string): string {
  return title.replaceAll(", ", "-");
}

export function withTopics(kept: Topics, found: Topic[]): Topics {
  const topics = new Map(kept);
  for (const topic of found) {
    let id = topicId(topic.title);
    while (topics.has(id)) id += "-2";
    topics.set(id, topic);
  }
  return topics;
}

export interface Placed {
  topics: Topics;
  /** For each row, the title of its topic. */
  titles: (string | null)[];
}

export function titlesIn(rows: Asking[], topics: Topics): Placed["titles"] {
  const placer = new Placer([...topics.values()]);
  return rows.map((row) => (topics.size > 0 && placer.place(requestOf(row))?.title) || null);
}

/** Conversations fall into the topics that were kept. A dataset that mostly fits none of them adds topics of its own. */
export function placeInTopics(rows: Asking[], kept: Topics): Placed {
  const titles = titlesIn(rows, kept);
  const unplaced = groupBy(
    rows.filter((_, at) => titles[at] === null),
    ({ dataset }) => dataset,
  );
  const datasets = groupBy(rows, ({ dataset }) => dataset);
  const fresh = [...unplaced].flatMap(([dataset, own]) =>
    2 * own.length > (datasets.get(dataset)?.length ?? 0) ? own : [],
  );
  const found = fresh.length > 0 ? findTopics(sampleOf(fresh).map(requestOf)) : [];
  const placer = new Placer(found);
  return {
    topics: withTopics(kept, found),
    titles: rows.map((row, at) => titles[at] ?? placer.place(requestOf(row))?.title ?? null),
  };
}

/** To give a topic the title of another merges the two. */
export function retitled(topics: Topics, from: string, title: string): Topics {
  return new Map([...topics].map(([id, topic]) => [id, topic.title === from ? { ...topic, title } : topic]));
}
