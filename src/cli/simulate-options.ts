import { type Command, InvalidArgumentError, Option } from "commander";
import { FLAW_NAMES, SCRIPTED_MODELS } from "../lab/scripted/personas.ts";
import {
  CONDITIONS,
  type Condition,
  type Experiment,
  experimentSchema,
  isCondition,
} from "../lab/sharded/experiment.ts";
import { experimentCommand, withServer, withSpending } from "./experiment-options.ts";
import type { SimulateOptions } from "./simulate-setup.ts";
import { listOf, name, number, oneOf, positive, repeated } from "./values.ts";

const DEFAULTS = experimentSchema.parse({ instructions: ["any"] });

function condition(text: string): Condition {
  if (isCondition(text)) return text;
  throw new InvalidArgumentError(`"${text}" is none of ${CONDITIONS.join(", ")} or gradual-N, with N from 2.`);
}

function flaw(text: string, earlier: Experiment["flaws"] = {}): Experiment["flaws"] {
  const [, given = "", probability] = /^([^=]*)=(.*)$/.exec(text) ?? [];
  if (probability === undefined) throw new InvalidArgumentError("Write it as NAME=P.");
  return { ...earlier, [oneOf(FLAW_NAMES)(given)]: number({ min: 0, max: 1 })(probability) };
}

export function addSimulate(program: Command): void {
  const temperatures = listOf(number({ min: 0, max: 2 }));
  const command = experimentCommand(program, "simulate", "run the sharded experiment")
    .option("--instructions <FILE>", "sharded instructions (repeatable; default: the starter set)", repeated)
    .option("--task <NAMES>", "only these tasks, such as math,actions", listOf(name))
    .option("--limit <N>", "only the first N instructions", positive)
    .option("--conditions <NAMES>", `of ${CONDITIONS.join(", ")}, gradual-N`, listOf(condition), DEFAULTS.conditions)
    .option("--runs <N>", "for each instruction, model and condition", positive, DEFAULTS.runs)
    .addOption(new Option("--user <KIND>", "who reveals the shards").choices(["model", "fixed"]).default(DEFAULTS.user))
    .option("--max-turns <N>", "the turn cap", positive, DEFAULTS.maxTurns);
  withServer(command)
    .option("--model <NAME>", `an assistant (repeatable). With no server: ${SCRIPTED_MODELS.join(", ")}`, repeated)
    .option("--user-model <NAME>", "plays the user (default: the first --model)", name)
    .option("--judge <MODEL>", "classifies replies, extracts answers, and scores summaries and rubrics", name)
    .option("--temperature <T,...>", "the assistant's (default: 1)", temperatures)
    .option("--user-temperature <T,...>", "the user's (default: 1)", temperatures)
    .option("--max-tokens <N>", "for each reply", positive, DEFAULTS.maxTokens)
    .option("--flaw <NAME=P>", `how likely a scripted flaw is: ${FLAW_NAMES.join(", ")} (repeatable)`, flaw)
    .optionsGroup("Scoring:")
    .option("--run-code", "run the Python that a model wrote, in a sandbox. Without it, code is unscored")
    .option("--database <PATH>", "a SQLite file, or a folder of them, in place of made-up rows", name);
  withSpending(command).action(async (options: SimulateOptions) =>
    (await import("./simulate.ts")).simulateCommand(options),
  );
}
