import { documentsOf } from "../../formats/containers/documents.ts";
import { causeOf } from "../../formats/events.ts";
import { isObject, kindOf, labelOf } from "../../formats/fields.ts";
import type { JsonValue } from "../../formats/json/pieces.ts";
import type { Chunks } from "../../formats/json/values.ts";
import { type Problem, UnreadableFile } from "../../formats/problem.ts";
import type { ShardedInstruction } from "./instruction.ts";
import { instructionOf, ungrouped } from "./records.ts";

export interface InstructionFile {
  instructions: ShardedInstruction[];
  problems: Problem[];
}

/** Bad input never throws: an instruction that cannot be run is left out, and named among the problems. */
export async function readLabInstructions(name: string, chunks: Chunks): Promise<InstructionFile> {
  const byId = new Map<string, ShardedInstruction>();
  const problems: Problem[] = [];

  function add(file: string, { value, line }: JsonValue): void {
    const skip = (cause: string): void => void problems.push({ kind: "skipped", file, line, cause });
    for (const entry of Array.isArray(value) ? value : [value]) {
      if (!isObject(entry)) skip(`an instruction should be an object, but this is ${kindOf(entry)}`);
      for (const record of isObject(entry) ? ungrouped(entry) : []) {
        const id = labelOf(record.task_id);
        try {
          const instruction = instructionOf(record);
          if (byId.has(instruction.taskId)) skip(`${id}: an earlier instruction has the same "task_id"`);
          else byId.set(instruction.taskId, instruction);
        } catch (error) {
          skip(id === null ? causeOf(error) : `${id}: ${causeOf(error)}`);
        }
      }
    }
  }

  try {
    for await (const { name: file, values } of documentsOf({ name, open: () => chunks })) {
      for await (const item of values) {
        if ("value" in item) add(file, item);
        else problems.push({ kind: item.warning ? "warning" : "skipped", file, line: item.line, cause: item.cause });
      }
    }
  } catch (error) {
    if (!(error instanceof UnreadableFile)) throw error;
    problems.push({ kind: "unreadable", file: name, line: null, cause: error.message });
  }
  if (byId.size === 0 && problems.length === 0) {
    problems.push({ kind: "unreadable", file: name, line: null, cause: "the file holds no instructions" });
  }
  return { instructions: [...byId.values()], problems };
}
