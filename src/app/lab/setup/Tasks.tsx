import { rollups } from "d3-array";
import type { ReactNode } from "react";
import { type StoreApi, useStore } from "zustand";
import { count } from "../../../stats/wording.ts";
import { Checkbox } from "../../ui/controls.tsx";
import { Field } from "../Field.tsx";
import { type Narrowing, toggled } from "./form.ts";

interface Props<Form, Task> {
  of: StoreApi<Form>;
  items: { task: Task }[];
  labelOf?(task: Task): string;
}

/** Narrows instructions or scenarios to some of their tasks, and to the first few. */
export function Tasks<Form extends Narrowing, Task extends string>({
  of,
  items,
  labelOf = String,
}: Props<Form, Task>): ReactNode {
  const { tasksLeftOut, limit } = useStore(of);
  const edit = (change: Partial<Narrowing>): void => of.setState((form) => ({ ...form, ...change }));
  const sizes = rollups(
    items,
    ({ length }) => length,
    ({ task }) => task,
  );
  if (sizes.length === 0) return null;
  return (
    <div className="row wrapping tasks">
      {sizes.map(([task, size]) => (
        <Checkbox
          key={task}
          checked={!tasksLeftOut.includes(task)}
          onChange={() => edit({ tasksLeftOut: toggled(tasksLeftOut, task) })}
        >
          {labelOf(task)} <span className="muted">{count(size)}</span>
        </Checkbox>
      ))}
      <Field
        className="short"
        label="Only the first"
        type="number"
        min={1}
        placeholder="all"
        value={limit}
        onChange={(typed) => edit({ limit: typed })}
      />
    </div>
  );
}
