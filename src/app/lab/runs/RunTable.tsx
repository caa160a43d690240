import type { ReactNode } from "react";
import { Link } from "react-router";
import { counted } from "../../../stats/wording.ts";
import type { Run } from "../../../store/lab/lab-store.ts";
import { SyntheticBadge } from "../../ui/states.tsx";
import { KINDS } from "../kinds.tsx";
import type { Entry } from "./entries.ts";
import { ScriptedBadge } from "./RunProgress.tsx";
import { describeProgress, runPath, STATUSES, useStatus } from "./state.ts";

export function RunTable({ entries }: { entries: Entry[] }): ReactNode {
  return (
    <section className="card" aria-label="All runs">
      <h2>All runs</h2>
      <p className="muted about">
        Each is a dataset, which you can rename or delete under <Link to="/">Data</Link>.
      </p>
      <table className="table">
        <thead>
          <tr>
            {["Run", "Experiment", "Started", "State", "Progress"].map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {entries.map(({ dataset, kind, name, startedAt, finished, synthetic, run }) => (
            <tr key={`${dataset} ${kind}`}>
              <td className="wrap">
                <Link to={run ? runPath(dataset) : `${runPath(dataset)}&tab=${kind}`}>{name}</Link>{" "}
                {run ? <ScriptedBadge run={run} /> : synthetic > 0 && <SyntheticBadge />}
              </td>
              <td>{KINDS[kind].label}</td>
              <td>{new Date(startedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}</td>
              {run ? (
                <Standing run={run} />
              ) : (
                <>
                  <td>From a file</td>
                  <td>{counted(finished, "conversation")}</td>
                </>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Standing({ run }: { run: Run }): ReactNode {
  const status = useStatus(run);
  return (
    <>
      <td>{STATUSES[status]}</td>
      <td>{describeProgress(run, status)}</td>
    </>
  );
}
