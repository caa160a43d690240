import { resolve } from "node:path";
import { sum } from "d3-array";
import type { TableRow } from "../query/table/table-row.ts";
import { bothSides } from "../stats/compare/design.ts";
import type { Unread } from "../stats/compare/gate/losses.ts";
import type { Sides } from "../stats/compare/result.ts";
import { type Digests, readDigests } from "./digests.ts";
import { UsageError } from "./errors.ts";
import { isAmong } from "./file-names.ts";
import { type FileInput, findInputs } from "./inputs.ts";
import type { FigureOptions } from "./options.ts";
import { describeOmitted } from "./reading.ts";
import { tableOf } from "./rows.ts";
import { filterFor } from "./where.ts";

export type CohortOptions = FigureOptions & Partial<Sides<string[]>>;

interface Cohorts extends Sides<TableRow[]> {
  /** Sentences about the records and files that could not be read. */
  notes: string[];
  unread: Sides<Unread>;
  scoresRefused?: true;
}

type Side = keyof Sides<unknown>;
const SIDES: Sides<Side> = { baseline: "baseline", candidate: "candidate" };

export async function readCohorts(common: string[], options: CohortOptions): Promise<Cohorts> {
  const paths = pathsOf(common, options);
  const isDivided = Boolean(options.baselineWhere ?? options.candidateWhere);
  const isShared = paths.baseline.join("\0") === paths.candidate.join("\0");
  if (paths.baseline.includes("-") && paths.candidate.includes("-") && !(isShared && isDivided)) {
    throw new UsageError("standard input can be read only once");
  }
  const read = isShared ? [await readDigests(paths.baseline, options)] : await readApart(paths, options);
  const [baseline, candidate = baseline] = read as [Digests, Digests?];
  const table = tableOf(read, options);
  const size = sum(baseline.blocks, ({ count }) => count);
  const rows = { baseline: table.rows.slice(0, size), candidate: table.rows.slice(isShared ? 0 : size) };
  const onBoth = filterFor("--where", options.where, table);
  const filters = bothSides(SIDES, (side) => filterFor(`--${side}-where`, options[`${side}Where`], table));
  const chosen = (side: Side): TableRow[] => filters[side](onBoth(rows[side]));
  await table.checked.ask(() => [...chosen("baseline"), ...chosen("candidate")]);
  return {
    ...bothSides(SIDES, chosen),
    notes: isShared
      ? notesOn("the input", baseline)
      : [...notesOn("the baseline", baseline), ...notesOn("the candidate", candidate)],
    // In shared files, any record that was not read may be one of the candidate's.
    unread: { baseline: isShared ? { skipped: 0, lostFiles: 0 } : baseline.omitted, candidate: candidate.omitted },
    scoresRefused: baseline.omitted.scoresRefused ?? candidate.omitted.scoresRefused,
  };
}

function pathsOf(common: string[], options: CohortOptions): Sides<string[]> {
  const { baseline = common, candidate = common } = options;
  if (baseline.length === 0 || candidate.length === 0) {
    throw new UsageError("give --baseline PATH and --candidate PATH");
  }
  if (common.length > 0 && options.baseline && options.candidate) {
    throw new UsageError(`${common[0]} belongs to neither --baseline nor --candidate`);
  }
  if (!(options.baseline ?? options.candidate ?? options.baselineWhere ?? options.candidateWhere)) {
    throw new UsageError(
      "give --baseline and --candidate, or divide the runs with --baseline-where and --candidate-where",
    );
  }
  return { baseline, candidate };
}

async function readApart(paths: Sides<string[]>, options: FigureOptions): Promise<Digests[]> {
  const find = (side: Side): Promise<FileInput[]> => findInputs(paths[side], () => {});
  const files = { baseline: await find("baseline"), candidate: await find("candidate") };
  const readSide = (side: Side): Promise<Digests> =>
    readDigests(paths[side], optionsOf(side, files, options)).catch((error) => {
      throw error instanceof UsageError ? new UsageError(`the ${side}: ${error.message}`) : error;
    });
  return [await readSide("baseline"), await readSide("candidate")];
}

/** A flag that names a file is for the side that has the file. */
function optionsOf(side: Side, files: Sides<FileInput[]>, options: FigureOptions): FigureOptions {
  const [own, all] = [files[side], [...files.baseline, ...files.candidate]];
  const ofSide = (names?: Map<string, string>): Map<string, string> | undefined =>
    names && new Map([...names].filter(([name]) => name === "" || isAmong(own, name) || !isAmong(all, name)));
  const holds = (inputs: FileInput[], path: string): boolean =>
    inputs.some(({ name }) => resolve(name) === resolve(path));
  // Two runs of one suite have the same ids, so scores joined to both sides would hide any change in success.
  const stray = options.scores?.find((path) => !holds(all, path));
  if (stray) throw new UsageError(`say which side ${stray} scores: name it under --baseline or --candidate as well`);
  return {
    ...options,
    fileModel: ofSide(options.fileModel),
    fileCondition: ofSide(options.fileCondition),
    scoresFor: ofSide(options.scoresFor),
    scale: ofSide(options.scale),
    scores: options.scores?.filter((path) => holds(own, path)),
  };
}

function notesOn(what: string, digests: Digests): string[] {
  const omitted = describeOmitted(digests.omitted);
  return omitted ? [`Left out of ${what} as unreadable or repeated: ${omitted}.`] : [];
}
