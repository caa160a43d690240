import { group } from "d3-array";
import { type Fields, fieldsOf, labelOf, objectsOf } from "../fields.ts";
import type { Assembled, Format, Piece, Report } from "../format.ts";
import { isSimulation, tau2Bench } from "./tau2-bench.ts";

const isIndex = (record: Fields): boolean =>
  "tasks" in record && "agent_info" in fieldsOf(record.info) && objectsOf(record.simulations).length === 0;

/** tau2's folder layout: the set-up and the tasks in `results.json`, and a file for each run under `simulations`. */
export const tau2Folder: Format = {
  id: "tau2-folder",
  name: tau2Bench.name,
  matches: (record, file) => isIndex(record) || (isSimulation(record) && /\.json(\.gz)?$/.test(file)),
  gather: { scope: "import", assemble },
  read: tau2Bench.read,
};

function assemble(pieces: Piece[], report: Report): Assembled[] {
  const indexes = pieces.filter(({ value }) => isIndex(fieldsOf(value)));
  const listedIn = (index: Piece): Fields[] => objectsOf(fieldsOf(index.value).simulation_index);
  const byRun = new Map(indexes.flatMap((index) => listedIn(index).map(({ id }) => [id, index])));
  const byFolder = new Map(indexes.map((index) => [index.file.replace(/[^/\\]*$/, ""), index]));
  const runs = group(
    pieces.filter((piece) => !indexes.includes(piece)),
    ({ file, value }) => byFolder.get(file.replace(/(simulations[/\\])?[^/\\]*$/, "")) ?? byRun.get(value.id),
  );
  for (const index of indexes) {
    const [given, listed] = [runs.get(index)?.length ?? 0, listedIn(index).length];
    if (given === 0 || given < listed)
      report(
        "warning",
        index,
        `${listed > 0 ? `${listed - given} of its ${listed}` : "its"} runs are missing: give the folder "simulations" with it`,
      );
  }
  const [stray] = runs.get(undefined) ?? [];
  if (stray && /simulations[/\\]/.test(stray.file))
    report("warning", stray, "the model, the policy and the tasks are in results.json, so give it with the runs");
  return [...runs].flatMap(([index, own]) => {
    const { info, tasks } = fieldsOf(index?.value);
    const byId = group(objectsOf(tasks), ({ id }) => labelOf(id));
    return own.map((piece) => ({
      record: { info, tasks: byId.get(labelOf(fieldsOf(piece.value).task_id)), simulations: [piece.value] },
      pieces: index ? [piece, index] : [piece],
    }));
  });
}
