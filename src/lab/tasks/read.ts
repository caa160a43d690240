import { isObject, kindOf, labelOf, RecordError } from "../../formats/fields.ts";
import type { Chunks } from "../../formats/json/values.ts";
import type { Problem } from "../../formats/problem.ts";
import { readRecords } from "../read-records.ts";
import type { ShardedInstruction } from "./instruction.ts";
import { instructionOf, ungrouped } from "./records.ts";

export interface InstructionFile {
  instructions: ShardedInstruction[];
  problems: Problem[];
}

/** Bad input never throws: an instruction that cannot be run is left out, and named among the problems. */
export async function readLabInstructions(name: string, chunks: Chunks): Promise<InstructionFile> {
  const byId = new Map<string, ShardedInstruction>();
  const problems = await readRecords(name, chunks, (entry, attempt) => {
    if (!isObject(entry)) throw new RecordError(`an instruction should be an object, but this is ${kindOf(entry)}`);
    for (const record of ungrouped(entry)) attempt(() => keep(instructionOf(record)), labelOf(record.task_id));
  });

  function keep(instruction: ShardedInstruction): void {
    if (byId.has(instruction.taskId)) throw new RecordError('an earlier instruction has the same "task_id"');
    byId.set(instruction.taskId, instruction);
  }

  if (byId.size === 0 && problems.length === 0) {
    problems.push({ kind: "unreadable", file: name, line: null, cause: "the file holds no instructions" });
  }
  return { instructions: [...byId.values()], problems };
}
