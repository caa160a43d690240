import { useNavigate } from "react-router";
import type { Check } from "../../transcript/check.ts";
import { useView, type ViewChange } from "../state/view.ts";
import type { Mark } from "./marks.ts";

export const [CHECKS, NEW_CHECK, SIMILAR] = ["/checks", "/checks/new", "/checks/similar"];

export const checkPath = (id: string): string => `${CHECKS}/edit/${id}`;

/** What a new check starts from. `marks` become its rulings when it is saved. */
export type Start = Partial<Check> & { marks?: Mark[] };

/** Gives a function that opens the editor on a new check. */
export function useStartCheck(): (start: Start, view?: ViewChange) => void {
  const { href } = useView();
  const navigate = useNavigate();
  return (state, view) => void navigate(href(NEW_CHECK, { pick: {}, ...view }), { state });
}

const ALL: string[] = [];

/** Checks are counted in the datasets in view. The rest of the filter would only hide what they find. */
export function useDatasets(): string[] {
  return useView().scope.filter.dataset ?? ALL;
}

/** Gives the address of a screen, filtered to what a check found. */
export function useCheckHref(id: string): (path: string) => string {
  const [{ href }, dataset] = [useView(), useDatasets()];
  return (path) => href(path, { filter: { dataset, mode: [id] }, phrases: [], pick: {} });
}
