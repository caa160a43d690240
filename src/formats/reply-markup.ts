// What servers and chat apps leave in a reply's text that is no part of the reply.

import { tryParseJson } from "./json/parse.ts";
import { resultPart } from "./part-dialects.ts";

const OPENING =
  /^\s*(?:<((?:seed:)?think|thinking|thought|reasoning)>|\[THINK\]|◁think▷|<\|channel>thought|<\|begin_of_thought\|>|<\|START_THINKING\|>)/;
const CLOSING = /\[\/THINK\]|◁\/think▷|<channel\|>|<\|end_of_thought\|>|<\|END_THINKING\|>/;
const THINK_CLOSE = "</think>";

/** Reasoning models write `<think>…</think>` or the like first. Some chat templates put the opening tag in the prompt. */
export function splitReasoning(text: string): { text: string; reasoning: string } {
  const [opening = "", tag] = OPENING.exec(text) ?? [];
  const closing = opening && !tag ? (CLOSING.exec(text)?.[0] ?? THINK_CLOSE) : `</${tag ?? "think"}>`;
  const close = text.indexOf(closing);
  // A reply that was cut off while thinking has no closing tag. Under a tag that a prompt made up, that proves nothing.
  const isMarked = opening ? close >= 0 || !tag || tag.endsWith("think") : close >= 0 && closesAlone(text, close);
  if (!isMarked) return { text, reasoning: "" };
  const thought = text.slice(opening.length, close < 0 ? undefined : close).trim();
  const rest = close < 0 ? "" : text.slice(close + closing.length).trim();
  // A model that was told not to think can close the template's block at once, and open one of its own.
  return close === 0 && OPENING.test(rest) ? splitReasoning(rest) : { text: rest, reasoning: thought };
}

/** A reply that speaks of the tag has it in code, in quotes or between two words. */
function closesAlone(text: string, close: number): boolean {
  const before = text.slice(0, close);
  if (before.includes("<think>")) return false;
  if (before.endsWith("\n")) return true;
  const after = text.slice(close + THINK_CLOSE.length);
  return (
    before.split("`").length % 2 === 1 && !/^["'.,)?]/.test(after) && !(before.endsWith(" ") && /^ \p{Ll}/u.test(after))
  );
}

/** The parts that a reply's text stands for, where it is marked up. Null for ordinary text. */
export function partsOfReply(text: string): unknown[] | null {
  if (/^\s*(<\|start\|>assistant\s*)?(to=\S+\s*)?<\|channel\|>/.test(text)) return fromChannels(text);
  // The same, decoded without its special tokens.
  const final = text.startsWith("analysis") ? text.indexOf("assistantfinal") : -1;
  if (final > 0)
    return [reasoning(text.slice("analysis".length, final)), text.slice(final + "assistantfinal".length).trim()];
  return text.includes("<details type=") ? fromDetails(text) : null;
}

const reasoning = (text: string): unknown => ({ type: "reasoning", text: text.trim() });

/** OpenAI's Harmony format, which gpt-oss writes: https://cookbook.openai.com/articles/openai-harmony */
function fromChannels(text: string): unknown[] {
  return text.split(/<\|(?:end|call|return)\|>/).flatMap((message) => {
    const [header = "", body] = message.split("<|message|>");
    if (body === undefined) return header.includes("<|") ? [] : header.trim();
    if (/<\|start\|>(?!assistant)/.test(header)) return resultPart(null, body.trim());
    const name = /to=(?:functions\.)?([\w.-]+)/.exec(header)?.[1];
    if (name) return { type: "tool_call", name, arguments: body.trim() };
    return header.includes("analysis") ? reasoning(body) : body.trim();
  });
}

const DETAILS = /^[ \t]*<details type="(reasoning|tool_calls|code_interpreter)"((?:\s+\w+="[^"]*")*)\s*>/m;

/** Open WebUI's folding blocks. */
function fromDetails(text: string): unknown[] | null {
  const [lead = "", ...blocks] = text.split(DETAILS);
  const parts: unknown[] = [lead.trim()];
  for (let at = 0; at < blocks.length; at += 3) {
    const [type, written = "", rest = ""] = blocks.slice(at, at + 3);
    const [inner = "", ...after] = rest.split("</details>");
    const body = unescaped(inner.replace(/<summary>[^<]*<\/summary>/, "")).trim();
    const { id, name, arguments: given, result, output, done } = attributesIn(written);
    if (type === "reasoning") parts.push(reasoning(body.replace(/^> ?/gm, "")));
    else {
      parts.push({ type: "tool_call", id, name: name ?? type, arguments: given ?? body });
      // Later versions write the result as the block's body.
      if (done !== "false") parts.push(resultPart(id, result ?? output ?? (given === undefined ? "" : unquoted(body))));
    }
    parts.push(after.join("</details>").trim());
  }
  return blocks.length > 0 ? parts.filter(Boolean) : null;
}

function attributesIn(tag: string): Record<string, string | undefined> {
  const pairs = [...tag.matchAll(/(\w+)="([^"]*)"/g)];
  return Object.fromEntries(pairs.map(([, name, value = ""]) => [name, unquoted(unescaped(value))]));
}

function unquoted(text: string): string {
  return text.startsWith('"') ? String(tryParseJson(text) ?? text) : text;
}

/** All that Python's `html.escape` writes. */
const ESCAPES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', "#x27": "'" };

function unescaped(html: string): string {
  return html.replace(/&(amp|lt|gt|quot|#x27);/g, (_, name: string) => ESCAPES[name] ?? "");
}
