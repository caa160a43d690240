import { type ReactNode, useState } from "react";
import { labelOf } from "../../query/grammar/vocabulary.ts";
import { count } from "../../stats/wording.ts";
import type { Catalogue } from "../../store/catalogue.ts";
import { PickChip } from "../causes/PickChip.tsx";
import { SaveAsCheck } from "../checks/entries.tsx";
import { SearchBox } from "../search/SearchBox.tsx";
import { TermChips } from "../search/TermChips.tsx";
import { useGroupable, useTotals } from "../state/queries.ts";
import { useView } from "../state/view.ts";
import { Popover } from "../ui/Popover.tsx";
import { Choices, choiceName } from "./Choices.tsx";

export function FilterBar({ catalogue }: { catalogue: Catalogue }): ReactNode {
  const { scope, update } = useView();
  const { filter } = scope;
  const totals = useTotals();
  const facets = [
    ...(catalogue.datasets.length > 1 || filter.dataset ? ["dataset"] : []),
    "model",
    "task",
    "topic",
    "condition",
    "outcome",
    "mode",
  ];
  const { dataset = [], ...others } = filter;
  // The datasets say what is being looked at, and the rest narrows it. Clear takes away the rest.
  const clearable = Object.keys(others).length > 0 || scope.search !== "";
  return (
    <search className="filter-bar">
      <SearchBox catalogue={catalogue} />
      {facets.map((name) => {
        const values = filter[name] ?? [];
        const title = labelOf(name);
        const chosen =
          values.length > 1
            ? `${values.length} selected`
            : values.map((value) => choiceName(name, value, catalogue))[0];
        return (
          <Popover key={name} label={chosen ? `${title}: ${chosen}` : title} active={values.length > 0}>
            <Choices field={name} catalogue={catalogue} />
          </Popover>
        );
      })}
      <Popover label="Other" name="Other filters">
        <OtherFields catalogue={catalogue} />
      </Popover>
      {Object.entries(filter)
        .filter(([name]) => !facets.includes(name))
        .map(([name, values]) => (
          <PickChip
            key={name}
            pick={{ [name]: name === "-dataset" ? values.map((id) => choiceName("dataset", id, catalogue)) : values }}
            onRemove={() => update({ filter: { ...filter, [name]: [] } })}
          />
        ))}
      <TermChips />
      {clearable && (
        <button type="button" className="link" onClick={() => update({ filter: { dataset }, phrases: [] })}>
          Clear
        </button>
      )}
      {clearable && <SaveAsCheck />}
      {(clearable || dataset.length > 0) && (
        <span className="muted filter-count" role="status">
          {totals.data && !totals.isPlaceholderData
            ? `${count(totals.data.conversations)} of ${count(catalogue.conversations)}${totals.data.unsearched > 0 ? " so far" : ""}`
            : "Searching…"}
        </span>
      )}
    </search>
  );
}

function OtherFields({ catalogue }: { catalogue: Catalogue }): ReactNode {
  const groupable = useGroupable();
  const [field, setField] = useState("turns");
  return (
    <>
      <select aria-label="Field to filter by" value={field} onChange={(event) => setField(event.target.value)}>
        {[
          "turns",
          "cause",
          "mark",
          "tool",
          "toolError",
          "answeredBy",
          "fingerprint",
          "review",
          "verdict",
          "tag",
          "judge",
          "family",
          "file",
          "taskId",
          ...groupable,
        ].map((name) => (
          <option key={name} value={name}>
            {labelOf(name)}
          </option>
        ))}
      </select>
      <Choices key={field} field={field} catalogue={catalogue} />
    </>
  );
}
