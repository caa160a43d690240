import type { ReactNode } from "react";
import { type StoreApi, useStore } from "zustand";
import type { ImportFile } from "../../../store/model.ts";
import { chosenFiles } from "../../shell/files.ts";
import { Checkbox, Chip } from "../../ui/controls.tsx";
import { Field, type FieldProps } from "../Field.tsx";
import { toggled } from "./form.ts";

/** One field of a form. */
export interface Bound<Form, Name> {
  of: StoreApi<Form>;
  name: Name;
}

export function useField<Form, Name extends keyof Form>({
  of,
  name,
}: Bound<Form, Name>): [Form[Name], (value: unknown) => void] {
  return [useStore(of, (form) => form[name]), (value) => of.setState((form) => ({ ...form, [name]: value }))];
}

export function SetupField<Name extends string, Form extends Record<Name, string>>({
  of,
  name,
  ...field
}: Omit<FieldProps, "name"> & Bound<Form, Name>): ReactNode {
  const [value, set] = useField({ of, name });
  return <Field {...field} value={value} onChange={set} />;
}

export function Choice<Name extends string, Form extends Record<Name, string[]>>({
  value,
  label = value,
  about,
  ...bound
}: Bound<Form, Name> & { value: string; label?: string; about: string }): ReactNode {
  const [chosen, set] = useField(bound);
  return (
    <Checkbox checked={chosen.includes(value)} onChange={() => set(toggled(chosen, value))}>
      <span>{label}</span> <span className="muted">{about}</span>
    </Checkbox>
  );
}

export function Files<Name extends string, Form extends Record<Name, ImportFile[]>>({
  label,
  ...bound
}: Bound<Form, Name> & { label: string }): ReactNode {
  const [files, set] = useField(bound);
  const add = (input: HTMLInputElement): void => {
    set(withAdded(files, chosenFiles(input.files ?? [])));
    input.value = "";
  };
  return (
    <>
      <label className="button">
        {label}
        <input type="file" multiple className="visually-hidden" onChange={(event) => add(event.currentTarget)} />
      </label>
      {files.map((file) => (
        <Chip key={file.name} onRemove={() => set(files.filter((other) => other !== file))}>
          {file.name}
        </Chip>
      ))}
    </>
  );
}

/** A file takes the place of one of its name. */
export function withAdded(files: ImportFile[], added: ImportFile[]): ImportFile[] {
  return [...files.filter(({ name }) => !added.some((other) => other.name === name)), ...added];
}
