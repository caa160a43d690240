import { greatest } from "d3-array";
import { systemPromptOf } from "../../../lab/rerun/prompt.ts";
import {
  changeIn,
  RETEST_DEFAULTS,
  type RetestExperiment,
  retestExperimentSchema,
} from "../../../lab/retest/experiment.ts";
import { checkRetest, estimateRetest, retestCautions } from "../../../lab/retest/plan.ts";
import { runnable, type Test, testsText } from "../../../lab/retest/test.ts";
import { countBy } from "../../../query/grouping.ts";
import { counted } from "../../../stats/wording.ts";
import type { KeptTests } from "../../../store/lab/stored.ts";
import type { ImportFile } from "../../../store/model.ts";
import { type EndpointForm, endpointLack, endpointOf } from "../endpoint.ts";
import { commandLine, type Flag, unusual } from "../setup/command-line.ts";
import { brokenRule, servedLimits } from "../setup/form.ts";
import { type Plan, tooMany } from "../setup/plan.ts";
import type { RetestForm } from "./form.ts";

const PROMPT_FILE = "prompt.txt";

/** What a plan needs of a set. A run keeps `file`, so later edits to the set do not change it. */
export function chosenOf(set: KeptTests): { set: KeptTests; tests: Test[]; file: ImportFile; recorded: string } {
  const tests = runnable(set);
  const [recorded = ""] =
    greatest(
      countBy(tests, ({ messages }) => systemPromptOf(messages)),
      ([, uses]) => uses,
    ) ?? [];
  return { set, tests, recorded, file: { name: "tests.json", blob: new Blob([testsText(set)]) } };
}

/** What starting would do, or why it cannot. */
export function planOf(
  form: RetestForm,
  server: EndpointForm,
  { set, tests, file, recorded }: ReturnType<typeof chosenOf>,
): Plan | string {
  const lack = endpointLack(server);
  if (lack) return lack;
  const typed = form.prompts[set.id] ?? recorded;
  const { data: experiment, error } = retestExperimentSchema.safeParse({
    ...servedLimits(form, server),
    set: set.name,
    model: endpointOf(server).model,
    controlModel: form.controlModel.trim() || null,
    judge: form.judge.trim() || null,
    systemPrompt: form.edit === "replace" && typed !== recorded ? typed : null,
    addition: (form.edit === "add" && form.addition.trim()) || null,
    runs: Number(form.runs),
    temperature: Number(form.temperature),
    maxTokens: Number(form.maxTokens),
  });
  if (!experiment) return brokenRule(error, { temperature: "The temperature is a number from 0 to 2." });
  const change = changeIn(experiment);
  const objection = tooMany(2 * tests.length * experiment.runs) ?? checkRetest(experiment, tests)[0];
  if (objection) return objection;
  const alone = change
    ? []
    : ["Nothing is changed yet, so only the control runs. It shows which tests this model fails today."];
  return {
    name: form.name.trim() || `Retest: ${set.name}`,
    setup: { kind: "retest", experiment },
    materials: { inputs: [file], databases: [] },
    estimate: estimateRetest(experiment, tests),
    size: `from ${counted(tests.length, "test")} and guards, ${counted(experiment.runs, "run")} of each${change ? ` with the new ${change} and with the control` : ""}`,
    supposing: "if few moves need lookups",
    cautions: [...alone, ...retestCautions(experiment, tests)],
    command: commandFor(experiment),
    commandNote: `Export the set under Tests${change?.includes("prompt") ? `, and save your text as ${PROMPT_FILE}` : ""}. In CI, add --gate.`,
  };
}

function commandFor(experiment: RetestExperiment): string[] {
  const flags: Flag[] = [
    ["turnscope-tests.json"],
    ["--system-prompt", experiment.systemPrompt === null ? null : PROMPT_FILE],
    ["--add-to-prompt", experiment.addition === null ? null : PROMPT_FILE],
    ["--model", experiment.model],
    ["--control-model", experiment.controlModel],
    ["--judge-model", experiment.judge],
    ["--base-url", experiment.baseUrl],
    unusual("--runs", experiment.runs, RETEST_DEFAULTS.runs),
    unusual("--temperature", experiment.temperature, RETEST_DEFAULTS.temperature),
    unusual("--max-tokens", experiment.maxTokens, RETEST_DEFAULTS.maxTokens),
  ];
  return commandLine("retest", flags, experiment, "retest.jsonl");
}
