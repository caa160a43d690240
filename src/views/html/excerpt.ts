import { count } from "../../stats/wording.ts";
import type { Message, ToolCall } from "../../transcript/conversation.ts";
import { pairResults } from "../../transcript/turns.ts";
import { highlightsIn } from "../transcript/highlights.ts";
import type { Quote } from "../transcript/reading.ts";

const CONTEXT = 110;
/** A gap shorter than this would save less room than its notice takes. */
const SHORTEST_GAP = 60;

/** The opening and the surroundings of each quote, with what lies between them counted. */
export function excerpt(source: string, quotes: Quote[]): string {
  const text = source.trimEnd();
  const spans = highlightsIn(text, quotes, undefined).sort((a, b) => a.start - b.start);
  const boundary = (at: number): number => {
    if (at > text.length - SHORTEST_GAP) return text.length;
    const space = text.slice(at, at + 20).search(/\s/);
    return space >= 0 ? at + space : at + Number(/[\udc00-\udfff]/.test(text.charAt(at)));
  };
  let last = { from: 0, to: boundary(spans.length > 0 ? CONTEXT : 2 * CONTEXT) };
  const parts = [last];
  for (const { start, end } of spans) {
    const to = boundary(end + CONTEXT);
    if (start - CONTEXT - last.to < SHORTEST_GAP) last.to = Math.max(last.to, to);
    else {
      last = { from: boundary(start - CONTEXT), to };
      parts.push(last);
    }
  }
  const pieces = parts.map(({ from, to }, at) => {
    const left = (parts[at + 1]?.from ?? text.length) - to;
    return text.slice(from, to) + (left > 0 ? ` [… ${count(left)} characters left out] ` : "");
  });
  return pieces.join("");
}

/** Excerpts of the prompt, the last reply, any `step`, and the first message or call that holds each quote. A call keeps its result. */
export function excerpts(messages: Message[], quotes: Quote[], step?: Message): Message[] {
  const results = pairResults(messages);
  const paired = new Set(results.values());
  const parts = messages.flatMap((message) =>
    paired.has(message) || message.thread ? [] : [message, ...(message.toolCalls ?? [])],
  );
  const textsOf = (part: Message | ToolCall): string[] =>
    "role" in part ? [part.text] : [part.name, part.arguments, results.get(part)?.text ?? ""];
  const reply = messages.findLast(({ role }) => role === "assistant");
  const kept = new Set([
    step,
    ...(step?.toolCalls ?? []),
    messages.findLast(({ role }) => role === "user"),
    reply?.text.trim() ? reply : (reply?.toolCalls?.[0] ?? reply),
    ...quotes.map((quote) => parts.find((part) => textsOf(part).some((text) => text.includes(quote.text)))),
  ]);
  const cut = ({ reasoning: _, ...message }: Message): Message => ({ ...message, text: excerpt(message.text, quotes) });
  return messages.flatMap((message) => {
    const calls = message.toolCalls?.filter((call) => kept.has(call)) ?? [];
    if (!kept.has(message) && calls.length === 0) return [];
    const toolCalls = calls.map((call) => ({ ...call, arguments: excerpt(call.arguments, quotes) }));
    return [{ ...message, toolCalls }, ...calls.flatMap((call) => results.get(call) ?? [])].map(cut);
  });
}
