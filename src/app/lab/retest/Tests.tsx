import { Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { describeUnportable, portable, type Runner } from "../../../lab/retest/export/files.ts";
import { runnable, type Test } from "../../../lab/retest/test.ts";
import { describeInferred, describeSet } from "../../../lab/retest/wording.ts";
import { count, counted } from "../../../stats/wording.ts";
import { askLab } from "../../../store/client.ts";
import type { KeptTests } from "../../../store/lab/stored.ts";
import { saveBlob } from "../../share/files.ts";
import { useView } from "../../state/view.ts";
import { Segmented, TextField } from "../../ui/controls.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Popover } from "../../ui/Popover.tsx";
import { Empty } from "../../ui/states.tsx";
import { DroppedFiles } from "../setup/DroppedFiles.tsx";
import { OpenTests, SetPicker, useOpenTests, WithSet } from "./Sets.tsx";
import { changeSets, testsPath, useSets } from "./sets.ts";
import { TestView } from "./TestView.tsx";

const PARTS = { tests: "Tests", held: "Held back", guards: "Guards", unchecked: "Nothing to check" };
type Part = keyof typeof PARTS;

const partOf = ({ rules, guard, heldBack }: Test): Part =>
  rules.length === 0 ? "unchecked" : guard ? "guards" : heldBack ? "held" : "tests";

const EXPORTS: [runner: Runner | null, label: string, file: string][] = [
  [null, "For turnscope retest (JSON)", "tests.json"],
  ["inspect", "For Inspect (zip)", "inspect.zip"],
  ["promptfoo", "For promptfoo (zip)", "promptfoo.zip"],
];

export function Tests(): ReactNode {
  return (
    <>
      <DroppedFiles as="tests" take={useOpenTests()} />
      <WithSet>
        {(set) => (
          <>
            <Head set={set} />
            <Parts key={set.id} set={set} />
          </>
        )}
      </WithSet>
    </>
  );
}

function Head({ set }: { set: KeptTests }): ReactNode {
  const { id, name, tests } = set;
  const [isDeleting, setDeleting] = useState(false);
  const hasOthers = useSets().names.length > 1;
  return (
    <section className="card test-set" aria-label="Set of tests">
      <div className="row wrapping">
        <TextField
          label="Name of the set"
          value={name}
          onCommit={(typed) => typed && changeSets((store) => store.renameTests(id, typed))}
        />
        {hasOthers && <SetPicker set={set} />}
        <OpenTests />
        <Popover label="Export" alignRight>
          {EXPORTS.map(([runner, label, file]) => (
            <button
              key={file}
              type="button"
              className="button quiet"
              disabled={runner !== null && portable(set).length === 0}
              onClick={() => saveBlob(file, () => askLab((store) => store.testsFile(id, runner)))}
            >
              {label}
            </button>
          ))}
          <p className="muted small">
            The files hold the transcripts, with keys and passwords masked. {describeUnportable(set)}
          </p>
        </Popover>
        <button type="button" className="button" onClick={() => setDeleting(true)}>
          Delete…
        </button>
        <Link className="button primary" to={testsPath(id, "setup")}>
          <Play size={14} /> Retest…
        </Link>
      </div>
      <p className="muted">
        {describeSet(set)} {describeInferred(runnable(set))}
      </p>
      {isDeleting && (
        <Dialog
          title={`Delete “${name}”?`}
          onClose={() => setDeleting(false)}
          onSubmit={() => changeSets((store) => store.forgetTests(id))}
          submit="Delete the set"
        >
          <p>
            This deletes {counted(tests.length, "test")}, with your edits. The conversations and the results of retests
            stay.
          </p>
        </Dialog>
      )}
    </section>
  );
}

function Parts({ set }: { set: KeptTests }): ReactNode {
  const { option, update, href } = useView();
  const [showsHeld, setShowsHeld] = useState(false);
  const parts = (Object.keys(PARTS) as Part[]).flatMap((part) => {
    const tests = set.tests.filter((test) => partOf(test) === part);
    return tests.length > 0 ? { part, tests } : [];
  });
  const chosen = parts.find(({ tests }) => tests.some(({ id }) => id === option("test"))) ?? parts[0];
  const test = chosen?.tests.find(({ id }) => id === option("test")) ?? chosen?.tests[0];
  if (!chosen || !test) return <Empty title="This set is empty" />;
  const show = (one: Test | undefined): void => update({ options: { test: one?.id ?? null } }, true);
  const isHidden = chosen.part === "held" && !showsHeld;
  const at = chosen.tests.indexOf(test);
  return (
    <>
      <div className="row test-parts">
        <Segmented
          label="Parts of the set"
          value={chosen.part}
          options={parts.map(({ part, tests }) => [part, `${PARTS[part]} (${count(tests.length)})`] as const)}
          onChange={(to) => show(parts.find(({ part }) => part === to)?.tests[0])}
        />
      </div>
      {isHidden ? (
        <Empty title="These are kept from you while you edit the prompt">
          <p>They run with the rest. If a fix mends them too, it is more than a fit to the tests that you read.</p>
          <button type="button" className="button" onClick={() => setShowsHeld(true)}>
            Show them anyway
          </button>
        </Empty>
      ) : (
        <div className="test-columns">
          <nav className="card test-list" aria-label={PARTS[chosen.part]}>
            {chosen.tests.map((one) => (
              <Link key={one.id} replace to={href("/lab", { options: { test: one.id } })} aria-current={one === test}>
                <span className="clip">{one.title || one.id}</span>
                <span className="muted small clip">
                  {one.messages.findLast(({ role }) => role === "user")?.text.slice(0, 80)}
                </span>
              </Link>
            ))}
          </nav>
          <TestView
            key={test.id}
            set={set.id}
            test={test}
            onRemoved={() => show(chosen.tests[at + 1] ?? chosen.tests[at - 1])}
          />
        </div>
      )}
    </>
  );
}
