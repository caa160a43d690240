import { annotate } from "../index.ts";
import { describeRun, runText } from "../share/run-text.ts";
import type { Conversation } from "../transcript/conversation.ts";
import { eachConversation } from "./conversations.ts";
import { UsageError } from "./errors.ts";
import { analysisOptions, type ReadingOptions } from "./options.ts";
import { print, printAside } from "./terminal.ts";

const MOST_NAMED = 50;

export async function showCommand(
  paths: string[],
  options: ReadingOptions & { id: string; full?: boolean },
): Promise<void> {
  const { id, where, full } = options;
  const named: Conversation[] = [];
  await eachConversation(paths, options, ({ conversation }) => named.push(conversation), {
    isWanted: (one) => one.id === id || one.key === id,
  });
  const run = named.find(({ key }) => key === id) ?? named[0];
  if (!run) throw new UsageError(`no conversation ${where ? "that matches " : ""}has the id or key "${id}"`);
  if (run.key !== id && named.some(({ key }) => key !== run.key)) {
    printAside(
      named
        .slice(0, MOST_NAMED)
        .map((one) => `${one.key}  ${describeRun(one)}`)
        .join("\n"),
    );
    const which = named.length > MOST_NAMED ? `such as the first ${MOST_NAMED} above` : "listed above";
    throw new UsageError(`${named.length} runs have the id "${id}": give --id one of their keys, ${which}`);
  }
  await print(runText(annotate(run, analysisOptions(options)), full));
}
