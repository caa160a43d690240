import { extractCalls, scoreCalls } from "./actions/score.ts";
import { bleu } from "./bleu.ts";
import { extractCode, scoreCode } from "./code/score.ts";
import { scoreCustom } from "./custom.ts";
import { extractQuery, scoreQuery } from "./database/score.ts";
import { extractNumber } from "./final-number.ts";
import type { Shard, ShardedInstruction } from "./instruction.ts";
import { scoreNumber } from "./math.ts";
import { scoreSummary } from "./summary.ts";
import type { Mark, Tools } from "./tools.ts";

function requestOf(shards: Shard[]): string {
  return shards.map(({ text }) => text).join("\n");
}

/** A literal part of the reply, or null where it holds nothing of the kind. A reasoning block is passed over. */
export function extractAnswer({ task, reference, shards }: ShardedInstruction, reply: string): string | null {
  const said = reply.split("</think>").at(-1) ?? "";
  switch (task) {
    case "math":
      return extractNumber(said, requestOf(shards));
    case "actions":
      return extractCalls(reference, said);
    case "code":
      return extractCode(reference, said);
    case "database":
      return extractQuery(said);
    default:
      return said.trim() || null;
  }
}

export async function score(
  { task, reference, shards }: ShardedInstruction,
  answer: string,
  tools: Tools,
): Promise<Mark> {
  switch (task) {
    case "math":
      return scoreNumber(reference.answer, answer);
    case "actions":
      return scoreCalls(reference, answer);
    case "code":
      return scoreCode(reference, answer, tools);
    case "database":
      return scoreQuery(reference, answer, tools);
    case "data2text":
    case "translation":
      return { score: bleu(answer, reference.texts) };
    case "summary":
      return scoreSummary(reference, answer, tools);
    case "custom":
      return scoreCustom(reference, answer, tools, requestOf(shards));
  }
}
