import type { Remote } from "comlink";
import { create } from "zustand";
import { runJob } from "../../store/client.ts";
import type { Jobs } from "../../store/jobs.ts";
import type { ImportFile } from "../../store/model.ts";
import { useImport } from "./importing.ts";
import { describeFailure, showNotice } from "./notices.ts";
import { announceChange } from "./queries.ts";

/** The dataset whose scores are open in their dialog. */
export const useScoring = create<{ dataset: string | null }>(() => ({ dataset: null }));

export async function changeDataset<Result>(job: (jobs: Remote<Jobs>) => Promise<Result>): Promise<Result> {
  const result = await runJob(job, new AbortController().signal);
  await announceChange();
  return result;
}

function failed(opening: string): (error: unknown) => void {
  return (error) => showNotice({ kind: "error", text: `${opening} ${describeFailure(error)}` });
}

/** Joins a file of scores to one dataset, whatever its columns are called. */
export function addScores(file: ImportFile, dataset: string): Promise<void> {
  showNotice({ kind: "info", text: `Joining the scores of ${file.name}…` });
  return changeDataset((jobs) => jobs.joinScores(file, dataset)).then(
    (files) => showNotice({ kind: "import", result: { dataset: null, files } }),
    failed("No score was joined."),
  );
}

/** Opens the mapping of a file from what its dataset holds. Saving it reads that file again in its place. */
export function reopenMapping(dataset: string, name: string): Promise<void> {
  return runJob((jobs) => jobs.storedFile(dataset, name), new AbortController().signal).then(
    ({ file, mapping: current }) =>
      useImport.setState({
        mapping: {
          ...{ file, name, current },
          onSaved: (mapping) =>
            changeDataset((jobs) => jobs.remap(dataset, name, mapping)).then(
              () => showNotice({ kind: "info", text: `${name} was read again with the new mapping.` }),
              failed("The dataset is unchanged."),
            ),
        },
      }),
    failed("The mapping could not be opened."),
  );
}
