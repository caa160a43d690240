import { MISSING } from "../../../query/fields.ts";
import { printQuery } from "../../../query/grammar/print.ts";
import { CONTROL } from "../../../stats/faults/marks.ts";
import type { FaultMatrix } from "../../../stats/faults/matrix.ts";
import { toCohorts } from "../../compare/address.ts";
import { useView } from "../../state/view.ts";

function cohortOf(condition: string): string {
  return printQuery({ filter: { condition: [condition] }, phrases: [] }, []);
}

/** Gives the address at which Compare sets a fault beside the control. */
export function useComparePath({ model }: FaultMatrix): (condition: string) => string {
  const { href, scope } = useView();
  const filter = { ...scope.filter, model: [model ?? MISSING] };
  return (condition) =>
    href("/compare", { filter, ...toCohorts({ baseline: cohortOf(CONTROL), candidate: cohortOf(condition) }) });
}
