import { z } from "zod";
import { faultExperimentSchema } from "../../lab/faults/experiment.ts";
import { planExperimentSchema } from "../../lab/planner/experiment.ts";
import { retestExperimentSchema } from "../../lab/retest/experiment.ts";
import { testSetSchema } from "../../lab/retest/test.ts";
import { experimentSchema } from "../../lab/sharded/experiment.ts";
import { ownPromptSchema } from "../../lab/sharding/prompt.ts";
import type { ImportFile } from "../model.ts";

const usage = z.object({
  calls: z.number(),
  inputTokens: z.number(),
  outputTokens: z.number(),
  reservedTokens: z.number().optional(),
});

/** Each kind of experiment, with what describes one. None holds the key. */
const setupSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("sharded"), experiment: experimentSchema }),
  z.object({ kind: z.literal("faults"), experiment: faultExperimentSchema }),
  z.object({ kind: z.literal("planner"), experiment: planExperimentSchema }),
  z.object({ kind: z.literal("retest"), experiment: retestExperimentSchema }),
]);

type AnySetup = z.infer<typeof setupSchema>;
export type Kind = AnySetup["kind"];
export type Experiments = { [One in AnySetup as One["kind"]]: One["experiment"] };
/** Written so that a table with an entry for each kind can be called with `setup.experiment`. */
export type Setup<K extends Kind = Kind> = { [One in K]: { kind: One; experiment: Experiments[One] } }[K];

/** What the user may change when resuming a run. */
export type Limits = Pick<Experiments[Kind], "budget" | "concurrency" | "timeoutSeconds">;

export function withLimits({ kind, experiment }: Setup, limits: Partial<Limits>): Setup {
  return setupSchema.parse({ kind, experiment: { ...experiment, ...limits } });
}

/** How far an experiment has come. Its conversations are its dataset. */
const standingSchema = z.object({
  dataset: z.string(),
  /** The words after `turnscope` that give the same conversations. Empty where there are none. */
  command: z.array(z.string()),
  total: z.number(),
  /** It stays `running` if its tab dies. */
  state: z.enum(["running", "paused", "stopped", "cancelled", "done"]),
  stoppedBy: z.string().nullable(),
  /** How often the run has been started, so that a tab can tell when another takes over. Stores and backups have this name. */
  sitting: z.number(),
  /** What counts against the budget: the most that a call under way could use is reserved. */
  spent: usage,
  /** The usage of the calls that have ended. */
  used: usage,
  failures: z.array(z.object({ cause: z.string(), count: z.number(), examples: z.array(z.string()) })),
});

export const runSchema = z.intersection(setupSchema, standingSchema);

export type Standing = z.infer<typeof standingSchema>;
export type StoredRun<K extends Kind = Kind> = Setup<K> & Standing;

/** What an unfinished run needs in order to go on. */
export interface Materials {
  /** Its instructions, scenarios or tests. Null for the starter set. */
  inputs: ImportFile[] | null;
  databases: ImportFile[];
}

export interface NewRun extends Pick<Standing, "command"> {
  /** The name of its dataset. */
  name: string;
  setup: Setup;
  materials: Materials;
}

export const keptPromptSchema = ownPromptSchema.extend({
  /** The run that verifies it, and the instruction file that this ran on. */
  check: z.object({ dataset: z.string(), file: z.string() }).nullable(),
});

export const keptTestsSchema = testSetSchema.extend({ id: z.string(), changedAt: z.number() });

export type KeptTests = z.infer<typeof keptTestsSchema>;

export type KeptPrompt = z.infer<typeof keptPromptSchema>;
