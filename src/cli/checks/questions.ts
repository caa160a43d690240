import { CommanderError } from "commander";
import { answerSchema } from "../../formats/annotated.ts";
import { askAll, costOfAsking } from "../../lab/judge/asking.ts";
import { type Asked, questionsOf } from "../../lab/judge/question.ts";
import type { Answer } from "../../transcript/check.ts";
import type { Conversation } from "../../transcript/conversation.ts";
import { endpointOf } from "../endpoint.ts";
import { spend } from "../judge.ts";
import type { ReadingOptions } from "../options.ts";
import { openCache } from "../verdict-cache.ts";

/** The estimate comes before any call. With `--estimate` the command ends there. */
export async function askQuestions(
  asked: Asked<Conversation>[],
  model: string,
  options: ReadingOptions,
  take: (conversation: Conversation, answer: Answer) => void,
): Promise<void> {
  const endpoint = endpointOf(model, options, "the model's server");
  const cache = await openCache(options.cache, answerSchema);
  const questions = questionsOf(asked, endpoint, {
    load: async (conversation) => conversation,
    cached: async (hash) => cache.get(hash),
    async save(conversation, hash, answer) {
      take(conversation, answer);
      cache.add(hash, answer);
    },
  });
  const end = await spend(endpoint, await costOfAsking(questions), options, asked.length, (limits, watch) =>
    askAll(questions, limits, watch),
  );
  // The judge of `annotate` has its own estimate still to give.
  if (!end && options.judge === undefined) throw new CommanderError(0, "turnscope.estimated", "");
  // One budget holds for all that a command asks.
  if (end && options.budget !== undefined) options.budget = Math.max(0, options.budget - end.spent);
  if (end?.stopped) process.exitCode = 2;
}
