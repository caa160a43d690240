import type { MarksByCall } from "../../analysis/signals/marks.ts";
import { hasFailed } from "../../analysis/tools/failure.ts";
import { counted } from "../../stats/wording.ts";
import type { Message, Thread, ToolCall } from "../../transcript/conversation.ts";
import { splitFences } from "../../transcript/fences.ts";
import { MARK_NAMES } from "../../transcript/signals.ts";
import { pairResults } from "../../transcript/turns.ts";
import { type Content, html } from "./markup.ts";
import { excerpt, isQuoted, type Quote, whole } from "./passage.ts";
import { speakerOf, THREAD_NAMES, THREAD_NOTES, threadSize, threadTitle } from "./thread-wording.ts";

interface View {
  quotes: Quote[];
  /** Keep only what was said, and the evidence. */
  cut?: boolean;
  marks?: MarksByCall;
  within?: Thread["kind"];
}

const FOLDED = { system: "System prompt", tool: "Tool result", log: "Log entry" };

/** A turn's messages or a thread's, with each tool result under its call. */
export function messagesHtml(messages: Message[], view: View = { quotes: [] }): Content {
  // A cut turn has lost the calls and results in between, so what is left cannot be paired.
  const results = pairResults(view.cut ? [] : messages);
  const paired = new Set(results.values());
  return messages.map((message) => {
    if (message.thread) return threadHtml(message.text, message.thread, view);
    return !paired.has(message) && messageHtml(message, results, view);
  });
}

function threadHtml(title: string, thread: Thread, { marks }: View): Content {
  const { kind, messages } = thread;
  return html`<details class="thread ${kind}"><summary><b>${THREAD_NAMES[kind]}</b> ${threadTitle(thread, title)} (${threadSize(thread)})</summary><p><small>${THREAD_NOTES[kind]}</small></p>${messagesHtml(messages, { quotes: [], marks, within: kind })}</details>`;
}

function messageHtml(message: Message, results: Map<ToolCall, Message>, view: View): Content {
  const { role, text, name, reasoning, toolCalls = [] } = message;
  const { quotes, cut, within } = view;
  const code = (body: string): Content => html`<pre>\n${(cut ? excerpt : whole)(body, quotes)}</pre>`;
  const fold = (title: string, texts: string[], body: Content, failed?: boolean): Content => {
    const open = texts.some((one) => isQuoted(one, quotes));
    return (
      (open || !cut) &&
      html`<details${open && " open"}><summary>${title}${failed && html` <span class="chip bad">Error</span>`}</summary>${body}</details>`
    );
  };
  if (role !== "user" && role !== "assistant") {
    return fold(FOLDED[role] + (name ? `: ${name}` : ""), [text], [code(text), attached(message)], message.isError);
  }
  const calls = toolCalls.map((call) => {
    const result = results.get(call);
    const answer =
      result && html`<div class="result"><small>Result</small>${code(result.text)}${attached(result)}</div>`;
    const texts = [call.name, call.arguments, result?.text ?? ""];
    const folded = fold(`Tool call: ${call.name}`, texts, [code(call.arguments), answer], hasFailed(result ?? null));
    const marks = view.marks
      ?.get(call)
      ?.map(({ kind, reason }) => html`<p class="call-mark"><b>${MARK_NAMES[kind]}</b> ${reason}</p>`);
    return folded && [folded, marks];
  });
  const parts = [
    reasoning && fold("Reasoning", [], code(reasoning)),
    text.trim() && textHtml(text, view),
    attached(message),
    ...calls,
  ].filter(Boolean);
  const said =
    parts.length > 0
      ? parts
      : html`<small>${calls.length > 0 ? counted(calls.length, "tool call") : "No text"}</small>`;
  return html`<div class="message ${role}"><div class="who">${speakerOf(message, within)}</div><div class="said">${said}</div></div>`;
}

function textHtml(text: string, { quotes, cut }: View): Content {
  const blocks = splitFences(text);
  // A quote that runs across a fence could not be marked in either part.
  const crosses = quotes.some((one) => isQuoted(text, [one]) && !blocks.some((block) => isQuoted(block.text, [one])));
  if (cut || crosses) return html`<p class="text">${(cut ? excerpt : whole)(text, quotes)}</p>`;
  return blocks.map((block) =>
    block.code
      ? html`<pre>\n${whole(block.text, quotes)}</pre>`
      : html`<p class="text">${whole(block.text, quotes)}</p>`,
  );
}

function attached({ attachments = [] }: Message): Content {
  const chips = attachments.map((name) => html`<span class="chip attachment">${name} <small>not shown</small></span> `);
  return chips.length > 0 && html`<p>${chips}</p>`;
}
