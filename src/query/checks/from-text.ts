import { excerpt } from "../../analysis/text/quote.ts";
import type { Message } from "../../transcript/conversation.ts";
import { TOOL } from "../grammar/condition.ts";
import { printCondition } from "../grammar/print.ts";
import { finderOf } from "../match/finder.ts";
import { passagesOf } from "../match/passages.ts";

const LONGEST = 80;

/**
 * A query for text that a reader selected in a message of this role. The page lays text out anew, so it takes the
 * longest start of the selection that the transcript really holds.
 */
export function queryForText(
  selected: string,
  messages: Message[],
  role?: "user" | "assistant",
): { title: string; where: string } {
  const [line = ""] = selected.trim().split("\n");
  const words = excerpt(line, 0, LONGEST).split(" ");
  const all = passagesOf(messages);
  const isSpoken = (part: string): boolean => part === "user" || part === "assistant" || part === "system";
  const passages = role
    ? [...all.filter(({ part }) => part === role), ...all.filter(({ part }) => !isSpoken(part))]
    : all;
  for (let length = words.length; length > 0; length--) {
    const text = words.slice(0, length).join(" ").trim();
    const finder = finderOf({ text });
    const passage = passages.find((one) => finder.test(one.text));
    if (passage?.part === TOOL)
      return {
        title: `Calls ${passage.text}`,
        where: printCondition({ type: "field", name: TOOL, comparison: "", values: [passage.text] }),
      };
    if (passage)
      return {
        title: `“${text}”`,
        where: printCondition({ type: "text", part: passage.part === "other" ? "text" : passage.part, text }),
      };
  }
  return { title: "", where: printCondition({ type: "text", part: "text", text: words.join(" ") }) };
}
