import { type ReactNode, useId } from "react";
import type { Filter } from "../../../query/filter.ts";
import { printQuery } from "../../../query/grammar/print.ts";
import { readTime } from "../../../query/start-times.ts";
import { count } from "../../../stats/wording.ts";
import type { Chosen } from "../../../store/compare/choose.ts";
import { during, valueIn, windowIn } from "../../../store/compare/cohort.ts";
import { Problems } from "../../search/Problems.tsx";
import { choiceName } from "../../shell/Choices.tsx";
import { useCatalogue } from "../../state/queries.ts";
import { Select, TextField } from "../../ui/controls.tsx";
import { SIDE_NAMES, type Side } from "../address.ts";

interface Props {
  side: Side;
  chosen: Chosen;
  /** With the cohort as a query. */
  onChange(text: string): void;
}

function usePrinter(): (filter: Filter) => string {
  const datasets = useCatalogue().data?.datasets ?? [];
  return (filter) => printQuery({ filter, phrases: [] }, datasets);
}

export function ValueField({ side, chosen, onChange }: Props): ReactNode {
  const print = usePrinter();
  const catalogue = useCatalogue().data;
  const { by, values } = chosen;
  const own = valueIn(chosen[side].query)?.value ?? "";
  const listed = values.some(({ value }) => value === own) ? values : [{ value: own, conversations: 0 }, ...values];
  if (!catalogue) return null;
  return (
    <Select
      hideLabel
      label={SIDE_NAMES[side]}
      value={own}
      options={listed.map(({ value, conversations }) => [
        value,
        `${choiceName(by, value, catalogue)} (${count(conversations)})`,
      ])}
      onChange={(value) => onChange(print({ [by]: [value] }))}
    />
  );
}

export function QueryField({ side, chosen, onChange }: Props): ReactNode {
  const { text, query } = chosen[side];
  return (
    <>
      <TextField
        label={`${SIDE_NAMES[side]} filter`}
        value={text}
        placeholder="As in the search box: model:… turns>3, then Enter"
        onCommit={onChange}
      />
      <Problems id={useId()} text={text} read={query} onFix={onChange} />
    </>
  );
}

const ENDS = [
  ["from", "From"],
  ["to", "Before"],
] as const;

export function WindowFields({ side, chosen, onChange }: Props): ReactNode {
  const print = usePrinter();
  const window = windowIn(chosen[side].query) ?? {};
  return (
    <div className="window">
      {ENDS.map(([end, label]) => {
        const time = window[end];
        const written = time ? new Date(time).toISOString().replace(/(:00)?\.000Z$|Z$/, "") : "";
        // A date is whole at each digit of its year, so it counts only once the field is left.
        const commit = ({ value }: HTMLInputElement): void => {
          if (value !== written) onChange(print(during({ ...window, [end]: readTime(value) || undefined })));
        };
        return (
          <label key={end} className="muted small">
            {label}
            <input
              key={written}
              type="datetime-local"
              defaultValue={written}
              onBlur={({ currentTarget }) => commit(currentTarget)}
              onKeyDown={({ key, currentTarget }) => key === "Enter" && commit(currentTarget)}
            />
          </label>
        );
      })}
    </div>
  );
}
