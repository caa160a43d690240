import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { counted } from "../../stats/wording.ts";
import type { Dataset } from "../../store/model.ts";
import { stands } from "../../transcript/label.ts";
import { pickFile } from "../shell/FilePicker.tsx";
import { change, useWorkspace } from "../state/queries.ts";
import { addScores, reopenMapping, useScoring } from "../state/scoring.ts";
import { Checkbox, IconButton, TextField } from "../ui/controls.tsx";
import { Loaded, SyntheticBadge } from "../ui/states.tsx";
import { ImportReport, importSentence } from "./ImportReport.tsx";

const dateFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function Datasets({ datasets }: { datasets: Dataset[] }): ReactNode {
  return (
    <section className="card" aria-label="Datasets">
      <header className="card-head">
        <h2>Your datasets</h2>
        <Link className="button primary" to="/overview">
          {datasets.length > 1 ? "Overview of all" : "Overview"}
        </Link>
      </header>
      <ul className="datasets">
        {datasets.toReversed().map((dataset) => (
          <DatasetItem key={dataset.id} dataset={dataset} />
        ))}
      </ul>
    </section>
  );
}

function DatasetItem({ dataset }: { dataset: Dataset }): ReactNode {
  const { id, name, conversations, instructions, synthetic, importedAt } = dataset;
  const [panel, setPanel] = useState<"report" | "delete" | null>(null);
  const toggle = (wanted: typeof panel): void => setPanel(panel === wanted ? null : wanted);
  return (
    <li>
      <div className="dataset">
        <TextField
          label={`Name of ${name}`}
          value={name}
          onCommit={(text) => text && change((workspace) => workspace.rename(id, text))}
        />
        {synthetic > 0 && <SyntheticBadge />}
        {conversations > 0 && <Link to={`/overview?dataset=${id}`}>{counted(conversations, "conversation")}</Link>}
        {instructions > 0 && <span>{counted(instructions, "instruction")}</span>}
        <span className="muted">{dateFormat.format(importedAt)}</span>
        <button
          type="button"
          className="button quiet"
          aria-expanded={panel === "report"}
          onClick={() => toggle("report")}
        >
          Report
        </button>
        {conversations > 0 && (
          <button
            type="button"
            className="button quiet"
            title="Join a file with an id and a score on each row"
            onClick={() => pickFile((file) => addScores({ name: file.name, blob: file }, id))}
          >
            Add scores…
          </button>
        )}
        {conversations > 0 && (
          <button type="button" className="button quiet" onClick={() => useScoring.setState({ dataset: id })}>
            Scales and joins
          </button>
        )}
        <IconButton label={`Delete ${name}`} icon={Trash2} look="quiet" onClick={() => toggle("delete")} />
      </div>
      {panel === "report" && <StoredReport dataset={id} />}
      {panel === "delete" && <Deletion dataset={id} onKeep={() => setPanel(null)} />}
    </li>
  );
}

function Deletion({ dataset, onKeep }: { dataset: string; onKeep(): void }): ReactNode {
  const [withLabels, setWithLabels] = useState(false);
  const { data } = useWorkspace(["labels-only-in", dataset], (workspace) => workspace.labelsOnlyIn(dataset));
  const labels = data?.filter(stands).length ?? 0;
  const remove = (): Promise<void> => change((workspace) => workspace.remove(dataset, withLabels));
  return (
    <div className="row confirm" role="alert">
      <p>
        Delete this dataset from the browser? The original files are not touched.{" "}
        {labels > 0 &&
          (withLabels
            ? `Its ${counted(labels, "label")} will be deleted for good.`
            : `Its ${counted(labels, "label")} will be kept, and come back if you import it again.`)}
      </p>
      {labels > 0 && (
        <Checkbox checked={withLabels} onChange={setWithLabels}>
          Delete its labels too
        </Checkbox>
      )}
      <button type="button" className="button danger" onClick={remove}>
        Delete
      </button>
      <button type="button" className="button" onClick={onKeep}>
        Keep
      </button>
    </div>
  );
}

function StoredReport({ dataset }: { dataset: string }): ReactNode {
  const report = useWorkspace(["report", dataset], (workspace) => workspace.report(dataset));
  return (
    <Loaded query={report}>
      {(files) => (
        <>
          <p>{importSentence(files)}</p>
          <ImportReport files={files} map={(name) => reopenMapping(dataset, name)} isStored />
        </>
      )}
    </Loaded>
  );
}
