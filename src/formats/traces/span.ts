import type { Fields } from "../fields.ts";
import { tryParseJson } from "../json/parse.ts";

/** A check is a guardrail or an evaluator. A score is a record of its own in some exports. Speech is what a user said aloud. */
export type SpanKind = "model" | "tool" | "agent" | "check" | "score" | "speech";

/** What one record says of a unit of work. Records with one id in one trace complete each other. */
export interface Span {
  id: string;
  trace?: string | null;
  parent?: string | null;
  session?: string | null;
  name?: string | null;
  kind?: SpanKind | null;
  /** It stands for its whole trace, and some exports hold nothing else. */
  isSummary?: boolean;
  /** It carries on its trace's one dialogue, though it may have been sent no history. */
  goesOn?: boolean;
  /** A limit on attributes cost it some of its messages. */
  isCut?: boolean;
  /** Milliseconds since 1970. */
  start?: number;
  end?: number;
  /** In whatever shape the framework gave them. */
  input?: unknown;
  output?: unknown;
  /** A system prompt that is recorded apart from the input. */
  system?: unknown;
  model?: string | null;
  /** The name in the request, where it is recorded apart from `model`. */
  requestedModel?: string | null;
  answeredBy?: string | null;
  fingerprint?: string | null;
  cost?: number;
  /** The tools on offer, in any API's shape. */
  tools?: unknown;
  inputTokens?: number;
  outputTokens?: number;
  toolCallId?: string | null;
  /** Set where the span failed, and empty where no cause was given. */
  error?: string | null;
  scores?: [name: string, value: unknown][];
  metadata?: Fields;
}

export function byStart(a: Span, b: Span): number {
  return (a.start ?? 0) - (b.start ?? 0);
}

export function takeBefore<Item>(queue: Item[], spanOf: (item: Item) => Span, until: number): Item[] {
  const later = queue.findIndex((item) => (spanOf(item).start ?? 0) >= until);
  return queue.splice(0, later < 0 ? queue.length : later);
}

/** One trace's spans, each once and in time order. */
export function mergeSpans(spans: Span[]): Span[] {
  const merged = new Map<string, Span & Fields>();
  for (const span of spans) {
    const whole: Span & Fields = merged.get(span.id) ?? { id: span.id };
    for (const name in span) {
      const value = span[name as keyof Span];
      if (isPresent(value) || (name === "error" && value === "")) whole[name] = value;
    }
    merged.set(span.id, whole);
  }
  return [...merged.values()].sort(byStart);
}

export function isPresent(value: unknown): boolean {
  if (value === undefined || value === null || value === "") return false;
  if (typeof value !== "object") return true;
  return (Array.isArray(value) ? value : Object.keys(value)).length > 0;
}

/** Exports write nested values as JSON text, and some encode that text again. */
export function decoded(value: unknown): unknown {
  let result = value;
  for (let times = 0; times < 3 && typeof result === "string" && /^\s*["[{]/.test(result); times++) {
    result = tryParseJson(result) ?? result;
  }
  return result === "null" ? null : result;
}

export function listIn(value: unknown): unknown[] {
  const list = decoded(value);
  return Array.isArray(list) ? list : [];
}
