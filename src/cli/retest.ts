import { readFileSync } from "node:fs";
import { judgeIn, type RetestExperiment, retestExperimentSchema } from "../lab/retest/experiment.ts";
import { checkRetest, estimateRetest, isJudged, retestCautions, triesOf } from "../lab/retest/plan.ts";
import { marksOf, runRetest } from "../lab/retest/run.ts";
import { readTests, runnable, type TestSet } from "../lab/retest/test.ts";
import { RETEST_MARKS } from "../stats/retest/marks.ts";
import { passesGate, type Retest, retestOf, type TryRow } from "../stats/retest/retest.ts";
import { describeRetest, describeSide, OUTCOME_NAMES } from "../stats/retest/wording.ts";
import { counted } from "../stats/wording.ts";
import { endpointOf } from "./endpoint.ts";
import { UsageError } from "./errors.ts";
import { conduct, printFigures, serverOf, setupHasher } from "./experiment.ts";
import type { ExperimentOptions } from "./experiment-options.ts";
import { onDisk } from "./output.ts";
import { table, warn } from "./terminal.ts";

export interface RetestOptions
  extends ExperimentOptions,
    Pick<RetestExperiment, "model" | "runs" | "temperature" | "maxTokens"> {
  systemPrompt?: string;
  addToPrompt?: string;
  controlModel?: string;
  judgeModel?: string;
  gate?: boolean;
  json?: boolean;
}

const MOST_LISTED = 40;

const textIn = (path: string): string =>
  onDisk(path, () => new TextDecoder().decode(readFileSync(path === "-" ? 0 : path)));

export function openTests(path: string): TestSet {
  try {
    return readTests(path, textIn(path));
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}

function promptIn(path: string | undefined): string | null {
  const text = path === undefined ? null : textIn(path);
  if (text?.trim() === "") throw new UsageError(`${path} is empty`);
  return text;
}

export async function retestCommand(path: string, options: RetestOptions): Promise<void> {
  const set = openTests(path);
  const tests = runnable(set);
  const experiment = retestExperimentSchema.parse({
    ...{ ...options, ...serverOf(options), set: set.name, judge: options.judgeModel },
    baseUrl: endpointOf(options.model, options, "the model's server").baseUrl,
    systemPrompt: promptIn(options.systemPrompt),
    addition: promptIn(options.addToPrompt),
  });
  const [objection] = checkRetest(experiment, tests);
  if (objection) throw new UsageError(`${path}: ${objection}`);
  const tries = triesOf(experiment, tests);
  const hash = await setupHasher();
  const { temperature, maxTokens } = experiment;
  const hashes = new Map(
    tries.map(({ id, test, model }) => [
      id,
      hash([test, model, temperature, maxTokens, marksOf(experiment, test), isJudged(test) && judgeIn(experiment)]),
    ]),
  );
  const saved = await conduct(options, {
    setups: { command: "retest", hashes, covers: "test, prompt, model, temperature or limit" },
    isOutputOptional: true,
    scripted: [],
    cautions: retestCautions(experiment, tests),
    estimate: (finished) => estimateRetest(experiment, tests, finished),
    run: (host) => runRetest(experiment, tests, host),
  });
  // A try that met an error is still counted, as one with no verdict, so that no test drops out of the gate unseen.
  const rows = tries.map(({ id, test, side, run }): TryRow => {
    const metadata = {
      ...marksOf(experiment, test),
      run,
      [RETEST_MARKS.reason]: "It met an error, or was not reached.",
    };
    return { taskId: test.id, condition: side, score: null, metadata, ...saved?.get(id), ref: id };
  });
  const retest = saved && retestOf(rows);
  if (!retest || (saved.size === 0 && !options.json)) return;
  const gate = passesGate(retest);
  await printFigures(options.json ? JSON.stringify({ ...retest, gate }, null, 2) : retestText(retest), options);
  if (!options.gate || process.exitCode) return;
  warn(
    gate === null ? "The gate cannot tell, as some tests have no verdict." : `The gate ${gate ? "passed" : "failed"}.`,
  );
  process.exitCode = gate === null ? 2 : Number(!gate);
}

function retestText(retest: Retest): string {
  const { change, pairs } = retest;
  const worth = pairs.filter(
    ({ outcome, role }) => outcome !== "passed" && (role !== "held back" || outcome === "broken" || !change),
  );
  const body = worth.slice(0, MOST_LISTED).map(({ id, role, title, outcome, control, candidate }) => {
    const side = candidate ?? control;
    const reason = side.tries.find(({ passed }) => passed === side.passed)?.reason ?? "";
    const sides = [control, ...(candidate ? [candidate] : [])].map(describeSide);
    return [OUTCOME_NAMES[outcome], `${id}${role === "guard" ? " (guard)" : ""}`, ...sides, `${title}. ${reason}`];
  });
  const header = ["Result", "Test", ...(change ? ["Control", "New"] : ["Tries"]), "Last move"];
  return [
    describeRetest(retest).join("\n"),
    body.length > 0 && table(header, body, header.length),
    pairs.length > body.length && `Not listed: ${counted(pairs.length - body.length, "other")}, which --json has.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
