import type { ReactNode } from "react";
import { useMatch } from "react-router";
import { counted } from "../../stats/wording.ts";
import { useImport } from "../state/importing.ts";
import { useCatalogue } from "../state/queries.ts";
import { useView } from "../state/view.ts";
import { EstimatedOverview } from "./EstimatedOverview.tsx";
import { usePartial } from "./partial.ts";

/** Puts the estimate in the Overview's place while an import runs, and tells any other screen what its figures cover. */
export function WhileImporting({ children }: { children: ReactNode }): ReactNode {
  const partial = usePartial();
  const estimate = useImport((state) => state.estimate);
  const datasets = useCatalogue().data?.datasets ?? [];
  const { filter, search } = useView().scope;
  const { dataset: chosen = [], ...others } = filter;
  // The estimate is of one whole input, so it answers for no other view.
  const inView = datasets.filter(({ id, conversations }) => (chosen.length ? chosen.includes(id) : conversations > 0));
  const isWhole = inView.length === 1 && !search && Object.values(others).every(({ length }) => length === 0);
  if (useMatch("/overview") && partial && estimate && isWhole) return <EstimatedOverview estimate={estimate} />;
  return (
    <>
      {partial && (
        <aside className="data-note" aria-label="Partial figures">
          <span className="badge">So far</span>
          <span>
            This covers only the first {counted(partial.conversations, "conversation")} of {partial.name}, which may be
            unlike the rest. Exports and reports wait for the import to end.
          </span>
        </aside>
      )}
      {children}
    </>
  );
}
