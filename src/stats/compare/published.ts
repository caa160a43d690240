import type { Parts } from "./parts.ts";
import type { Comparison, MovedTask } from "./result.ts";

/** What the command and the library give: the comparison without the references that only a workspace can follow. */
export interface PublishedComparison extends Omit<Comparison, "pairs" | "tasks"> {
  tasks: Pick<MovedTask, "task" | "taskId" | "conditions" | "title" | "moves">[];
  parts: Parts | null;
}

export function published({ pairs: _, tasks, ...comparison }: Comparison, parts: Parts | null): PublishedComparison {
  const moved = tasks.map(({ task, taskId, conditions, title, moves }) => ({ task, taskId, conditions, title, moves }));
  return { ...comparison, tasks: moved, parts };
}
