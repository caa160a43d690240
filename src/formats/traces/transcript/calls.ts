import type { Message } from "../../../transcript/conversation.ts";
import { asText, fieldsOf } from "../../fields.ts";
import { readAnswer, readArgument, readPrompt, readReply, readSystemPrompt } from "../messages/payload.ts";
import { decoded, type Span, takeBefore } from "../span.ts";
import { modelSpans, outerSpan, usageWithin } from "./model-spans.ts";
import type { Trace } from "./trace.ts";

/** One request to a model, however many spans recorded it. */
export interface TracedCall {
  span: Span;
  input: Message[];
  output: Message[];
  /** What started before this time comes before its reply. */
  time: number;
}

export function readCalls(trace: Trace): TracedCall[] {
  const calls = withSpeech(modelSpans(trace).map(readCall), trace);
  const standIn = calls.length === 0 ? outerSpan(trace) : undefined;
  if (standIn) return [readOuterCall(standIn, trace)];
  const last = calls.at(-1);
  if (last?.output.length === 0) calls[calls.length - 1] = withOuterAnswer(last, trace);
  return calls.filter((call, at) => !isSeenTwice(calls[at - 1], call));
}

/** A call that records no request answers what the user said since the call before it. */
function withSpeech(calls: TracedCall[], { spans }: Trace): TracedCall[] {
  const waiting = spans.filter(({ kind }) => kind === "speech");
  if (waiting.length === 0) return calls;
  return calls.map((call) => {
    const heard = takeBefore(waiting, (span) => span, call.time);
    const input = heard.map((span): Message => ({ role: "user", text: asText(span.input) }));
    return call.input.some(({ role }) => role !== "system") ? call : { ...call, input: [...call.input, ...input] };
  });
}

/** Two libraries that do not know of each other record one call side by side. */
function isSeenTwice(earlier: TracedCall | undefined, call: TracedCall): boolean {
  if (!earlier || earlier.span.name === call.span.name) return false;
  const gist = ({ input, output }: TracedCall): string =>
    JSON.stringify([input.at(-1)?.text, output.map(({ text, toolCalls }) => [text, toolCalls?.[0]?.id])]);
  return (call.span.start ?? 0) < (earlier.span.end ?? 0) && gist(earlier) === gist(call);
}

function readCall(span: Span): TracedCall {
  const input = readInput(span);
  // A Responses reply repeats the instructions that its request left out.
  const { object, instructions } = fieldsOf(decoded(span.output));
  const system = readSystemPrompt(span.system ?? (object === "response" ? instructions : undefined));
  const hasSystem = input.some(({ role }) => role === "system");
  return withUsage(span, hasSystem ? input : [...system, ...input], readReply(span.output));
}

function readInput({ input }: Span): Message[] {
  return readPrompt(input) ?? readArgument(input) ?? [{ role: "user", text: asText(decoded(input)) }];
}

/** A streamed reply is often missing from its own span, and stands only in the application's. */
function withOuterAnswer(call: TracedCall, trace: Trace): TracedCall {
  if (typeof call.span.error === "string") return call;
  const outermost = trace.above(call.span).findLast(({ output }) => output);
  const reply = readAnswer(outermost?.output).at(-1);
  return reply?.role === "assistant" ? withUsage(call.span, call.input, [reply]) : call;
}

function readOuterCall(span: Span, trace: Trace): TracedCall {
  const answer = readAnswer(span.output);
  // A graph gives back its whole state, with the history and the question in it.
  const asked = answer.findLastIndex(({ role }) => role === "user") + 1;
  const input = asked > 0 ? answer.slice(0, asked) : readInput(span);
  const call = withUsage({ ...span, ...usageWithin(span, trace) }, input, answer.slice(asked));
  return call.output.some(({ toolCalls }) => toolCalls) ? call : { ...call, time: Number.POSITIVE_INFINITY };
}

/** Usage that a message of the history carries was counted with the call that made it. */
function withUsage(span: Span, sent: Message[], output: Message[]): TracedCall {
  const input = sent.map(({ inputTokens: _input, outputTokens: _output, ...message }) => message);
  const replies = output.filter(({ role }) => role === "assistant");
  const last = replies.at(-1);
  if (last && replies.every((reply) => reply === last || reply.outputTokens === undefined)) {
    if (span.inputTokens !== undefined) last.inputTokens = span.inputTokens;
    if (span.outputTokens !== undefined) last.outputTokens = span.outputTokens;
  }
  if (last && span.start) last.timestamp = new Date(span.start).toISOString();
  return { span, input, output, time: span.start ?? 0 };
}
