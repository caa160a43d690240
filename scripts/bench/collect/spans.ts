import { createHash } from "node:crypto";
import { protobufOf } from "../../../src/cli/collect/messages.ts";
import { chanceFor } from "../../../src/lab/chance.ts";
import { fact, prose, question } from "../corpus/writing.ts";

const TURNS = 4;
/** A turn is a trace: the app's span, a tool's, and a model's. */
export const SPANS_PER_SESSION = 3 * TURNS;
/** The default of OpenTelemetry's batch processor. */
const BATCH = 512;
const START = Date.parse("2025-03-01");

/** One chat in OpenInference's convention, which is Phoenix's own. Ids are hex in JSON, and bytes in protobuf. */
export function sessionSpans(position: number, exchanges: [string, string][], ids: "hex" | "bytes"): object[] {
  const idOf = (name: string, length: number): Buffer | string => {
    const id = createHash("sha256").update(name).digest().subarray(0, length);
    return ids === "hex" ? id.toString("hex") : id;
  };
  const history = [["system", "You answer questions about a shop's orders."]];
  return exchanges.flatMap(([asked, reply], turn) => {
    const trace = `${position} ${turn}`;
    const span = (step: number, kind: string, attributes: Record<string, string | number | undefined>): object => ({
      traceId: idOf(trace, 16),
      spanId: idOf(`${trace} ${step}`, 8),
      ...(step > 0 && { parentSpanId: idOf(`${trace} 0`, 8) }),
      name: kind.toLowerCase(),
      startTimeUnixNano: `${START + position * 60_000 + turn * 10_000 + step * 1000}000000`,
      endTimeUnixNano: `${START + position * 60_000 + turn * 10_000 + (step || 3) * 1000 + 900}000000`,
      attributes: Object.entries({
        "openinference.span.kind": kind,
        "session.id": `session-${position}`,
        ...attributes,
      }).map(([key, value]) => ({
        key,
        value: typeof value === "number" ? { intValue: value } : { stringValue: value },
      })),
    });
    history.push(["user", asked]);
    const sent = history.flatMap(([role, content], at) => [
      [`llm.input_messages.${at}.message.role`, role],
      [`llm.input_messages.${at}.message.content`, content],
    ]);
    history.push(["assistant", reply]);
    return [
      span(1, "TOOL", {
        "tool.name": "lookup_order",
        "input.value": `{"order":${position}}`,
        "output.value": "shipped",
      }),
      span(2, "LLM", {
        ...Object.fromEntries(sent),
        "llm.model_name": "synthetic",
        "llm.output_messages.0.message.role": "assistant",
        "llm.output_messages.0.message.content": reply,
        "llm.token_count.prompt": 100 * history.length,
        "llm.token_count.completion": reply.length >> 2,
      }),
      span(0, "CHAIN", { "input.value": asked, "output.value": reply }),
    ];
  });
}

function sessionAt(position: number): object[] {
  const chance = chanceFor(1, `session-${position}`);
  const exchange = (): [string, string] => [question(chance), prose(chance, fact(chance), 0)];
  return sessionSpans(position, Array.from({ length: TURNS }, exchange), "bytes");
}

/** The protobuf bodies that an exporter would send for this many sessions. */
export function bodiesOf(sessions: number): Uint8Array[] {
  const spans = Array.from({ length: sessions }, (_, position) => sessionAt(position)).flat();
  return Array.from({ length: Math.ceil(spans.length / BATCH) }, (_, at) =>
    protobufOf("Traces", { resourceSpans: [{ scopeSpans: [{ spans: spans.slice(at * BATCH, (at + 1) * BATCH) }] }] }),
  );
}
