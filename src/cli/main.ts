#!/usr/bin/env node
import { inspect } from "node:util";
import { CommanderError } from "commander";
import { describeWait, watchWaits } from "../lab/model/waits.ts";
import { UsageError } from "./errors.ts";
import { createProgram } from "./program.ts";
import { printAside, warn } from "./terminal.ts";
import { tuneEngine } from "./v8-flags.ts";

// A reader that stops early, such as `head`, is not an error, and a failed gate keeps its exit status.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") process.exit();
  warn(`the output could not be written: ${error.message}`);
  process.exit(2);
});

// Node's own status for a crash is 1, which here says that a gate failed.
process.on("uncaughtException", (error) => {
  printAside(inspect(error));
  process.exit(2);
});

tuneEngine();

const waits = watchWaits((wait) => warn(describeWait(wait)));

try {
  await createProgram().parseAsync();
} catch (error) {
  // An error from a thread keeps its name, and not its class.
  if (error instanceof UsageError || (error instanceof Error && error.name === "SlowPatternError")) warn(error.message);
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
} finally {
  waits.close();
}
