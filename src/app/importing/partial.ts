import { type Dataset, importingIn } from "../../store/model.ts";
import { useCatalogue } from "../state/queries.ts";
import { useView } from "../state/view.ts";

/** The dataset in view of which only a part has been imported. Its figures must not leave the page. */
export function usePartial(): Dataset | undefined {
  return importingIn(useCatalogue().data?.datasets ?? [], useView().scope);
}
