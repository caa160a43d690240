import type { MarksByCall } from "../../analysis/signals/marks.ts";
import { counted } from "../../stats/wording.ts";
import type { Message } from "../../transcript/conversation.ts";
import type { WrittenFinding } from "../../transcript/finding.ts";
import { type Label, standing } from "../../transcript/label.ts";
import type { Turn } from "../../transcript/turns.ts";
import { html, type Markup } from "./markup.ts";
import { messagesHtml } from "./messages.ts";
import { isQuoted, type Quote } from "./passage.ts";
import { modeName, turnRemarks } from "./remarks.ts";

export interface TurnView {
  findings: WrittenFinding[];
  labels: Label[];
  marks?: MarksByCall;
  /** Keep only the exchange and the evidence. */
  cut?: boolean;
}

/** The prompt, the last reply, and the first message that holds each quote. */
function telling(messages: Message[], quotes: Quote[]): Message[] {
  const holds = ({ text, toolCalls = [] }: Message, quote: Quote): boolean =>
    [text, ...toolCalls.flatMap((call) => [call.name, call.arguments])].some((part) => isQuoted(part, [quote]));
  const kept = new Set([
    messages.findLast(({ role }) => role === "user"),
    messages.findLast(({ role }) => role === "assistant"),
    ...quotes.map((quote) => messages.find((message) => holds(message, quote))),
  ]);
  return messages.filter((message) => kept.has(message));
}

export function turnHtml({ index, messages }: Turn, { findings, labels, marks, cut }: TurnView): Markup {
  const quotes: Quote[] = [
    ...findings.flatMap(({ mode, evidence }) => evidence.map((one) => ({ ...one, mode }))),
    ...standing(labels, "note"),
  ].filter(({ turn }) => turn === index);
  const shown = cut ? telling(messages, quotes) : messages;
  const left = messages.filter((one) => one.role !== "system" && one.role !== "log" && !shown.includes(one)).length;
  const modes = new Set(cut ? [] : findings.filter(({ turn }) => turn === index).map(({ mode }) => mode));
  return html`<section class="turn" data-turn="${index}">
<h4>Turn ${index}${left > 0 && html` <small>(${counted(left, "message")} left out)</small>`}${[...modes].map((mode) => html` <span class="chip">${modeName(mode)}</span>`)}</h4>
${messagesHtml(shown, { quotes, marks, cut })}
${turnRemarks(index, findings, labels)}
</section>`;
}
