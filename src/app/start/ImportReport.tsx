import { sum } from "d3-array";
import type { ReactNode } from "react";
import { describeProblem, type Problem } from "../../formats/problem.ts";
import { refusesScores } from "../../formats/scoring/scale.ts";
import { count, counted, describeSettlement } from "../../stats/wording.ts";
import type { FileReport, ImportResult, Settlement } from "../../store/model.ts";
import { useScoring } from "../state/scoring.ts";
import { downloadCsv } from "../ui/download.ts";

export function importSentence(files: FileReport[], settlement?: Partial<Settlement>): string {
  const problems = (kind: Problem["kind"]): number =>
    sum(files, (file) => file.problems.filter((one) => one.kind === kind).length);
  const some = (number: number, noun: string, rest = ""): string[] =>
    number > 0 ? [counted(number, noun) + rest] : [];
  const taken = [
    ...some(
      sum(files, (file) => file.conversations),
      "conversation",
    ),
    ...some(
      sum(files, (file) => file.instructions),
      "instruction",
    ),
  ];
  const read = files.filter(
    ({ formats, scored, merged, conversations }) => formats.length > 0 && !scored && !(merged && !conversations),
  );
  const formats = [...new Set(read.flatMap((file) => file.formats))].join(", ");
  const merged = sum(files, (file) => file.merged);
  const scored = sum(files, (file) => file.scored?.conversations);
  const held = sum(files, (file) => file.scored?.held);
  const left = [
    ...some(files.filter((file) => file.copyOf).length, "file", " already imported"),
    ...some(problems("skipped"), "record", " skipped"),
    ...some(problems("unreadable"), "file", " not read"),
    ...some(problems("warning"), "warning"),
  ];
  const opening =
    taken.length > 0
      ? `Imported ${taken.join(" and ")} from ${counted(read.length, "file")} (${formats}).`
      : "Nothing was imported.";
  return [
    (taken.length > 0 || merged + scored + held === 0) && opening,
    ...describeSettlement(settlement ?? { repeated: merged }),
    scored > 0 &&
      // Two files can score the same conversation.
      `Joined ${counted(scored, "score")}.`,
    held > 0 && `Held back ${counted(held, "score")} for you to decide on.`,
    left.length > 0 && `${left.join(", ")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** The file, or the one inside it, that a mapping has read or could read. */
export function mappable({ mapped, problems }: FileReport): string | undefined {
  return problems.find(({ remedy }) => remedy === "mapping")?.file ?? mapped;
}

const KIND_NAMES: Record<Problem["kind"], string> = { skipped: "Skipped", warning: "Warning", unreadable: "Not read" };

export function Problems({ problems, limit }: { problems: Problem[]; limit: number }): ReactNode {
  if (problems.length === 0) return null;
  const save = (): Promise<void> =>
    downloadCsv(
      "import-problems",
      ["kind", "file", "line", "cause"],
      problems.map(({ kind, file, line, cause }) => [kind, file, line, cause]),
    );
  return (
    <ul className="problems">
      {problems.slice(0, limit).map((problem, at) => (
        <li key={at} className={problem.kind}>
          <span className="badge">{KIND_NAMES[problem.kind]}</span> {describeProblem(problem)}
        </li>
      ))}
      {problems.length > limit && (
        <li>
          And {count(problems.length - limit)} more.{" "}
          <button type="button" className="link" onClick={save}>
            Download all as CSV
          </button>
        </li>
      )}
    </ul>
  );
}

const MAX_LISTED = 500;

/** Opens the dialog of the dataset whose scores an import has joined, held back or left without a scale. */
export function ScoresButton({ result: { dataset, files } }: { result: ImportResult }): ReactNode {
  const id = dataset?.id ?? files.find(({ scored }) => scored)?.scored?.dataset;
  const question = files.some(({ problems }) => problems.some(refusesScores))
    ? "Choose the scale"
    : files.some(({ scored }) => scored?.held) && "Decide on the scores";
  if (!id || !(question || files.some(({ scored }) => scored))) return null;
  return (
    <button
      type="button"
      className={question ? "button primary" : "link"}
      onClick={() => useScoring.setState({ dataset: id })}
    >
      {question || "See or undo the join"}
    </button>
  );
}

interface ReportProps {
  files: FileReport[];
  map?(name: string): void;
  /** The files themselves are gone, so only what was stored of one can be mapped again. */
  isStored?: boolean;
}

export function ImportReport({ files, map, isStored }: ReportProps): ReactNode {
  return (
    <section className="import-report" aria-label="Import report" tabIndex={0}>
      <Problems problems={files.flatMap((file) => file.problems)} limit={MAX_LISTED} />
      <table className="table">
        <thead>
          <tr>
            <th>File</th>
            <th>Format</th>
            <th className="number">Conversations</th>
            <th className="number">Instructions</th>
            <th className="number">Skipped</th>
          </tr>
        </thead>
        <tbody>
          {files.slice(0, MAX_LISTED).map((file, at) => (
            <tr key={at}>
              <td className="wrap">{file.name}</td>
              <td>
                {file.copyOf
                  ? `Already imported as ${file.copyOf.file}`
                  : file.formats.join(", ") || (file.merged ? "Labels merged" : "Not read")}
                {file.merged ? ` (${count(file.merged)} counted elsewhere)` : ""}{" "}
                {map && mappable(file) !== undefined && (!isStored || file.conversations > 0) && (
                  <button type="button" className="link" onClick={() => map(mappable(file) ?? "")}>
                    Map its fields
                  </button>
                )}
              </td>
              <td className="number">{count(file.scored?.conversations ?? file.conversations)}</td>
              <td className="number">{count(file.instructions)}</td>
              <td className="number">{count(file.problems.filter(({ kind }) => kind === "skipped").length)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {files.length > MAX_LISTED && <p className="muted">And {counted(files.length - MAX_LISTED, "more file")}.</p>}
    </section>
  );
}
