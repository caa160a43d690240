// Aider: https://github.com/Aider-AI/aider/blob/main/aider/io.py

import type { Message } from "../../transcript/conversation.ts";
import { logEntry } from "../entries.ts";
import type { Fields } from "../fields.ts";
import { labelOf, metadataOf } from "../fields.ts";
import type { Draft } from "../format.ts";
import { readMessage } from "../messages.ts";
import { addTokens, tokensOf } from "../usage.ts";

export const AIDER_START = /^\s*# aider chat started at (.*)/;
const AIDER_LINE = /^(####|>)(?: |$)/;
/** The commands that it passes to the model. It answers the others itself. */
const AIDER_PROMPT = /^\/(ask|code|architect|context|help) +/;

export function readAider(text: string): Draft {
  const blocks: { mark: string; lines: string[] }[] = [];
  // It ends its own lines with two spaces, which tells them from a reply's headings and quotations.
  const hasEndings = text.includes("  \n");
  for (const line of text.replace(AIDER_START, "").split("\n")) {
    const mark = (hasEndings && !line.endsWith("  ") ? undefined : AIDER_LINE.exec(line)?.[1]) ?? "";
    if (blocks.at(-1)?.mark !== mark) blocks.push({ mark, lines: [] });
    blocks.at(-1)?.lines.push(mark ? line.replace(AIDER_LINE, "").trimEnd() : line);
  }
  const messages: Message[] = [];
  for (const { mark, lines } of blocks) {
    const said = lines.join("\n").trim();
    if (mark === ">") {
      for (const [, ...counts] of said.matchAll(/^Tokens: ([\d.,]+k?) sent,.* ([\d.,]+k?) received/gm)) {
        const [input, output] = counts.map((count) =>
          Math.round(Number.parseFloat(count.replace(",", "")) * (count.endsWith("k") ? 1000 : 1)),
        );
        addTokens(
          messages.findLast(({ role }) => role === "assistant"),
          tokensOf(input, output),
        );
      }
      messages.push(...logEntry("output", said));
    } else if (mark && said.startsWith("/") && !AIDER_PROMPT.test(said)) messages.push(...logEntry("command", said));
    else if (said)
      messages.push(
        ...readMessage({
          role: mark ? "user" : "assistant",
          content: said.replace(mark ? AIDER_PROMPT : /^<(\/?)thinking-content-\w+>/gm, mark ? "" : "<$1think>"),
        }),
      );
  }
  const details: Fields = { started_at: AIDER_START.exec(text)?.[1]?.trim() };
  return {
    model: labelOf(/^> (?:Main model|Models?): (\S+) with/m.exec(text)?.[1]),
    metadata: metadataOf(details, []),
    messages,
  };
}
