import { ArrowLeftRight } from "lucide-react";
import type { ReactNode } from "react";
import { labelOf } from "../../../query/grammar/vocabulary.ts";
import { counted } from "../../../stats/wording.ts";
import type { Chosen } from "../../../store/compare/choose.ts";
import { BY_QUERY, BY_TIME } from "../../../store/compare/cohort.ts";
import { PickLink } from "../../charts/MarkLink.tsx";
import { useGroupable } from "../../state/queries.ts";
import { useView } from "../../state/view.ts";
import { IconButton, Select } from "../../ui/controls.tsx";
import { useCommands } from "../../ui/keys.ts";
import { askedIn, SIDE_NAMES, type Side, toCohorts } from "../address.ts";
import { selectionOf } from "../selection.ts";
import { moment } from "../timeline/moment.ts";
import { QueryField, ValueField, WindowFields } from "./fields.tsx";

const FIELDS = ["dataset", "file", "model", "condition", "task"];
const OTHER_WAYS = new Map([
  [BY_TIME, "Time window"],
  [BY_QUERY, "Any two filters"],
]);
const SWAP = "Swap the baseline and the candidate";

export function CohortPicker({ chosen, isStale }: { chosen: Chosen; isStale: boolean }): ReactNode {
  const view = useView();
  const { by, origin, span } = chosen;
  const asked = askedIn(view);
  // A second change may come before the workspace has answered the first.
  const texts = {
    baseline: asked.baseline ?? chosen.baseline.text,
    candidate: asked.candidate ?? chosen.candidate.text,
  };
  const change = (next: Partial<typeof texts>): void => view.update(toCohorts({ by: asked.by, ...texts, ...next }));
  const swap = (): void => change({ baseline: texts.candidate, candidate: texts.baseline });
  useCommands([{ label: SWAP, run: swap }]);
  const ways = new Set([...FIELDS, ...OTHER_WAYS.keys(), ...useGroupable(), by]);
  const Fields = by === BY_QUERY ? QueryField : by === BY_TIME ? WindowFields : ValueField;
  const isEditable = origin !== "none" || by === BY_QUERY;
  const cohort = (side: Side): ReactNode => (
    <fieldset className={`cohort ${side}`} aria-label={SIDE_NAMES[side]}>
      <div className="row">
        <span className="swatch" />
        <strong>{SIDE_NAMES[side]}</strong>
        <PickLink className="small" {...selectionOf(view, chosen[side])}>
          {counted(chosen[side].conversations, "conversation")}
        </PickLink>
      </div>
      <Fields side={side} chosen={chosen} onChange={(text) => change({ [side]: text })} />
    </fieldset>
  );
  return (
    <section className="card cohorts" aria-label="Cohorts" aria-busy={isStale}>
      <div className="cohorts-by">
        <Select
          label="Compare by"
          value={(isStale && asked.by) || by}
          options={[...ways].map((way) => [way, OTHER_WAYS.get(way) ?? labelOf(way)])}
          onChange={(way) => view.update(toCohorts(way === BY_QUERY ? { by: way, ...texts } : { by: way }))}
        />
      </div>
      {isEditable && (
        <>
          {cohort("baseline")}
          <IconButton label={SWAP} icon={ArrowLeftRight} onClick={swap} />
          {cohort("candidate")}
          <p className="muted small">
            {origin === "suggested" && "This pair is a suggestion. "}
            The baseline is what you trust, and the candidate is what may have changed. The filter above narrows both.
            {span &&
              ` Times are UTC, and an empty one is no limit. The conversations run from ${span.map(moment).join(" to ")}.`}
          </p>
        </>
      )}
    </section>
  );
}
