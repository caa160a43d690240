import "./retest.css";
import type { ReactNode } from "react";
import { Link, useNavigate } from "react-router";
import { readTests } from "../../../lab/retest/test.ts";
import type { KeptTests } from "../../../store/lab/stored.ts";
import type { ImportFile } from "../../../store/model.ts";
import { chosenFiles } from "../../shell/files.ts";
import { describeFailure, showNotice } from "../../state/notices.ts";
import { useView } from "../../state/view.ts";
import { Select } from "../../ui/controls.tsx";
import { Empty, Failed, Loading } from "../../ui/states.tsx";
import { addSet, testsPath, useSets } from "./sets.ts";

export function useOpenTests(): (files: ImportFile[]) => Promise<void> {
  const navigate = useNavigate();
  return async (files) => {
    try {
      for (const { name, blob } of files) {
        const id = await addSet(readTests(name, await blob.text()));
        if (id) navigate(testsPath(id));
      }
    } catch (error) {
      showNotice({ kind: "error", text: describeFailure(error) });
    }
  };
}

export function OpenTests(): ReactNode {
  const open = useOpenTests();
  const take = (input: HTMLInputElement): void => {
    open(chosenFiles(input.files ?? []));
    input.value = "";
  };
  return (
    <label className="button">
      Open a file of tests…
      <input type="file" className="visually-hidden" onChange={(event) => take(event.currentTarget)} />
    </label>
  );
}

/** The first step for someone who has no run yet. */
export function FirstStep(): ReactNode {
  const { names, isLoading } = useSets();
  const [latest] = names;
  if (isLoading) return null;
  return (
    <>
      <Link className="button primary" to={latest ? testsPath(latest.id, "setup") : "/causes"}>
        {latest ? "Retest a set" : "Make tests from a cause"}
      </Link>
      {latest && (
        <Link className="button" to={testsPath(latest.id)}>
          Read the tests
        </Link>
      )}
      <OpenTests />
    </>
  );
}

export function WithSet({ children }: { children(set: KeptTests): ReactNode }): ReactNode {
  const { set, isLoading, error } = useSets();
  if (error) return <Failed error={error} />;
  if (set) return children(set);
  if (isLoading) return <Loading />;
  return (
    <Empty title="There are no tests yet">
      <p>Choose “Make tests…” on a cause, on a check, or above the list of conversations.</p>
      <div className="row">
        <FirstStep />
      </div>
    </Empty>
  );
}

export function SetPicker({ set }: { set: KeptTests }): ReactNode {
  const { update } = useView();
  const { names } = useSets();
  const options = names.map(({ id, name }) => [id, name] as const);
  return (
    <Select
      label="Set"
      value={set.id}
      options={options}
      onChange={(id) => update({ options: { set: id, test: null } })}
    />
  );
}
