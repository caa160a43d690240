import type { ReactNode } from "react";
import { describeClause } from "../../query/filter.ts";
import { usePartial } from "../importing/partial.ts";
import { useCatalogue } from "../state/queries.ts";
import { useView } from "../state/view.ts";
import { ShareButton } from "./ShareButton.tsx";

export function ShareView(): ReactNode {
  const { scope } = useView();
  const { dataset, ...others } = scope.filter;
  const names = useCatalogue()
    .data?.datasets.filter(({ id, conversations }) => conversations > 0 && (dataset?.includes(id) ?? true))
    .map(({ name }) => name);
  const clauses = [
    ...Object.entries(others).map(([name, values]) => describeClause(name, values)),
    ...(scope.search ? [`Search: ${scope.search}`] : []),
  ];
  const about = {
    title: names?.join(", ").slice(0, 200) ?? "",
    scope: clauses.join(" · ").slice(0, 200) || "All conversations",
  };
  return usePartial() ? null : <ShareButton label="Report and share" subject={{ scope, about }} />;
}
