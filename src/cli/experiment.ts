import { devNull } from "node:os";
import { setImmediate } from "node:timers/promises";
import { rollup } from "d3-array";
import { DEFAULT_THRESHOLDS } from "../analysis/thresholds.ts";
import { loadHasher } from "../formats/identity.ts";
import { heldTokens, OVER_BUDGET, tokensOf } from "../lab/model/budget.ts";
import { hostOf } from "../lab/model/endpoint.ts";
import type { ExperimentEstimate, Server } from "../lab/model/experiment.ts";
import type { ExperimentEnd, Host } from "../lab/model/host.ts";
import { describeOutcome, describePlan } from "../lab/model/wording.ts";
import { analysedDigestOf } from "../query/digest.ts";
import { DEFAULT_SETTINGS } from "../query/settings.ts";
import { rowsOfPacked } from "../query/table/build.ts";
import { packDigests } from "../query/table/packed.ts";
import type { TableRow } from "../query/table/table-row.ts";
import { describeMishaps } from "../stats/mishaps.ts";
import { count, counted } from "../stats/wording.ts";
import { blamesSetup, isMishap } from "../transcript/mishap.ts";
import { UsageError } from "./errors.ts";
import type { ExperimentOptions } from "./experiment-options.ts";
import { type Output, openOutput, type Setups } from "./experiment-output.ts";
import { print, printAside, warn } from "./terminal.ts";

/** An experiment, as a command runs it. */
interface Prepared {
  setups: Setups;
  /** Its figures are the result, so its conversations need not be kept. */
  isOutputOptional?: boolean;
  /** Its models that are scripted. */
  scripted: string[];
  /** Shown before anything is spent. */
  cautions: string[];
  estimate(finished: ReadonlySet<string>): ExperimentEstimate;
  run(host: Host): Promise<ExperimentEnd>;
}

export function serverOf({ baseUrl, budget, concurrency, timeout }: ExperimentOptions): Server {
  return {
    baseUrl: baseUrl ?? (process.env.OPENAI_BASE_URL || null),
    budget: budget ?? null,
    concurrency,
    timeoutSeconds: timeout,
  };
}

/** Makes the hashes of `Setups`. */
export async function setupHasher(): Promise<(value: unknown) => string> {
  const hasher = await loadHasher();
  return (value) => hasher.h64ToString(JSON.stringify(value));
}

/** Estimates, resumes, runs and sets the exit status. Gives every saved conversation, or null after `--estimate`. */
export async function conduct(options: ExperimentOptions, experiment: Prepared): Promise<Output["saved"] | null> {
  if (!options.output && !options.estimate && !experiment.isOutputOptional)
    throw new UsageError("name the file to write with -o FILE");
  const output = await openOutput(options.output ?? devNull, experiment.setups, !options.estimate);
  announce(experiment, output, options);
  if (options.estimate) return null;

  output.begin();
  let paused = false;
  process.once("SIGINT", () => {
    paused = true;
    warn("Pausing once the conversations under way are saved. Ctrl-C again stops at once.");
  });
  const end = await experiment.run({
    ...output,
    apiKey: process.env.OPENAI_API_KEY?.trim() ?? "",
    // A scripted run never waits for anything, so Ctrl-C would not be heard until its end.
    paused: () => setImmediate().then(() => paused),
    onProgress({ finished, total }) {
      if (process.stderr.isTTY) process.stderr.write(`${count(finished)} of ${count(total)}\r`);
    },
  });
  conclude(end, output, options.output !== undefined);
  return output.saved;
}

/** With `-o -`, standard output holds the conversations alone. */
export async function printFigures(text: string, { output }: ExperimentOptions): Promise<void> {
  if (output === "-") printAside(text);
  else await print(text);
}

export function rowsOfSaved(saved: Output["saved"]): TableRow[] {
  const digests = [...saved.values()].map((run) => analysedDigestOf(run, DEFAULT_THRESHOLDS));
  return rowsOfPacked([packDigests(digests)], DEFAULT_SETTINGS);
}

function announce(experiment: Prepared, { finished, spent }: Output, options: ExperimentOptions): void {
  const { cautions, scripted } = experiment;
  cautions.forEach(warn);
  if (scripted.length > 0) warn(`Synthetic: the results of ${scripted.join(", ")} say nothing about real models.`);
  if (finished.size > 0) warn(`Resuming: ${counted(finished.size, "conversation")} already saved.`);
  const estimate = experiment.estimate(finished);
  warn(describePlan(estimate, options.prices ?? null));
  if (estimate.calls === 0) return;
  const reserved = spent.reservedTokens ? ` and ${count(spent.reservedTokens)} reserved` : "";
  const used = heldTokens(spent) > 0 ? `, of which ${count(tokensOf(spent))} are spent${reserved}` : "";
  const budget = count(options.budget ?? estimate.budget);
  warn(`The server is ${hostOf(serverOf(options).baseUrl ?? "")}. The budget is ${budget} tokens${used}.`);
}

function conclude(end: ExperimentEnd, { saved, finished }: Output, isKept: boolean): void {
  for (const { id, cause } of end.failed) warn(`not saved: ${id}: ${cause}`);
  const isTroubled = [...saved.values()].some(({ metadata }) => isMishap(metadata.ended) || metadata.empty_replies);
  const unscored = rollup(
    [...saved.values()].filter(({ score, metadata }) => score === null && !isMishap(metadata.ended)),
    (some) => some.length,
    ({ metadata }) => metadata.error ?? metadata.score_note,
  );
  for (const [cause, number] of unscored) warn(`${counted(number, "conversation")} unscored: ${cause}`);
  if (isTroubled) describeMishaps(rowsOfSaved(saved)).forEach(warn);
  const again = end.stoppedBy?.endsWith(OVER_BUDGET)
    ? " Run it again with a larger --budget to go on."
    : " Run it again to go on.";
  const unfinished = isKept ? again : " With -o FILE, a second run would go on from there.";
  warn(describeOutcome(end, isKept ? "saved" : "played") + (end.finished < end.total ? unfinished : ""));
  const gotNowhere =
    (end.failed.length > 0 && end.finished === finished.size) ||
    (saved.size > 0 && [...saved.values()].every(({ metadata }) => blamesSetup(metadata.ended)));
  if (end.remaining > 0 || end.stoppedBy !== null || gotNowhere) process.exitCode = 2;
}

/** Applies `--task` and then `--limit`. */
export function chosen<Item extends { task: string }>(
  all: Item[],
  noun: string,
  { task, limit }: { task?: string[]; limit?: number },
): Item[] {
  if (all.length === 0) throw new UsageError(`no ${noun} could be read`);
  const present = [...new Set(all.map((one) => one.task))];
  const absent = task?.find((name) => !present.includes(name));
  if (absent) throw new UsageError(`no ${noun} has the task "${absent}"; there are ${present.join(", ")}`);
  return all.filter((one) => task?.includes(one.task) ?? true).slice(0, limit);
}
