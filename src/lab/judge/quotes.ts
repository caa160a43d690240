import type { Evidence } from "../../transcript/finding.ts";
import type { Turn } from "../../transcript/turns.ts";

export const MAX_REASON = 300;

/** Models reflow white space. The quote is returned as the first text that holds it has it. */
export function findWords(quote: string, texts: string[]): string | undefined {
  if (!/[\p{L}\p{N}]/u.test(quote)) return undefined;
  const words = quote.trim().split(/\s+/);
  const pattern = new RegExp(words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("\\s+"));
  return texts.map((text) => pattern.exec(text)?.[0]).find(Boolean);
}

/** Models miscount turns, so the others are searched after the one that is named. */
export function locate({ turn, quote }: Evidence, turns: Pick<Turn, "index" | "messages">[]): Evidence | null {
  const named = turns[turn - 1];
  for (const { index, messages } of named ? [named, ...turns] : turns) {
    const texts = messages.flatMap(({ role, text, toolCalls = [] }) =>
      role === "log" ? [] : [text, ...toolCalls.flatMap((call) => [call.name, call.arguments])],
    );
    const found = findWords(quote, texts);
    if (found) return { turn: index, quote: found };
  }
  return null;
}
