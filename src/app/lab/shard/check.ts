import { useQuery } from "@tanstack/react-query";
import { instructionFileOf, type OwnPrompt } from "../../../lab/sharding/prompt.ts";
import { type CheckedScores, type Validity, validityOf } from "../../../lab/sharding/verdict.ts";
import { askFigure } from "../../../store/client.ts";
import type { Run } from "../../../store/lab/lab-store.ts";
import type { KeptPrompt } from "../../../store/lab/stored.ts";
import { useRuns } from "../runs/state.ts";

/** All that a verdict depends on, which the name is not. */
export function checkedText(prompt: OwnPrompt): string {
  return instructionFileOf([{ ...prompt, name: "" }]);
}

export interface Check {
  run: Run<"sharded">;
  /** The prompt has been edited since. */
  stale: boolean;
  result: (Validity & { scores: CheckedScores }) | null;
}

/** A prompt's verification, worked out from its run. Null where it has none, or the run was deleted. */
export function useCheck(prompt: KeptPrompt): Check | null {
  const run = useRuns()
    .data?.filter((one) => one.kind === "sharded")
    .find(({ dataset }) => dataset === prompt.check?.dataset);
  const { data: groups } = useQuery({
    queryKey: ["check", run?.dataset],
    enabled: run?.state === "done",
    queryFn: () => askFigure("groups", { filter: { dataset: [run?.dataset ?? ""] }, search: "" }, []),
  });
  if (!run) return null;
  const stale = prompt.check?.file !== checkedText(prompt);
  if (stale || !groups || run.state !== "done") return { run, stale, result: null };
  const scoreOf = (name: string): number | null => groups.find((one) => one.condition === name)?.performance ?? null;
  const scores = { full: scoreOf("full"), concat: scoreOf("concat"), "shuffle-concat": scoreOf("shuffle-concat") };
  return { run, stale, result: { ...validityOf(scores, run.synthetic > 0), scores } };
}
