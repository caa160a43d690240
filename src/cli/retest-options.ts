import { type Command, Option } from "commander";
import { RETEST_DEFAULTS } from "../lab/retest/experiment.ts";
import { withServer, withSpending } from "./experiment-options.ts";
import type { RetestOptions } from "./retest.ts";
import { name, number, positive } from "./values.ts";

export function addRetest(program: Command): void {
  const command = program
    .command("retest")
    .description("play each test up to its bad step, and check the model's next move")
    .argument("<TESTS>", "a file from export --as tests, or from the Lab")
    .option("--system-prompt <FILE>", "try this in place of the recorded prompt, which is the control", name)
    .option("--add-to-prompt <FILE>", "try the prompt with this added to its end", name)
    .option("--runs <N>", "tries of each test, on each side", positive, RETEST_DEFAULTS.runs)
    .addOption(
      new Option(
        "--gate",
        "exit with 1 if a test or guard fails that the control passes; with no change to try, if any fails",
      ).implies({ temperature: 0 }),
    )
    .option("--json", "print JSON, with every test's tries")
    .option("-o, --output <FILE>", "keep the tries in this file, as annotate writes them, and resume from it", name);
  withServer(command)
    .requiredOption("--model <NAME>", "the model to test", name)
    .option("--control-model <NAME>", "the model to set it against, on the same server (default: the same)", name)
    .option("--judge-model <NAME>", "applies the rules that need a judge (default: the control's)", name)
    .option(
      "--temperature <T>",
      "for both sides; 0 with --gate, so that chance does not fail it",
      number({ min: 0, max: 2 }),
      RETEST_DEFAULTS.temperature,
    )
    .option("--max-tokens <N>", "for each reply", positive, RETEST_DEFAULTS.maxTokens);
  withSpending(command).action(async (path: string, options: RetestOptions) =>
    (await import("./retest.ts")).retestCommand(path, options),
  );
}
