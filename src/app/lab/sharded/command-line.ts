import { type Experiment, experimentSchema } from "../../../lab/sharded/experiment.ts";
import { commandLine, type Flag, unusual } from "../setup/command-line.ts";

/** What the command needs beside the experiment. */
interface CommandInputs {
  /** None for the starter set. */
  files: string[];
  /** None for all. */
  tasks: string[];
  limit: number | undefined;
  database: string | undefined;
  runCode: boolean;
}

/** The `turnscope simulate` that runs the same conversations. Options at their defaults are left out. */
export function commandFor(experiment: Experiment, inputs: CommandInputs): string[] {
  const usual = experimentSchema.parse({ instructions: experiment.instructions });
  const changed = (name: string, read: (one: Experiment) => string | number | null): Flag =>
    unusual(name, read(experiment), read(usual));
  const temperatures = (one: Experiment, role: "assistant" | "user"): string =>
    [...new Set(one.temperatures.map((pair) => pair[role]))].join();
  const flags: Flag[] = [
    ...inputs.files.map((file): Flag => ["--instructions", file]),
    ["--task", inputs.tasks.join() || null],
    ["--limit", inputs.limit ?? null],
    ...experiment.models.map((model): Flag => ["--model", model]),
    ["--base-url", experiment.baseUrl],
    ["--conditions", experiment.conditions.join()],
    ["--runs", experiment.runs],
    changed("--user", (one) => one.user),
    ["--user-model", experiment.userModel],
    ["--judge", experiment.judgeModel],
    changed("--temperature", (one) => temperatures(one, "assistant")),
    changed("--user-temperature", (one) => temperatures(one, "user")),
    changed("--seed", (one) => one.seed),
    changed("--max-turns", (one) => one.maxTurns),
    changed("--max-tokens", (one) => one.maxTokens),
    ...Object.entries(experiment.flaws).map(([flaw, chance]): Flag => ["--flaw", `${flaw}=${chance}`]),
    ["--database", inputs.database ?? null],
    ["--run-code", inputs.runCode ? undefined : null],
  ];
  return commandLine("simulate", flags, experiment, "runs.jsonl");
}
