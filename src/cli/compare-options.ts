import { type Command, InvalidArgumentError, Option } from "commander";
import { type Limit, type Limits, MODEL, RUNS } from "../stats/compare/gate/limits.ts";
import { allSignals } from "../stats/compare/signals.ts";
import { compareCommand } from "./compare.ts";
import { UsageError } from "./errors.ts";
import { PATHS, withFigures } from "./reading-options.ts";
import { number, query } from "./values.ts";

function limitOf(text: string): Limit {
  if (text === "off") return text;
  const size = number({ min: 0 })(text.replace(/%$/, ""));
  return text.endsWith("%") ? { relative: size / 100 } : { absolute: size };
}

/** Collects the repeatable SIGNAL=LIMIT. */
export function limits(text: string, earlier = new Map<string, Limit>()): Map<string, Limit> {
  const [, name, written] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (!name || !written) throw new InvalidArgumentError("Write it as SIGNAL=LIMIT, such as output_tokens=70%.");
  return earlier.set(name, limitOf(written));
}

/** Called once all the flags are read, since `--checks` adds signals and may come later. */
export function checkLimits(given: Limits = new Map()): void {
  for (const [name, limit] of given) {
    const fault = limitFault(name, limit);
    if (fault) throw new UsageError(`--threshold ${name}: ${fault}`);
  }
}

function limitFault(name: string, limit: Limit): string | undefined {
  const signal = allSignals().find((one) => one.name === name);
  if (!signal && name !== MODEL && name !== RUNS)
    return `Choose from ${[...allSignals().map((one) => one.name), MODEL, RUNS].join(", ")}.`;
  if (limit === "off" || name === RUNS) return undefined;
  if (!signal) return `The model takes only ${MODEL}=off.`;
  if (signal.unit === "share" && "absolute" in limit && limit.absolute > 1)
    return "A share runs from 0 to 1: write 0.05 for five points, or 5% of the baseline.";
}

export function addCompare(program: Command): void {
  const command = program
    .command("compare")
    .description("say what changed between two cohorts")
    .argument("[PATH...]", `${PATHS}: the runs of a side that names none`)
    .optionsGroup("Cohorts:")
    .option("--baseline <PATH...>", "the runs to compare against (default: PATH)")
    .option("--candidate <PATH...>", "the runs to judge (default: PATH)")
    .option("--baseline-where <QUERY>", "keep the baseline's runs that match, such as condition:control", query)
    .option("--candidate-where <QUERY>", "likewise, the candidate's", query)
    .optionsGroup("Output and gate:")
    .option("--json", "print JSON in place of tables")
    .addOption(new Option("--markdown", "print Markdown for a pull request").conflicts("json"))
    .option(
      "--gate",
      "exit with 1 if success falls, the model changes or a cost rises, in the whole or in one task or condition; with 2 if runs are too few, lost or unscored",
    )
    .option("--gate-parts", "the same as --gate")
    .option(
      "--threshold <SIGNAL=LIMIT>",
      "gate a signal beyond a limit: output_tokens=70%, tool_calls=2 or model=off; runs=2% allows for lost runs (repeatable; implies --gate)",
      limits,
    );
  command.hook("preAction", () => checkLimits(command.getOptionValue("threshold")));
  withFigures(command).action(compareCommand);
}
