import type { ReactNode } from "react";
import { describeClause, type Filter } from "../../query/filter.ts";
import { useFigure } from "../state/queries.ts";
import { Chip } from "../ui/controls.tsx";

interface Props {
  pick: Filter;
  onRemove(): void;
}

const BY_CAUSE = /^-?(?:cause|departure)$/;

/** Clauses of the filter, or the selection that narrows the list, in words. */
export function PickChip(props: Props): ReactNode {
  return Object.keys(props.pick).some((name) => BY_CAUSE.test(name)) ? (
    <TitledChip {...props} />
  ) : (
    <Described {...props} />
  );
}

/** A filter holds the id of a group of causes, and only the figure has its title. */
function TitledChip(props: Props): ReactNode {
  const groups = useFigure("causes").data?.groups ?? [];
  return <Described {...props} titles={new Map(groups.map(({ id, title }) => [id, title]))} />;
}

function Described({ pick, onRemove, titles }: Props & { titles?: Map<string, string> }): ReactNode {
  const clauses = Object.entries(pick).map(([name, values]) =>
    describeClause(
      name,
      values.map((value) => (BY_CAUSE.test(name) && titles?.get(value)) || value),
    ),
  );
  return clauses.length > 0 && <Chip onRemove={onRemove}>{clauses.join(" · ")}</Chip>;
}
