import { existsSync } from "node:fs";
import { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { nearest } from "../query/grammar/nearest.ts";
import { addAnnotate } from "./annotate.ts";
import { addChecks } from "./checks/command.ts";
import { servedChecks, withQuestions } from "./checks/options.ts";
import { addCompare } from "./compare-options.ts";
import { addDiagnose } from "./diagnose.ts";
import { UsageError } from "./errors.ts";
import { addExport } from "./export.ts";
import { addFaults } from "./faults-options.ts";
import { listCommand } from "./list.ts";
import { addPlan } from "./plan-options.ts";
import { PATHS, withFigures, withReading } from "./reading-options.ts";
import { reportCommand } from "./report.ts";
import { addRetest } from "./retest-options.ts";
import { serveCommand } from "./serve.ts";
import { DEFAULT_PORT } from "./server.ts";
import { showCommand } from "./show.ts";
import { addSimulate } from "./simulate-options.ts";
import { summaryCommand } from "./summary.ts";
import { printAside } from "./terminal.ts";
import { addTopics } from "./topics.ts";
import { listOf, name, number, oneOf, patterns } from "./values.ts";

const OTLP_PORT = 4318;

export function createProgram(): Command {
  const program = new Command("turnscope")
    .description(
      "See where language models get lost in multi-turn conversations.\nWith no command, serves the workbench and loads the files into it.",
    )
    .version(manifest.version)
    .helpCommand("help [COMMAND]", "list a command's flags")
    .exitOverride()
    .configureOutput({ writeErr: printAside })
    .enablePositionalOptions()
    .argument("[PATH...]", PATHS)
    .option("--watch", "also show what is added to the files and folders, as it comes");
  withServing(program, DEFAULT_PORT);
  for (const add of [
    addCollect,
    addAnnotate,
    addSummary,
    addList,
    addShow,
    addChecks,
    addDiagnose,
    addCompare,
    addTopics,
    addReport,
    addExport,
    addRetest,
    addMcp,
    addSimulate,
    addFaults,
    addPlan,
  ])
    add(program);
  program.commands.forEach(withQuestions);
  return program.action((paths: string[], options) => {
    refuseMistypedCommand(program, paths[0]);
    return serveCommand(paths, options);
  });
}

/** An unknown command is taken for a path, so Commander does not suggest the right one itself. */
function refuseMistypedCommand({ commands }: Command, word: string | undefined): void {
  if (word === undefined || existsSync(word)) return;
  const names = commands.map((command) => command.name());
  const meant = nearest(word, names);
  if (meant) throw new UsageError(`${word}: no such file or command. Did you mean ${meant}?`);
}

function withServing(command: Command, port: number): Command {
  return command
    .option(
      "--port <N>",
      `the port on loopback; 0 takes any free one (default: ${port})`,
      number({ min: 0, max: 65535, whole: true }),
    )
    .option("--checks <FILE>", "import these checks too (repeatable)", servedChecks)
    .option("--no-open", "print the address without opening a browser");
}

function addCollect(program: Command): void {
  const command = program
    .command("collect")
    .description("receive OpenTelemetry spans into a folder, and serve the workbench on it")
    .requiredOption("-o, --output <FOLDER>", "where the spans are written; it is made if need be", name);
  withServing(command, OTLP_PORT).action(async (options) =>
    (await import("./collect/command.ts")).collectCommand({ port: OTLP_PORT, ...options }),
  );
}

function addSummary(program: Command): void {
  const command = program
    .command("summary")
    .description("print the figures of the charts")
    .argument("<PATH...>", PATHS)
    .option("--json", "print JSON in place of tables");
  withFigures(command).action(summaryCommand);
}

function addList(program: Command): void {
  const command = program
    .command("list")
    .description("list the conversations, or those that match --where")
    .argument("<PATH...>", PATHS)
    .option("--json", "print one JSON object a line");
  withFigures(command).action(listCommand);
}

function addShow(program: Command): void {
  const command = program
    .command("show")
    .description("print one run with its findings")
    .argument("<PATH...>", PATHS)
    .requiredOption("--id <ID>", "the run's id or key, as list gives them", name)
    .option(
      "--full",
      "shorten no text (default: long texts lose their middles until all fit in about 12,000 characters)",
    );
  withReading(command).action(showCommand);
}

function addMcp(program: Command): void {
  const command = program
    .command("mcp")
    .description(
      "answer a coding assistant's questions about these runs, as an MCP server on standard input and output",
    )
    .argument("<PATH...>", "files or folders, which are all that it reads");
  withFigures(command).action(async (paths, options) => (await import("./mcp/server.ts")).serveMcp(paths, options));
}

function addReport(program: Command): void {
  const command = program
    .command("report")
    .description("write the findings, charts and examples as one HTML file")
    .argument("<PATH...>", PATHS)
    .requiredOption("-o, --output <FILE>", "a new file or an earlier report, or - for standard output", name)
    .option("--title <TEXT>", "the report's heading", name, "Turnscope report")
    .option(
      "--redact <KINDS>",
      "mask emails, phones or both, as well as keys and passwords",
      listOf(oneOf(["emails", "phones", "keys"])),
    )
    .option("--redact-pattern <REGEX>", "mask what this matches too; can be repeated", patterns)
    .option("--no-redact", "leave keys and passwords as they are")
    .option("--notes", "put reviewers' notes, tags and names in the examples");
  withFigures(command).action(reportCommand);
}
