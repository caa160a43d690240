import { ascending } from "d3-array";
import type { Request } from "../analysis/topics/terms.ts";
import { findTopics, Placer, SAMPLE_SIZE, type Topic } from "../analysis/topics/topics.ts";
import { countBy, groupBy, hashPrefix, pooled, sortedBy } from "./grouping.ts";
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

/** Work that pauses now and then, so that a thread can do it between other things. */
export type Gradual<Result> = Generator<void, Result>;

export function atOnce<Result>(work: Gradual<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

const PLACED_AT_A_TIME = 2000;

/** Those that have a title in `known` keep it. */
export function* titlesIn(rows: Asking[], topics: Topic[], known: Placed["titles"] = []): Gradual<Placed["titles"]> {
  const placer = new Placer(topics);
  const titles: Placed["titles"] = [];
  for (const row of rows) {
    const title = known[titles.length] ?? (topics.length > 0 ? placer.place(requestOf(row))?.title : null);
    if (titles.push(title || null) % PLACED_AT_A_TIME === 0 && topics.length > 0) yield;
  }
  return titles;
}

/** Conversations fall into the topics that were kept. A dataset that mostly fits none of them adds topics of its own. */
export function* placeInTopics(rows: Asking[], kept: Topics): Gradual<Placed> {
  const titles = yield* titlesIn(rows, [...kept.values()]);
  const unplaced = groupBy(
    rows.filter((_, at) => titles[at] === null),
    ({ dataset }) => dataset,
  );
  const sizes = countBy(rows, ({ dataset }) => dataset);
  const fresh = pooled([...unplaced].map(([dataset, own]) => (2 * own.length > (sizes.get(dataset) ?? 0) ? own : [])));
  const found = fresh.length > 0 ? findTopics(sampleOf(fresh).map(requestOf)) : [];
  return { topics: withTopics(kept, found), titles: yield* titlesIn(rows, found, titles) };
}

/** To give a topic the title of another merges the two. */
export function retitled(topics: Topics, from: string, title: string): Topics {
  return new Map([...topics].map(([id, topic]) => [id, topic.title === from ? { ...topic, title } : topic]));
}
