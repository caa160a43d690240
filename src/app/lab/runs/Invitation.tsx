import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Kind } from "../../../store/lab/stored.ts";
import { FilePicker } from "../../shell/FilePicker.tsx";
import { KINDS } from "../kinds.tsx";
import { useStart } from "../setup/useStart.ts";
import { setupPath } from "./state.ts";

export function Invitation({ kind }: { kind: Kind }): ReactNode {
  const { question, method, terms, scripted, trial, start: FirstStep } = KINDS[kind];
  const { starting, start } = useStart();
  return (
    <section className="card invitation" aria-label="Start">
      <h2>{question}</h2>
      <p className="muted">{method}</p>
      <dl>
        {terms.map(([term, meaning]) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
      <div className="row wrapping">
        {FirstStep && <FirstStep />}
        {trial && (
          <>
            <button type="button" className="button primary" disabled={starting} onClick={() => start(trial())}>
              <Play size={14} /> Run it on {scripted}
            </button>
            <Link className="button" to={setupPath(kind)}>
              Set up your own
            </Link>
          </>
        )}
        <FilePicker>Open a command's results…</FilePicker>
        {trial && (
          <span className="muted">
            A script needs no key and sends nothing anywhere. It says nothing about real models.
          </span>
        )}
      </div>
    </section>
  );
}
