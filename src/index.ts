/** The library: read, annotate, search, summarise, compare. Everything exported here is promised for good, so it stays small. */

import { sum } from "d3-array";
import { detectors, idsOf, underChecks } from "./analysis/kinds/registry.ts";
import { rememberLast } from "./analysis/remember.ts";
import { DEFAULT_THRESHOLDS, type Limits, THRESHOLD_RANGES, type Thresholds } from "./analysis/thresholds.ts";
import { digestWork, MemoryStore } from "./engine/memory-store.ts";
import { type CheckedTurn, type Found, type OwnCheck, ownChecks } from "./engine/own-checks.ts";
import { Batches } from "./engine/pipeline.ts";
import { Pool } from "./engine/pool.ts";
import { describeProblem, type Problem } from "./formats/problem.ts";
import { readFiles } from "./formats/read.ts";
import { endsOf, SCALE_RULE } from "./formats/scoring/scale.ts";
import { type Seen, settle } from "./formats/settle.ts";
import { applyChecks, sourceOf } from "./query/checks/apply.ts";
import { probesOf } from "./query/checks/probes.ts";
import { compileQuery } from "./query/match/compile.ts";
import type { Hit as PlacedHit } from "./query/match/match.ts";
import { applyQuery, readAgainst, soughtBy } from "./query/match/rows.ts";
import { DEFAULT_SETTINGS, SCORE_RULES, type ScoreRule, type Settings } from "./query/settings.ts";
import { rowsOfPacked, withLabels } from "./query/table/build.ts";
import type { TableRow } from "./query/table/table-row.ts";
import { annotateEach } from "./share/annotate.ts";
import type { Annotated } from "./share/annotated.ts";
import { compare as compareRows } from "./stats/compare/compare.ts";
import { compareParts } from "./stats/compare/parts.ts";
import { type PublishedComparison as Comparison, published } from "./stats/compare/published.ts";
import { type Summary, summaryOf } from "./stats/summary.ts";
import { type Conversation, withoutLog } from "./transcript/conversation.ts";
import type { Mode, WrittenFinding } from "./transcript/finding.ts";

export type { Message } from "./transcript/conversation.ts";
export type Finding = WrittenFinding<Mode>;
export type {
  Annotated,
  CheckedTurn,
  Comparison,
  Conversation,
  Found,
  Mode,
  OwnCheck as Check,
  Problem,
  ScoreRule,
  Summary,
  Thresholds,
};

export interface ReadOptions {
  /** Names the input in problems, and groups the runs that record no condition. */
  file?: string;
  /** The worst score and the best, such as `1..5`, where the scores are not from 0 to 1. */
  scale?: string;
  /** Called for each record or file left out, and each warning. Without it, anything left out throws. */
  onProblem?: (problem: Problem) => void;
}

type Part = string | Uint8Array;
type Input = Part | Iterable<Part> | AsyncIterable<Part>;

const NOT_AN_INPUT = "read() takes the content of a file: text, a Uint8Array, or a stream of either.";

async function* bytesOf(input: Input): AsyncGenerator<Uint8Array> {
  const parts = typeof input === "string" || input instanceof Uint8Array ? [input] : input;
  if (!(Symbol.asyncIterator in Object(parts) || Symbol.iterator in Object(parts))) throw new TypeError(NOT_AN_INPUT);
  for await (const part of parts) {
    if (typeof part !== "string" && !(part instanceof Uint8Array)) throw new TypeError(NOT_AN_INPUT);
    yield typeof part === "string" ? new TextEncoder().encode(part) : part;
  }
}

/** Tells apart the files that were read under one name, or under none. */
const readings = new WeakMap<Conversation, { conversations: number }>();

/** Streams the conversations of one file: its text, its bytes, or a stream of either. */
export async function* read(input: Input, options: ReadOptions = {}): AsyncGenerator<Conversation> {
  checkNames("options", options, ["file", "scale", "onProblem"]);
  const { file: name = "input", scale } = options;
  if (scale !== undefined && !endsOf(scale)) throw new RangeError(`${SCALE_RULE}.`);
  const open = (): AsyncGenerator<Uint8Array> => bytesOf(input);
  const reopen = typeof input === "string" || input instanceof Uint8Array ? open : undefined;
  const reading = { conversations: 0 };
  for await (const event of readFiles([{ name, open, reopen }], [], { scaleOf: () => scale, isFollowed: true })) {
    if (event.kind === "conversation") {
      reading.conversations++;
      readings.set(event.conversation, reading);
      yield event.conversation;
    } else if (event.kind === "instruction") continue;
    else if (options.onProblem) options.onProblem(event);
    else if (event.kind !== "warning") throw new Error(describeProblem(event));
  }
}

export interface AnalysisOptions {
  /** Drops the simulator's response types, shards and marks first. */
  textOnly?: boolean;
  thresholds?: Partial<Thresholds>;
  /** Your own kinds of finding. No model is called: a question counts only the answers that annotated lines carry. */
  checks?: OwnCheck[];
}

function checkNames(what: string, given: object, names: string[]): void {
  const stray = Object.keys(given).find((name) => !names.includes(name));
  if (stray) throw new RangeError(`${what} has no "${stray}": it takes ${names.join(", ")}.`);
}

function checkRange(name: string, value: number, { min, max = Infinity }: { min: number; max?: number }): void {
  if (Number.isFinite(value) && value >= min && value <= max) return;
  const range = max === Infinity ? `${min} up` : `${min} to ${max}`;
  throw new RangeError(`thresholds.${name} cannot be ${value}: give a number from ${range}.`);
}

function thresholdsOf(given: Partial<Thresholds> = {}): Thresholds {
  const { kindConfidence, ...limits } = given;
  checkNames("thresholds", given, [...Object.keys(THRESHOLD_RANGES), "kindConfidence"]);
  const stated = Object.entries(limits).filter(([, value]) => value !== undefined);
  for (const [name, value] of stated) checkRange(name, value, THRESHOLD_RANGES[name as keyof Limits]);
  if (kindConfidence) checkNames("thresholds.kindConfidence", kindConfidence, idsOf(detectors()));
  for (const [kind, value] of Object.entries(kindConfidence ?? {})) {
    checkRange(`kindConfidence.${kind}`, value, THRESHOLD_RANGES.minConfidence);
  }
  return { ...DEFAULT_THRESHOLDS, ...Object.fromEntries(stated), kindConfidence };
}

function prepared(conversation: Conversation, options: AnalysisOptions): [Conversation, Thresholds] {
  checkNames("options", options, ["textOnly", "thresholds", "checks", "score", "keepCopies", "where"]);
  if (!Array.isArray(conversation?.externalFindings)) {
    throw new TypeError(
      "Give a conversation that read() gave. For a record of your own: read(JSON.stringify(record)).",
    );
  }
  return [options.textOnly ? withoutLog(conversation) : conversation, thresholdsOf(options.thresholds)];
}

/** Annotates every turn. */
export function annotate(conversation: Conversation, options: AnalysisOptions = {}): Annotated {
  const [given, thresholds] = prepared(conversation, options);
  const [line] = annotateEach([given], thresholds, ownChecks(options.checks));
  return line as Annotated;
}

/** A place that makes a conversation match. `message` is an index into its messages, and `start` one into that part's text. */
export type Hit = Omit<PlacedHit, "owner" | "text">;

const compiled = rememberLast(compileQuery);

/** The hits of a query in one conversation. Null where it does not match, and none where it matches by what it lacks. */
export function search(conversation: Conversation, query: string): Hit[] | null {
  const hits = compiled(query).match(prepared(conversation, {})[0]);
  return hits?.map(({ owner: _owner, text: _text, ...hit }) => hit) ?? null;
}

type Conversations = Iterable<Conversation> | AsyncIterable<Conversation>;

export interface FigureOptions extends AnalysisOptions {
  score?: ScoreRule;
  /** Counts every conversation, even one that another file repeats or continues. */
  keepCopies?: boolean;
  /** Counts only the conversations that match this query. */
  where?: string;
}

function settingsOf({ score = "last" }: FigureOptions): Settings {
  if (!SCORE_RULES.includes(score)) throw new RangeError(`score must be one of ${SCORE_RULES.join(", ")}.`);
  return { ...DEFAULT_SETTINGS, score };
}

/** Stands for all of a record but its text, so that a batch of empty conversations fills too. */
const MESSAGE_BYTES = 500;

/** Gives a function that makes the rows, to be called with the checks registered. */
async function rowsOf(
  conversations: Conversations,
  options: FigureOptions,
  settings: Settings,
): Promise<() => TableRow[]> {
  const checks = ownChecks(options.checks);
  const probes = probesOf(checks);
  const { where } = options;
  const sought = soughtBy(where ? [where] : []);
  const store = new MemoryStore(new Pool(digestWork()), {
    thresholds: thresholdsOf(options.thresholds),
    probes,
    sought,
  });
  const batches = new Batches(store);
  const files: ({ conversations: number } | undefined)[] = [];
  for await (const given of conversations) {
    const [conversation] = prepared(given, options);
    const bytes = sum(conversation.messages, ({ text }) => text.length + MESSAGE_BYTES);
    files.push(readings.get(given));
    await batches.add({ conversation, bytes, recorded: given }, bytes);
  }
  await batches.drain();
  // Records that were read one by one are one file, in which identical runs all count.
  const fileOf = ({ file }: Seen, at: number): unknown => ((files[at]?.conversations ?? 0) > 1 ? files[at] : file);
  const settled = settle(options.keepCopies ? [] : store.seen.flatMap((load) => load()), fileOf);
  const { blocks, hits, found } = store.without(settled);
  return () => {
    const rows = withLabels(rowsOfPacked(blocks, settings), settled.lateLabels);
    applyChecks(checks, sourceOf(rows, checks, hits));
    return where ? applyQuery(rows, readAgainst(where, rows, true), { sought, found }) : rows;
  };
}

/** The figures of `turnscope summary --json`. Only a small digest of each conversation is kept in memory. */
export async function summarise(conversations: Conversations, options: FigureOptions = {}): Promise<Summary> {
  const settings = settingsOf(options);
  const rows = await rowsOf(conversations, options, settings);
  return underChecks(ownChecks(options.checks), () => summaryOf(rows(), settings, { skipped: 0, skippedFiles: 0 }));
}

/** The figures of `turnscope compare --json`, without its gate. */
export async function compare(
  baseline: Conversations,
  candidate: Conversations,
  options: FigureOptions = {},
): Promise<Comparison> {
  const settings = settingsOf(options);
  const [before, after] = [await rowsOf(baseline, options, settings), await rowsOf(candidate, options, settings)];
  return underChecks(ownChecks(options.checks), () => {
    const sides = [before(), after()] as const;
    return published(compareRows(...sides), compareParts(...sides));
  });
}
