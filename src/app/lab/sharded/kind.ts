import type { Experiment } from "../../../lab/sharded/experiment.ts";
import { STARTER } from "../../../lab/tasks/starter.ts";
import { counted } from "../../../stats/wording.ts";
import { useEndpointForm } from "../endpoint.ts";
import type { KindView } from "../kind.ts";
import { ShardPrompt } from "../shard/ShardPrompt.tsx";
import { BLANK } from "./form.ts";
import { planOf } from "./plan.ts";
import { Results } from "./Results.tsx";
import { Setup } from "./Setup.tsx";

export const SHARDED: KindView<Experiment> = {
  label: "Sharded requests",
  question: "Does your model get lost when a request comes in pieces?",
  method: "The experiment gives a model the same instruction in three ways, scores its answers, and compares them.",
  terms: [
    ["Full", "The whole instruction, in one message."],
    ["Concat", "Its pieces, the shards, as one list. A loss here comes from the rewording."],
    ["Sharded", "One shard a turn. A further loss here comes from the conversation."],
  ],
  scripted: "the scripted model",
  caveat: "were written by the scripted model. They show how the experiment works, and say nothing about real models.",
  trial: () =>
    planOf(
      { ...BLANK, conditions: [...BLANK.conditions, "recap", "snowball"], runs: "2", name: "Scripted trial" },
      useEndpointForm.getState(),
      STARTER,
      null,
    ),
  describe: ({ models, conditions, instructions, runs, user, judgeModel, seed, baseUrl }) => [
    models.join(", "),
    conditions.join(", "),
    `${counted(instructions.length, "instruction")} × ${counted(runs, "run")}`,
    user === "fixed" ? "fixed-order user" : baseUrl === null ? "scripted user" : "model-played user",
    ...(judgeModel ? [`judged by ${judgeModel}`] : []),
    `seed ${seed}`,
  ],
  screens: ["Overview", "Conversations", "Accuracy", "Remedies"],
  pages: [
    { name: "setup", label: "Set up a run", Body: Setup },
    { name: "shard", label: "Shard my prompt", Body: ShardPrompt },
  ],
  Results,
};
