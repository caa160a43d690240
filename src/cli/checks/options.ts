import { readFileSync } from "node:fs";
import { Command } from "commander";
import { setChecks } from "../../analysis/kinds/registry.ts";
import { ChecksError, entriesIn, readChecks } from "../../engine/checks-file.ts";
import type { Check } from "../../transcript/check.ts";
import { UsageError } from "../errors.ts";
import { withServer, withSpending } from "../experiment-options.ts";
import { onDisk } from "../output.ts";
import { name } from "../values.ts";

/** Collects the repeatable `--checks`, and registers them, so that a query can name them. */
export function checksFile(path: string, earlier: Check[] = []): Check[] {
  const text = onDisk(`the checks ${path}`, () => readFileSync(name(path), "utf8"));
  try {
    const checks = [...earlier, ...readChecks(entriesIn(text), earlier)];
    setChecks(checks);
    return checks;
  } catch (error) {
    throw error instanceof ChecksError ? new UsageError(`${path}: ${error.message}`) : error;
  }
}

/** The page imports the files themselves. They are read here too, so that a bad one is refused before it opens. */
export function servedChecks(path: string, earlier: string[] = []): string[] {
  const paths = [...earlier, path];
  paths.reduce<Check[]>((checks, one) => checksFile(one, checks), []);
  return paths;
}

/** Gives a command that takes `--checks` the flags for their questions, but for those that it has for a model of its own. */
export function withQuestions(command: Command): void {
  const has = (flag: string | undefined): boolean => command.options.some(({ long }) => long === flag);
  if (!has("--checks")) return;
  const { options } = withSpending(
    withServer(new Command())
      .option("--ask <MODEL>", "put the checks' questions to this model", name)
      .option("--cache <FILE>", "where its answers are kept (default: ~/.cache/turnscope/verdicts.jsonl)", name),
    "stop before using more (default: about twice the estimate)",
  );
  const added = options.filter(({ long }) => !has(long));
  for (const option of added) command.addOption(option.helpGroup("Questions (the key comes from OPENAI_API_KEY):"));
  command.hook("preAction", () => {
    const { ask, checks = [] } = command.opts<{ ask?: string; checks?: Check[] }>();
    if (ask !== undefined && !checks.some(({ question }) => question))
      throw new UsageError("--ask needs --checks with a question");
    const idle = added.find((option) => command.getOptionValueSource(option.attributeName()) === "cli");
    if (idle && ask === undefined) throw new UsageError(`${idle.long} needs --ask MODEL`);
  });
}
