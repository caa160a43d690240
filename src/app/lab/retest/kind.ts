import { changeIn, type RetestExperiment } from "../../../lab/retest/experiment.ts";
import { counted } from "../../../stats/wording.ts";
import type { KindView } from "../kind.ts";
import { Results } from "./Results.tsx";
import { FirstStep } from "./Sets.tsx";
import { Setup } from "./Setup.tsx";
import { Tests } from "./Tests.tsx";

export const RETEST: KindView<RetestExperiment> = {
  label: "Retest",
  question: "Does your change mend the failures, and break nothing else?",
  method:
    "Your own failures become tests. Each is played up to its bad step, with your new prompt or model and with the unchanged one, and the next move is checked. No tool is run: lookups are answered from the record.",
  terms: [
    ["Test", "A conversation up to its bad step, with what the next move must or must not be."],
    ["Guard", "The same from a run that passed, so that “never cancel anything” cannot win."],
    ["Control", "The unchanged prompt. Only a test that it fails can count as mended."],
  ],
  caveat: "were written by a script, and say nothing about real models.",
  start: FirstStep,
  describe(experiment) {
    const { set, model, controlModel, runs, temperature } = experiment;
    const change = changeIn(experiment);
    return [
      set,
      change?.includes("model") ? `${model} against ${controlModel}` : model,
      change?.includes("prompt") ? "a new prompt" : "the unchanged prompt",
      `${counted(runs, "run")} of each`,
      `temperature ${temperature}`,
    ];
  },
  screens: ["Conversations"],
  pages: [
    { name: "tests", label: "Tests", Body: Tests },
    { name: "setup", label: "Set up a run", Body: Setup },
  ],
  Results,
};
