import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { shownValue } from "../../query/fields.ts";
import { describeClause } from "../../query/filter.ts";
import { count } from "../../stats/wording.ts";
import type { Catalogue } from "../../store/catalogue.ts";
import { ask } from "../../store/client.ts";
import { KindIcon } from "../../views/kinds.tsx";
import { useTotals, useWorkspace } from "../state/queries.ts";
import { useView } from "../state/view.ts";

export function choiceName(field: string, value: string, { datasets }: Catalogue): string {
  if (field === "dataset") return datasets.find(({ id }) => id === value)?.name ?? "Deleted dataset";
  return field === "mode" || field === "mark" ? describeClause(field, [value]) : shownValue(value);
}

const MANY = 12;
const MAX_SHOWN = 200;

/** The values show at once. With a text search their counts follow, since other values' conversations must be searched too. */
function useChoices(field: string): { value: string; conversations: number | undefined }[] {
  const { scope } = useView();
  const totals = useTotals();
  const fieldsOnly = { ...scope, search: "" };
  const isSearched = scope.search !== "" && totals.data?.unsearched === 0 && !totals.isPlaceholderData;
  const all =
    useWorkspace(["choices", fieldsOnly, field], (workspace) => workspace.choices(fieldsOnly, field)).data ?? [];
  const { data: withText } = useQuery({
    queryKey: ["choices", scope, field],
    queryFn: () => ask((workspace) => workspace.choices(scope, field)),
    enabled: isSearched,
  });
  if (scope.search === "") return all;
  const counts = withText && new Map(withText.map(({ value, conversations }) => [value, conversations]));
  return all.map(({ value }) => ({ value, conversations: counts && (counts.get(value) ?? 0) }));
}

/** A checkbox for each value of a field. */
export function Choices({ field, catalogue }: { field: string; catalogue: Catalogue }): ReactNode {
  const { scope, update } = useView();
  const [find, setFind] = useState("");
  const all = useChoices(field);
  const chosen = scope.filter[field] ?? [];
  const named = all.map((choice) => ({ ...choice, name: choiceName(field, choice.value, catalogue) }));
  const matching = named.filter(({ name }) => name.toLowerCase().includes(find.toLowerCase()));
  const toggle = (value: string): void => {
    const values = chosen.includes(value) ? chosen.filter((one) => one !== value) : [...chosen, value];
    const excluded = scope.filter[`-${field}`]?.filter((one) => one !== value) ?? [];
    update({ filter: { ...scope.filter, [field]: values, [`-${field}`]: excluded } });
  };
  return (
    <>
      {all.length > MANY && (
        <input
          type="search"
          aria-label="Find a value"
          placeholder="Find…"
          value={find}
          onChange={(event) => setFind(event.target.value)}
        />
      )}
      <div className="choices">
        {matching.slice(0, MAX_SHOWN).map(({ value, name, conversations }) => {
          return (
            <label key={value}>
              <input type="checkbox" checked={chosen.includes(value)} onChange={() => toggle(value)} />
              {field === "mode" && <KindIcon kind={value} />}
              <span className="clip" title={name}>
                {name}
              </span>
              <span className="muted">{conversations === undefined ? "…" : count(conversations)}</span>
            </label>
          );
        })}
      </div>
      {matching.length > MAX_SHOWN && (
        <p className="muted">Type to find the other {count(matching.length - MAX_SHOWN)}.</p>
      )}
    </>
  );
}
