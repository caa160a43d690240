import type { Reading } from "../turn-reading.ts";

/** The answer that can be lifted out of an attempt: its actions, else its code, else the whole reply. */
export function extractAnswer({ actions, turn }: Reading): string {
  if (actions.length > 0) return actions.map((call) => `${call.name}(${call.arguments})`).join("\n");
  if (!turn.reply.includes("```")) return turn.reply;
  const blocks = turn.reply.split("```").filter((_, at) => at % 2 === 1);
  return blocks.map((block) => block.replace(/^[\w+#-]*\n/, "").trimEnd()).join("\n\n") || turn.reply;
}
