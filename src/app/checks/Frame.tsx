import "./checks.css";
import { ArrowLeft } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { useCatalogue } from "../state/queries.ts";
import { useView } from "../state/view.ts";
import { Select } from "../ui/controls.tsx";
import { Screen } from "../ui/Screen.tsx";
import { CHECKS, useDatasets } from "./paths.ts";

/** The heading of a screen of checks, with the choice of the dataset to count in. */
export function Frame({
  title,
  isList,
  actions,
  children,
}: {
  title: string;
  isList?: boolean;
  actions?: ReactNode;
  children: ReactNode;
}): ReactNode {
  const { scope, href, update } = useView();
  const datasets = useCatalogue().data?.datasets ?? [];
  const chosen = useDatasets();
  const several = chosen.length > 1 ? [[chosen.join(), `${chosen.length} datasets`] as const] : [];
  return (
    <Screen className="checks">
      <header className="card-head">
        <div className="row">
          {!isList && (
            <Link className="button" to={href(CHECKS)}>
              <ArrowLeft size={15} /> Checks
            </Link>
          )}
          <h1 className="clip">{title}</h1>
        </div>
        <div className="row wrapping">
          {datasets.length > 1 && (
            <Select
              label="Count in"
              value={chosen.join()}
              options={[["", "All datasets"], ...several, ...datasets.map(({ id, name }) => [id, name] as const)]}
              onChange={(ids) => update({ filter: { ...scope.filter, dataset: ids ? ids.split(",") : [] } }, true)}
            />
          )}
          {actions}
        </div>
      </header>
      {children}
    </Screen>
  );
}
