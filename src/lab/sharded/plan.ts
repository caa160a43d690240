import { cross, range } from "d3-array";
import { isScripted } from "../scripted/personas.ts";
import type { ShardedInstruction } from "../tasks/instruction.ts";
import type { Condition, Experiment } from "./experiment.ts";

type Temperatures = Experiment["temperatures"][number];

export interface PlannedRun {
  /** The record's id. */
  id: string;
  taskId: string;
  model: string;
  condition: Condition;
  /** The condition as the record names it: with its temperatures, where the experiment has several. */
  label: string;
  temperatures: Temperatures;
  /** From 1. */
  run: number;
  /** The id of the sharded run that a recap continues. */
  buildsOn: string | null;
}

/** Every instruction's first run comes before any second, so that an experiment stopped early is balanced. */
function planRuns(experiment: Experiment): PlannedRun[] {
  const { instructions, models, temperatures: settings } = experiment;
  const conditions = new Set(
    experiment.conditions.flatMap((one) => (one === "recap" ? ["sharded" as const, one] : one)),
  );
  const runs = cross(range(1, experiment.runs + 1), instructions).flatMap(([run, taskId]) =>
    cross(models, settings).flatMap(([model, temperatures]) => {
      const labelOf = (condition: Condition): string => condition + (settings.length > 1 ? suffix(temperatures) : "");
      const idOf = (condition: Condition): string => [taskId, model, labelOf(condition), run].join("-");
      return [...conditions].map((condition) => ({
        ...{ id: idOf(condition), taskId, model, condition, label: labelOf(condition), temperatures, run },
        buildsOn: condition === "recap" ? idOf("sharded") : null,
      }));
    }),
  );
  return [...new Map(runs.map((run) => [run.id, run])).values()];
}

function suffix({ assistant, user }: Temperatures): string {
  const written = (value: number): string => (Number.isInteger(value) ? value.toFixed(1) : String(value));
  return `-at${written(assistant)}-ut${written(user)}`;
}

/** One user for all real assistants, so that they can be compared. A scripted assistant knows only its own user's words. */
export function userModelFor(assistant: string, { userModel, models }: Experiment): string {
  return isScripted(assistant) ? assistant : (userModel ?? models.find((model) => !isScripted(model)) ?? assistant);
}

export interface Runnable extends PlannedRun {
  instruction: ShardedInstruction;
}

/** The planned runs, less the `full` runs of instructions that have no full question. */
export function runnableRuns(experiment: Experiment, instructions: ShardedInstruction[]): Runnable[] {
  const byId = new Map(instructions.map((instruction) => [instruction.taskId, instruction]));
  return planRuns(experiment).flatMap((run) => {
    const instruction = byId.get(run.taskId);
    return !instruction || (run.condition === "full" && instruction.full === null) ? [] : { ...run, instruction };
  });
}

/** The models, of any role, that these runs may ask a server for. */
export function serverModels(experiment: Experiment, runs: Pick<PlannedRun, "model">[]): string[] {
  const { user, judgeModel } = experiment;
  const named = runs.flatMap(({ model }) => [
    model,
    user === "model" ? userModelFor(model, experiment) : model,
    judgeModel ?? model,
  ]);
  return [...new Set(named)].filter((model) => !isScripted(model));
}
