import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useNavigate } from "react-router";
import { MOST_FAILURES } from "../../../lab/retest/choose.ts";
import { runnable } from "../../../lab/retest/test.ts";
import { describeInferred, describeSet } from "../../../lab/retest/wording.ts";
import { countBy } from "../../../query/grouping.ts";
import { count, counted } from "../../../stats/wording.ts";
import { ask } from "../../../store/client.ts";
import type { MadeTests } from "../../../store/lab/tests.ts";
import type { Listing } from "../../../store/workspace.ts";
import { describeFailure } from "../../state/notices.ts";
import { Dialog } from "../../ui/Dialog.tsx";
import { Field } from "../Field.tsx";
import { addSet, testsPath } from "./sets.ts";

export function MakeDialog({
  listing,
  name,
  onClose,
}: {
  listing: Listing;
  name?: string;
  onClose(): void;
}): ReactNode {
  const navigate = useNavigate();
  const { data, error } = useQuery({
    queryKey: ["made tests", listing],
    queryFn: () => ask((workspace) => workspace.makeTests(listing)),
    gcTime: 0,
  });
  const [typed, setTyped] = useState<string | null>(null);
  const usual = name ?? (data?.set.name || listing.search || "Failures");
  const save = async (): Promise<void> => {
    const id = data && (await addSet({ ...data.set, name: typed?.trim() || usual }));
    if (id) navigate(testsPath(id));
  };
  return (
    <Dialog
      title="Make tests"
      onClose={onClose}
      onSubmit={save}
      submit="Save the tests"
      cannotSubmit={!data?.set.tests.length}
    >
      <p className="muted">
        A test is a conversation up to its bad step, with what the next move must or must not be. A guard is the same
        from a run that passed, so that a fix cannot win by doing nothing. No model is called.
      </p>
      <div className="dialog-summary" role="status">
        {data ? <Contents {...data} /> : error ? describeFailure(error) : "Reading the runs…"}
      </div>
      <Field label="Name of the set" value={typed ?? usual} onChange={setTyped} />
    </Dialog>
  );
}

function Contents({ set, leftOut }: MadeTests): ReactNode {
  if (set.tests.length === 0)
    return "None of these conversations failed or has a finding, so there is nothing to test.";
  const unchecked = countBy(
    set.tests.filter(({ rules }) => rules.length === 0),
    ({ reason }) => reason,
  );
  const notes = [
    ...[...unchecked].map(([reason, runs]) => `${counted(runs, "run")}: ${reason}`),
    leftOut > 0 &&
      `A set takes ${count(MOST_FAILURES)} failures, spread over their tasks. ${count(leftOut)} more are left out.`,
    describeInferred(runnable(set)),
  ].filter((note) => typeof note === "string");
  return (
    <>
      <strong>{describeSet(set)}</strong>
      <ul>
        {notes.map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
    </>
  );
}
