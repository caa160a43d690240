import { Download, Plus, ScanSearch, Upload } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { writeChecks } from "../../engine/checks-file.ts";
import { describeFound, describePrecision } from "../../stats/checks.ts";
import { counted } from "../../stats/wording.ts";
import type { CheckStatus } from "../../store/checks/preview.ts";
import type { Check } from "../../transcript/check.ts";
import { KindName } from "../../views/kinds.tsx";
import { pickFile } from "../shell/FilePicker.tsx";
import { useWorkspace } from "../state/queries.ts";
import { useView } from "../state/view.ts";
import { download } from "../ui/download.ts";
import { Loaded } from "../ui/states.tsx";
import { Frame } from "./Frame.tsx";
import { importChecks } from "./import.ts";
import { checkPath, SIMILAR, useCheckHref, useDatasets, useStartCheck } from "./paths.ts";
import { templates } from "./templates.ts";

export function List(): ReactNode {
  const datasets = useDatasets();
  const { href } = useView();
  const start = useStartCheck();
  const statuses = useWorkspace(["checks", datasets], (workspace) => workspace.checking.statuses(datasets));
  const tools = useWorkspace(["usual-tools", datasets], (workspace) => workspace.checking.usualTools(datasets)).data;
  const checks = statuses.data?.map(({ check }) => check) ?? [];
  const exportFile = (): void => download("checks.json", new Blob([writeChecks(checks)], { type: "application/json" }));
  const actions = (
    <>
      <button
        type="button"
        className="button"
        onClick={() => pickFile((blob) => importChecks({ name: blob.name, blob }))}
      >
        <Upload size={14} /> Import…
      </button>
      <button
        type="button"
        className="button"
        disabled={checks.length === 0}
        title="A file to commit, for --checks"
        onClick={exportFile}
      >
        <Download size={14} /> Export
      </button>
      <Link className="button" to={href(SIMILAR)}>
        <ScanSearch size={14} /> More like these
      </Link>
      <button type="button" className="button primary" onClick={() => start({})}>
        <Plus size={14} /> New check
      </button>
    </>
  );
  return (
    <Frame title="Checks" isList actions={actions}>
      <section className="card" aria-label="Your checks">
        <p className="muted about">
          A check is a failure that you define, by a query or by a question for your model. It counts like a built-in
          one in the heatmap, Review, Compare, the report and the gate, and runs on all that you import later.
        </p>
        <Loaded query={statuses}>
          {(all) =>
            all.length > 0 && (
              <table className="table check-table">
                <thead>
                  <tr>
                    <th>Check</th>
                    <th>Looks for</th>
                    <th>Found, before rulings</th>
                    <th>Precision (95%)</th>
                  </tr>
                </thead>
                <tbody>
                  {all.map((status) => (
                    <Line key={status.check.id} {...status} />
                  ))}
                </tbody>
              </table>
            )
          }
        </Loaded>
      </section>
      <section className="card" aria-label="Templates">
        <h2>Start from a template</h2>
        <p className="muted about">Or save a search, select some text in a replay, or make a check of a cause.</p>
        <div className="check-templates">
          {tools &&
            templates(tools).map((template) => (
              <button key={template.title} type="button" onClick={() => start(template)}>
                <strong>{template.title}</strong>
                <Rule {...template} />
              </button>
            ))}
        </div>
      </section>
    </Frame>
  );
}

function Rule({ where, like, question }: Partial<Check>): ReactNode {
  return (
    <>
      {like && <span>Turns like some marked ones</span>}
      {where && <code>{where}</code>}
      {question && <q>{question}</q>}
    </>
  );
}

function Line({ check, figures, failure }: CheckStatus): ReactNode {
  const { href } = useView();
  const checkHref = useCheckHref(check.id);
  const found = figures ? describeFound(figures) : `Not run. ${failure}`;
  const ruled = figures ? figures.rulings.found + figures.rulings.wrong : 0;
  return (
    <tr>
      <td>
        <Link to={href(checkPath(check.id))}>
          <KindName kind={check.id} />
        </Link>
      </td>
      <td className="wrap">
        <Rule {...check} />
      </td>
      <td className="wrap">{figures?.flagged ? <Link to={checkHref("/conversations")}>{found}</Link> : found}</td>
      <td>
        {ruled > 0 ? (
          `${describePrecision(figures?.precision ?? null)}, ${counted(ruled, "ruling")}`
        ) : (
          <span className="muted">No ruling yet</span>
        )}
      </td>
    </tr>
  );
}
