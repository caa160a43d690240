import type { ReactNode } from "react";
import { Link } from "react-router";
import { hostOf } from "../../../lab/model/endpoint.ts";
import { count, counted } from "../../../stats/wording.ts";
import type { Run } from "../../../store/lab/lab-store.ts";
import { SyntheticBadge } from "../../ui/states.tsx";
import { describeSetup, KINDS } from "../kinds.tsx";
import { CommandText } from "../setup/Command.tsx";
import type { Entry } from "./entries.ts";
import { Resume } from "./Resume.tsx";
import { RunButtons, RunProgress, ScriptedBadge } from "./RunProgress.tsx";
import { runPath, setupPath, useStatus } from "./state.ts";

const MAX_CAUSES = 8;

export function RunCard({ entry: { dataset, kind, name, finished, synthetic, run } }: { entry: Entry }): ReactNode {
  return (
    <section className="card run" aria-label="Run">
      <header className="card-head">
        <div className="row">
          <h2>{name}</h2>
          {run ? <ScriptedBadge run={run} /> : synthetic > 0 && <SyntheticBadge />}
        </div>
        {finished > 0 && (
          <p className="row links">
            <span className="muted">Open in</span>
            {KINDS[kind].screens.map((screen) => (
              <Link key={screen} to={runPath(dataset, `/${screen.toLowerCase()}`)}>
                {screen}
              </Link>
            ))}
          </p>
        )}
      </header>
      {run ? <Standing run={run} /> : <p className="muted">{counted(finished, "conversation")}, from a file.</p>}
    </section>
  );
}

function Standing({ run }: { run: Run }): ReactNode {
  const status = useStatus(run);
  const { failures, stoppedBy, command } = run;
  const { baseUrl } = run.experiment;
  return (
    <>
      <p className="muted">
        {[...describeSetup(run), ...(baseUrl === null ? [] : [`at ${hostOf(baseUrl)}`])].join(" · ")}
      </p>
      <div className="notice-line">
        <RunProgress run={run} />
        <RunButtons run={run} />
      </div>
      {(status === "stopped" || status === "cancelled") && stoppedBy && (
        <p className="fault" role="alert">
          {stoppedBy} {run.finished === 0 && <Link to={setupPath(run.kind)}>Change the set-up</Link>}
        </p>
      )}
      {failures.length > 0 && (
        <div className="fault">
          <strong>These failed. They have no score, and resuming tries them again.</strong>
          <ul aria-label="Errors by cause">
            {failures.slice(0, MAX_CAUSES).map(({ cause, count: times, examples }) => (
              <li key={cause}>
                {count(times)} × {cause}{" "}
                <span className="muted">
                  {examples.join(", ")}
                  {times > examples.length && ", …"}
                </span>
              </li>
            ))}
            {failures.length > MAX_CAUSES && <li>And {counted(failures.length - MAX_CAUSES, "other cause")}.</li>}
          </ul>
        </div>
      )}
      {["interrupted", "paused", "stopped", "cancelled"].includes(status) && <Resume key={run.dataset} run={run} />}
      {command.length > 0 && (
        <details>
          <summary>The same run, as a command</summary>
          <CommandText command={command} />
        </details>
      )}
    </>
  );
}
