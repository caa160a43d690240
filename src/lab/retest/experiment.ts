import { z } from "zod";
import { serverSchema } from "../model/experiment.ts";

const name = z.string().min(1);

/** Plain data, without the key and the tests. */
export const retestExperimentSchema = z.object({
  /** The name of the set. */
  set: z.string().default(""),
  model: name,
  /** Answers the unchanged prompt. Null: the same model. */
  controlModel: name.nullable().default(null),
  /** In place of each test's system prompt. */
  systemPrompt: z.string().nullable().default(null),
  /** Added to the end of it. */
  addition: name.nullable().default(null),
  /** Applies the `judge` rules, to both sides. Null: the control's model. */
  judge: name.nullable().default(null),
  /** For each test, on each side. */
  runs: z.int().min(1).default(3),
  temperature: z.number().min(0).max(2).default(1),
  maxTokens: z.int().min(1).default(1000),
  ...serverSchema.shape,
});

export type RetestExperiment = z.infer<typeof retestExperimentSchema>;

export const RETEST_DEFAULTS = retestExperimentSchema.omit({ model: true }).parse({});

/** What is set against the control. Null where the control is all that runs. */
export function changeIn({ model, controlModel, systemPrompt, addition }: RetestExperiment): string | null {
  const changed = [(systemPrompt ?? addition) !== null && "prompt", (controlModel ?? model) !== model && "model"];
  return changed.filter(Boolean).join(" and ") || null;
}

export function judgeIn({ judge, controlModel, model }: RetestExperiment): string {
  return judge ?? controlModel ?? model;
}
