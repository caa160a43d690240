import "./mapping.css";
import { sort } from "d3-array";
import { type ReactNode, useState } from "react";
import { UNKNOWN_SCALE } from "../../formats/scoring/scale.ts";
import { counted } from "../../stats/wording.ts";
import { describeFailure, showNotice } from "../state/notices.ts";
import { useCatalogue, useWorkspace } from "../state/queries.ts";
import { changeDataset } from "../state/scoring.ts";
import { TextField } from "../ui/controls.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Loaded } from "../ui/states.tsx";

const MAX_FILES = 100;

export function ScoresDialog({ dataset, onClose }: { dataset: string; onClose(): void }): ReactNode {
  const query = useWorkspace(["score sources", dataset], (workspace) => workspace.scoreSources(dataset));
  const name = useCatalogue().data?.datasets.find(({ id }) => id === dataset)?.name ?? "";
  const [status, setStatus] = useState("");
  const run = (job: Parameters<typeof changeDataset<string>>[0]): Promise<void> => {
    setStatus("Working…");
    // The import's notice would go on describing the scores as they were.
    showNotice(null);
    return changeDataset(job).then(setStatus, (error) => setStatus(`Nothing was changed. ${describeFailure(error)}`));
  };
  const scaleRow = (label: string, files: string[], scale: string): ReactNode => (
    <div key={label} className="score-source">
      <span>
        {label} {scale === UNKNOWN_SCALE && <span className="badge">Unscored until it has a scale</span>}
      </span>
      <TextField
        label={`Scale of ${label}`}
        value={scale === UNKNOWN_SCALE ? "" : scale || "0..1"}
        placeholder="Such as 1..5"
        onCommit={(given) =>
          given &&
          run(async (jobs) => {
            const outside = await jobs.setScale(dataset, files, given);
            return `The scale is ${given}.${outside > 0 ? ` Outside it, and so not used: ${counted(outside, "score")}.` : ""}`;
          })
        }
      />
    </div>
  );
  return (
    <Dialog title={`Scores of ${name}`} onClose={onClose} closeLabel="Done">
      <Loaded query={query}>
        {({ scales, joins }) => {
          const unknown = [...scales.keys()].filter((file) => scales.get(file) === UNKNOWN_SCALE);
          return (
            <>
              {joins.length > 0 && <h3>Joined files</h3>}
              {joins.map(({ file, used, held }) => (
                <div key={file} className="score-source">
                  <span>
                    {file || "Scores joined earlier"}
                    <br />
                    <span className="muted">
                      {used > 0 && `Used for ${counted(used, "conversation")}.`}
                      {held > 0 &&
                        ` Held back for ${counted(held, "conversation")}: using it for all replaces any scores that they have.`}
                    </span>
                  </span>
                  <span className="row">
                    {held > 0 && (
                      <button
                        type="button"
                        className="button"
                        onClick={() => run((jobs) => jobs.acceptJoin(dataset, file).then(() => "Its scores are used."))}
                      >
                        Use for all
                      </button>
                    )}
                    <button
                      type="button"
                      className="button"
                      onClick={() => run((jobs) => jobs.undoJoin(dataset, file).then(() => "The join is undone."))}
                    >
                      Undo join
                    </button>
                  </span>
                </div>
              ))}
              <h3>Scales</h3>
              <p className="muted">A file's worst score and its best, which count as 0% and 100%.</p>
              {unknown.length > 1 && scaleRow(`All ${unknown.length} files with no scale`, unknown, UNKNOWN_SCALE)}
              {sort(scales, ([, scale]) => scale === "")
                .slice(0, MAX_FILES)
                .map(([file, scale]) => scaleRow(file, [file], scale))}
            </>
          );
        }}
      </Loaded>
      <p role="status">{status}</p>
    </Dialog>
  );
}
