import { useQuery } from "@tanstack/react-query";
import { sort } from "d3-array";
import { askFigure } from "../../../store/client.ts";
import type { Run } from "../../../store/lab/lab-store.ts";
import { useCatalogue } from "../../state/queries.ts";
import { useRuns } from "./state.ts";

/** A dataset that an experiment wrote. One from a file has no `run`. */
export interface Entry extends Pick<Run, "dataset" | "kind" | "name" | "startedAt" | "finished" | "synthetic"> {
  run?: Run;
}

/** The latest first. Undefined while they are read. */
export function useEntries(): { entries: Entry[] | undefined; error: unknown } {
  const { data: runs, error } = useRuns();
  const others = useCatalogue().data?.datasets.filter(({ id }) => !runs?.some(({ dataset }) => dataset === id));
  const dataset = others?.map(({ id }) => id) ?? [];
  const found = useQuery({
    queryKey: ["experiments", dataset],
    enabled: runs !== undefined,
    queryFn: () => (dataset.length === 0 ? [] : askFigure("experiments", { filter: { dataset }, search: "" }, [])),
  });
  if (!runs || !others || found.isPending) return { entries: undefined, error };
  const imported = others.flatMap(({ id, name, importedAt }) =>
    (found.data ?? [])
      .filter((one) => one.dataset === id)
      .map(({ conversations, ...one }): Entry => ({ ...one, name, startedAt: importedAt, finished: conversations })),
  );
  const entries = [...runs.map((run) => ({ ...run, run })), ...imported];
  return { entries: sort(entries, ({ startedAt }) => -startedAt), error };
}
