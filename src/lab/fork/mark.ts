import type { Message } from "../../transcript/conversation.ts";
import { chanceFor } from "../chance.ts";
import { NOT_RECORDED } from "../rerun/move.ts";
import { isScripted } from "../scripted/personas.ts";
import { scriptedRules } from "../scripted/rules.ts";
import type { Rules } from "../sharded/trial.ts";
import type { ShardedInstruction } from "../tasks/instruction.ts";
import { extractAnswer, score } from "../tasks/score.ts";
import { type Mark, type Tools, unscored, wrong } from "../tasks/tools.ts";
import type { Played } from "./play.ts";
import type { ForkRequest } from "./request.ts";

/** Scores the fork's last answer. The original's earlier replies never count for it. */
export async function markOf(request: ForkRequest, played: Played, tools: Tools): Promise<Mark> {
  const { instruction, model } = request;
  if (played.stopped) return unscored(played.stopped);
  if (!instruction) return unscored("there is no reference answer or rubric");
  if (played.messages.some(({ text }) => text === NOT_RECORDED))
    return unscored("it made a lookup that the original has no result for");
  const plain = rulesOf(instruction, tools);
  // In the scripted model's conversations a booking is a tool call, whoever goes on with them.
  const isScripts = instruction.task === "actions" ? request.tools.length > 0 : isScripted(model);
  const all = isScripts ? [scriptedRules(instruction, plain, chanceFor(0, "")), plain] : [plain];
  for (const reply of played.replies.toReversed()) {
    for (const rules of all) {
      const answer = rules.extract(reply);
      if (answer !== null) return rules.mark(answer, reply);
    }
  }
  return wrong("it gave no answer");
}

function rulesOf(instruction: ShardedInstruction, tools: Tools): Rules {
  const withCalls = instruction.task === "custom" && tools.judge !== undefined;
  return {
    system: "",
    extract: (reply) => extractAnswer(instruction, reply.flatMap((one) => written(one, withCalls)).join("\n\n")),
    mark: (answer) => score(instruction, answer, tools),
  };
}

/** A judge must see what an agent did, and not only what it says that it did. */
function written({ role, text, toolCalls = [] }: Message, withCalls: boolean): string[] {
  if (role !== "assistant") return [];
  return withCalls ? [text, ...toolCalls.map((call) => `[Called ${call.name} with ${call.arguments}]`)] : [text];
}
