import { group } from "d3-array";
import type { Instruction, Run } from "../../transcript/conversation.ts";
import { guessFamily } from "../../transcript/family.ts";
import type { Row } from "../rows.ts";
import type { Settings } from "../settings.ts";
import type { Columns } from "./columns.ts";
import { fileName } from "./files.ts";

/** What many runs have in common, as the settings read it. They all share one object. */
export interface Setup
  extends Pick<Row, "file" | "readFrom" | "recorded" | "model" | "task" | "condition" | "cohort" | "family" | "group"> {
  /** Equal for runs of one model and cohort. */
  modelCohort: string;
  /** Those two in words. */
  name: string;
}

/** What the runs of one task id share. */
export interface Subject {
  taskId: string;
  instruction: string;
  shardCount: number | null;
}

/** A value for each path of keys, with no string built to look it up. */
class Tree<Value> {
  value: Value | undefined;
  private branches: Map<unknown, Tree<Value>> | undefined;

  at(key: unknown): Tree<Value> {
    this.branches ??= new Map();
    const known = this.branches.get(key);
    if (known) return known;
    const branch = new Tree<Value>();
    this.branches.set(key, branch);
    return branch;
  }
}

/** Works out each set-up and each subject once, however many runs have it. */
export class Naming {
  private readonly setups = new Tree<Setup>();
  private readonly subjects = new Tree<Subject>();
  private readonly findInstruction: ReturnType<typeof instructionFinder>;

  constructor(
    readonly settings: Settings,
    instructions: Instruction[],
    private readonly ambiguous: Set<string>,
  ) {
    this.findInstruction = instructionFinder(instructions);
  }

  setupAt(columns: Columns, at: number): Setup {
    const known = this.setups
      .at(columns.family(at))
      .at(columns.condition(at))
      .at(columns.model(at))
      .at(columns.task(at))
      .at(columns.readFrom(at))
      .at(columns.file(at));
    known.value ??= this.newSetup(columns, at);
    return known.value;
  }

  subjectAt(columns: Columns, at: number, task: string | null): Subject | null {
    const taskId = columns.taskId(at);
    if (taskId === null) return null;
    const known = this.subjects.at(task).at(taskId);
    known.value ??= {
      taskId,
      instruction: JSON.stringify([task, taskId]),
      shardCount: this.findInstruction({ task, taskId })?.shards.length ?? null,
    };
    return known.value;
  }

  private newSetup(columns: Columns, at: number): Setup {
    const { modelNames, fileModels, fileConditions, families } = this.settings;
    const recorded = { model: columns.model(at), condition: columns.condition(at) };
    const source = columns.file(at);
    const readFrom = columns.readFrom(at);
    const file = fileName(source, readFrom, this.ambiguous);
    const given = recorded.model ?? fileModels.get(file) ?? null;
    const model = given === null ? null : (modelNames.get(given) ?? given);
    const task = columns.task(at);
    const condition = recorded.condition ?? fileConditions.get(file) ?? null;
    const cohort = condition ?? file;
    const ownFamily = columns.family(at);
    return {
      file,
      readFrom,
      recorded,
      model,
      task,
      condition,
      cohort,
      family: families.get(cohort) ?? (condition === recorded.condition ? ownFamily : guessFamily(cohort)),
      group: JSON.stringify([model, task, cohort]),
      ...cohortNames(model, cohort),
    };
  }
}

export function cohortNames(model: string | null, cohort: string): Pick<Setup, "modelCohort" | "name"> {
  return { modelCohort: JSON.stringify([model, cohort]), name: model === null ? cohort : `${model} · ${cohort}` };
}

/** An instruction file that names no task matches by task id alone. */
export function instructionFinder(
  instructions: Instruction[],
): (run: Pick<Run, "task" | "taskId">) => Instruction | undefined {
  const byId = group(instructions, ({ taskId }) => taskId);
  return ({ task, taskId }) =>
    taskId === null ? undefined : byId.get(taskId)?.find((one) => one.task === task || !one.task || !task);
}
