import { type Command, Option } from "commander";
import type { ExportOptions } from "./options.ts";
import { PATHS, withFigures } from "./reading-options.ts";
import { name, positive } from "./values.ts";

type Exporter = (paths: string[], options: ExportOptions) => Promise<void>;

const tests: Exporter = async (paths, options) => (await import("./export-tests.ts")).exportTests(paths, options);
const parquet: Exporter = async (paths, options) => (await import("./export-parquet.ts")).exportParquet(paths, options);

/** Each loads its own code when it is used. */
const TARGETS = { tests, inspect: tests, promptfoo: tests, parquet };

export function addExport(program: Command): void {
  const command = program
    .command("export")
    .description("write failures as regression tests, or conversations, turns and findings as Parquet tables")
    .argument("<PATH...>", `${PATHS}; or one file of tests`)
    .addOption(new Option("--as <TARGET>", "what to write").choices(Object.keys(TARGETS)).makeOptionMandatory())
    .requiredOption("-o, --output <OUT>", "a file for tests, or - for standard output; else a folder", name)
    .option("--limit <N>", "the most failures to make tests of, spread over their tasks (default: 500)", positive)
    .option("--no-redact", "leave keys and passwords as they are");
  withFigures(command).action((paths: string[], options: ExportOptions) => TARGETS[options.as](paths, options));
}
