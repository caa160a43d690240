import { useQuery } from "@tanstack/react-query";
import type { Remote } from "comlink";
import type { TestSet } from "../../../lab/retest/test.ts";
import { askLab } from "../../../store/client.ts";
import type { LabStore, SetName } from "../../../store/lab/lab-store.ts";
import type { KeptTests } from "../../../store/lab/stored.ts";
import { randomId } from "../../../store/watched.ts";
import { describeFailure, showNotice } from "../../state/notices.ts";
import { announceChange } from "../../state/queries.ts";
import { useView } from "../../state/view.ts";

export function testsPath(set: string, page = "tests"): string {
  return `/lab?${new URLSearchParams({ tab: `retest.${page}`, set })}`;
}

/** Whether it was saved. A failure is shown. */
export async function changeSets(change: (store: Remote<LabStore>) => Promise<unknown>): Promise<boolean> {
  try {
    await askLab(change);
    await announceChange();
    return true;
  } catch (error) {
    showNotice({ kind: "error", text: `The change was not saved. ${describeFailure(error)}` });
    return false;
  }
}

/** Gives its id, or null where it could not be saved. */
export async function addSet(set: TestSet): Promise<string | null> {
  const id = randomId();
  return (await changeSets((store) => store.keepTests({ ...set, id, changedAt: Date.now() }))) ? id : null;
}

interface Sets {
  /** The latest first. */
  names: SetName[];
  /** The one whose id or name is in the address, else the latest. */
  set: KeptTests | undefined;
  isLoading: boolean;
  error: unknown;
}

export function useSets(): Sets {
  const wanted = useView().option("set");
  const names = useQuery({ queryKey: ["test sets"], queryFn: () => askLab((store) => store.testSets()) });
  const chosen = names.data?.find(({ id, name }) => id === wanted || name === wanted) ?? names.data?.[0];
  const set = useQuery({
    queryKey: ["test set", chosen?.id],
    queryFn: async () => (chosen && (await askLab((store) => store.testSet(chosen.id)))) ?? null,
  });
  const error = names.error ?? set.error;
  return { names: names.data ?? [], set: set.data ?? undefined, isLoading: names.isPending || set.isPending, error };
}
