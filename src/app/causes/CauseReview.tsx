import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { causeIn, OWN_WORDS } from "../../query/named-causes.ts";
import type { Row } from "../../query/rows.ts";
import { askFigure } from "../../store/client.ts";
import type { Fault } from "../../transcript/cause.ts";
import { cleared, type Remark, standing } from "../../transcript/label.ts";
import { Field } from "../lab/Field.tsx";
import { asReviewer, say, useReviewer } from "../state/reviewing.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { useCommands } from "../ui/keys.ts";

function remarkOf({ kind, tool, detail, turn, step, reason }: Omit<Fault, "basis">): Remark {
  return { kind: "cause", mode: kind, tool, detail, turn, step, text: reason };
}

/** Confirms or changes a run's cause, and says who named which. */
export function CauseReview({ row, turn }: { row: Row; turn: number }): ReactNode {
  const { key, cause, labels } = row;
  const me = useReviewer(({ name }) => name);
  const [isChanging, setChanging] = useState(false);
  const votes = standing(labels, "cause").map((label) => ({ reviewer: label.reviewer, ...causeIn(label, null) }));
  const isConfirmed = votes.some(({ reviewer, group }) => reviewer === me && group === cause?.group);
  const confirm = cause ? () => say(key, [isConfirmed ? cleared(remarkOf(cause)) : remarkOf(cause)]) : undefined;
  const change = (): void => asReviewer(() => setChanging(true));
  useCommands([
    { label: "Confirm the cause, or take that back", key: "y", run: confirm },
    { label: "Change or name the cause", key: "x", run: change },
  ]);
  return (
    <div className="row wrapping votes">
      {confirm && (
        <button type="button" className="button" aria-pressed={isConfirmed} onClick={confirm}>
          Confirm the cause <kbd>Y</kbd>
        </button>
      )}
      <button type="button" className="button" onClick={change}>
        {cause ? "Change…" : "Name the cause…"} <kbd>X</kbd>
      </button>
      {votes.map(({ reviewer, group, title }) => (
        <span key={reviewer} className={group === cause?.group ? "badge passed" : "badge"}>
          {reviewer || "An unnamed reviewer"}: {group === cause?.group ? "this cause" : title}
        </span>
      ))}
      {isChanging && <CauseDialog row={row} turn={turn} onClose={() => setChanging(false)} />}
    </div>
  );
}

function CauseDialog({
  row: { key, cause, dataset, steps },
  turn: current,
  onClose,
}: {
  row: Row;
  turn: number;
  onClose(): void;
}): ReactNode {
  // The groups of the whole dataset, since the filter in view may hold only this run's.
  const scope = { filter: { dataset: [dataset] }, search: "" };
  const groups =
    useQuery({ queryKey: ["figure", "causes", scope, []], queryFn: () => askFigure("causes", scope, []) }).data
      ?.groups ?? [];
  const [form, setForm] = useState({
    group: "",
    title: "",
    reason: "",
    turn: String(current),
    step: String(cause?.turn === current ? cause.step : steps[current - 1] || 1),
  });
  const field = (name: keyof typeof form) => ({
    value: form[name],
    onChange: (typed: string) => setForm({ ...form, [name]: typed }),
  });
  const save = (): void => {
    const pattern = groups.find(({ id }) => id === form.group) ?? {
      kind: OWN_WORDS,
      tool: null,
      detail: form.title.trim(),
    };
    say(key, [remarkOf({ ...pattern, turn: Number(form.turn), step: Number(form.step), reason: form.reason.trim() })]);
  };
  return (
    <Dialog title="Why did this run fail?" onClose={onClose} onSubmit={save} submit="Save">
      <label>
        Group
        <select value={form.group} onChange={({ target }) => field("group").onChange(target.value)}>
          <option value="">A new one, in your own words</option>
          {groups.map(({ id, title }) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
        </select>
      </label>
      {form.group === "" && (
        <Field
          label="Title"
          required
          pattern=".*\S.*"
          maxLength={100}
          placeholder="Refunds without asking for the reason"
          {...field("title")}
        />
      )}
      <Field label="What happened in this run (optional)" {...field("reason")} />
      <div className="dialog-fields">
        <Field label="Turn" type="number" required min={1} max={steps.length} {...field("turn")} />
        <Field label="Step" type="number" required min={1} max={steps[Number(form.turn) - 1] || 1} {...field("step")} />
      </div>
    </Dialog>
  );
}
