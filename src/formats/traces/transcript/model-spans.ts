import { sum } from "d3-array";
import { fieldsOf } from "../../fields.ts";
import { isFrameworkMessage } from "../messages/frameworks.ts";
import { decoded, isPresent, listIn, type Span } from "../span.ts";
import type { Trace } from "./trace.ts";

export function hasContent({ input, output }: Span): boolean {
  return isPresent(decoded(input)) || isPresent(decoded(output));
}

/** Where a framework and the client beneath it both record a call, the innermost span with the messages stands. */
export function modelSpans(trace: Trace): Span[] {
  const recorded = innermost(trace, hasContent);
  const callsIn = new Map<Span, number>();
  for (const wrapper of recorded.flatMap((span) => wrappersOf(span, trace))) {
    callsIn.set(wrapper, (callsIn.get(wrapper) ?? 0) + 1);
  }
  return recorded.map((span) => {
    // A wrapper round several calls holds their sum, and is no record of any one.
    const twins = wrappersOf(span, trace).filter((wrapper) => callsIn.get(wrapper) === 1);
    const same = [span, ...twins, ...trace.childrenOf(span).filter(({ kind }) => kind === "model")];
    const first = <Key extends keyof Span>(key: Key): Span[Key] | undefined =>
      same.map((one) => one[key]).find(isPresent);
    return {
      ...span,
      input: first("input"),
      output: first("output"),
      model: first("model"),
      requestedModel: first("requestedModel"),
      answeredBy: first("answeredBy"),
      fingerprint: first("fingerprint"),
      tools: first("tools"),
      goesOn: first("goesOn"),
      inputTokens: first("inputTokens"),
      outputTokens: first("outputTokens"),
    };
  });
}

function innermost(trace: Trace, test: (span: Span) => boolean): Span[] {
  const spans = trace.spans.filter((span) => span.kind === "model" && test(span));
  const wrappers = new Set(spans.flatMap((span) => wrappersOf(span, trace)));
  return spans.filter((span) => !wrappers.has(span));
}

/** A tool or an agent that runs inside a model's span makes calls of its own. */
function wrappersOf(span: Span, trace: Trace): Span[] {
  const above = trace.above(span);
  const border = above.findIndex(({ kind }) => kind === "tool" || kind === "agent");
  return above.slice(0, border < 0 ? undefined : border).filter(({ kind }) => kind === "model");
}

/** What the application was asked and what it answered, for a trace whose model calls were left out or left empty. */
export function outerSpan({ spans }: Trace): Span | undefined {
  const work = spans.filter(({ kind }) => kind !== "score");
  const usedModel = work.some(({ kind }) => kind === "model" || kind === "agent");
  return work.find((span) => {
    const input = decoded(span.input);
    if (span.kind === "tool" || !isPresent(input)) return false;
    const isChat = listIn(fieldsOf(input).messages ?? input).some(isFrameworkMessage);
    const isAlone = work.length === 1 && span.isSummary;
    return isPresent(decoded(span.output)) && (usedModel || isAlone || isChat);
  });
}

export function costsWithin(trace: Trace): (number | undefined)[] {
  return innermost(trace, ({ cost }) => Boolean(cost)).map(({ cost }) => cost);
}

/** The usage of all a trace's model calls, else what the outer span states. */
export function usageWithin(outer: Span, trace: Trace): Pick<Span, "inputTokens" | "outputTokens"> {
  const counted = innermost(trace, ({ outputTokens }) => outputTokens !== undefined);
  const total = (side: "inputTokens" | "outputTokens"): number | undefined =>
    sum(counted, (span) => span[side]) || outer[side];
  return { inputTokens: total("inputTokens"), outputTokens: total("outputTokens") };
}
