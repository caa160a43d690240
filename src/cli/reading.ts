import { fingerprintOf } from "../formats/copies.ts";
import { asksForCondition } from "../formats/lone-files.ts";
import { describeMapping } from "../formats/mapping/layout.ts";
import type { RangeNotes } from "../formats/parallel/range.ts";
import { describeProblem, losesFile, type Problem } from "../formats/problem.ts";
import { readFiles } from "../formats/read.ts";
import { targetOf } from "../formats/scoring/joiner.ts";
import { comesTooLate } from "../formats/scoring/one-scale.ts";
import { refusesScores } from "../formats/scoring/scale.ts";
import { withScore } from "../formats/scoring/scores.ts";
import { isOftenAlike } from "../formats/side-files.ts";
import { counted } from "../stats/wording.ts";
import type { Conversation, Instruction } from "../transcript/conversation.ts";
import { UsageError } from "./errors.ts";
import { type FileNames, namer, namesOf } from "./file-names.ts";
import { type FileInput, findInputs } from "./inputs.ts";
import type { ReadingOptions } from "./options.ts";
import { joinerFor, refuseShared, scaleOf, splitScores } from "./score-files.ts";
import { warn } from "./terminal.ts";

export interface Left {
  skipped: number;
  skippedFiles: number;
  lostFiles: number;
  /** Some file's scores are on another scale than 0 to 1, and were not used. */
  scoresRefused?: true;
}

/** "2 records and 1 file", or nothing. */
export function describeLeft({ skipped, skippedFiles }: Left): string {
  const parts = [skipped > 0 && counted(skipped, "record"), skippedFiles > 0 && counted(skippedFiles, "file")];
  return parts.filter(Boolean).join(" and ");
}

const PREFIX: Record<Problem["kind"], string> = { skipped: "skipped", warning: "warning", unreadable: "not read" };
const REMEDIES = {
  mapping: "; --mapping can say where its messages are",
  scores: "; --scores joins it to transcripts",
};

function remedyFor(problem: Problem): string {
  if (refusesScores(problem)) return ", as in --scale 1..5";
  if (problem.kind === "unreadable") return problem.remedy ? REMEDIES[problem.remedy] : "";
  return problem.remedy === "scores" ? "; --scores or --scores-for would use them" : "";
}

export function reportProblem(problem: Problem): void {
  const remedy = remedyFor(problem);
  warn(`${PREFIX[problem.kind]}: ${describeProblem(problem)}${remedy}`);
}

interface Consumer {
  /** `bytes` is about the size of its record. `recorded` is the conversation before any score was joined to it. */
  use(conversation: Conversation, bytes: number, recorded: Conversation): unknown;
  /** For a second reading, whose problems have been told. */
  isQuiet?: boolean;
  onInstruction?(instruction: Instruction): void;
  /** Set where a pipe's records are written out as they come. */
  isFollowed?: boolean;
  /** Takes a whole file by itself where it can, and says what it found there. */
  readRanges?(input: FileInput): Promise<RangeNotes[] | null>;
}

/** Hands each conversation under the paths to `use`, in input order, and warns of all that is left out. */
export async function readPaths(
  paths: string[],
  options: ReadingOptions,
  { use, onInstruction, readRanges, isQuiet, isFollowed }: Consumer,
): Promise<Left> {
  const left: Left = { skipped: 0, skippedFiles: 0, lostFiles: 0 };
  const report = (problem: Problem): void => {
    if (comesTooLate(problem)) throw new UsageError(`${describeProblem(problem)} (--scale)`);
    if (problem.kind === "skipped") left.skipped++;
    if (problem.kind === "unreadable") left.skippedFiles++;
    if (losesFile(problem)) left.lostFiles++;
    if (refusesScores(problem)) left.scoresRefused = true;
    if (!isQuiet) reportProblem(problem);
  };
  const found = await findInputs(paths, report);
  // Two models can have the same scores, so a file of those is never a copy.
  const { inputs: all, scoreFiles } = await splitScores(paths, found, options, report);
  const inputs = options.keepCopies ? all : await withoutCopies(all, options, report);
  const joiner = await joinerFor(scoreFiles, inputs, options);
  const named = namer(inputs, options);
  const unusedMappings = new Set(options.mapping?.map(describeMapping));
  const seenMappings = new Set(unusedMappings);
  const noteMapping = (name: string, file: string): void => {
    if (!isQuiet && !seenMappings.has(name)) warn(`${file} is in no known format, and is read as: ${name}`);
    seenMappings.add(name);
    unusedMappings.delete(name);
  };
  let conversations = 0;
  let instructions = 0;
  const isAsRecorded = !joiner && !options.scale && !options.fileModel && !options.fileCondition;
  async function* rest(): AsyncGenerator<FileInput> {
    for (const input of inputs) {
      const ranges = isAsRecorded ? await readRanges?.(input) : null;
      if (!ranges) yield input;
      for (const notes of ranges ?? []) {
        conversations += notes.conversations;
        for (const name of notes.mappings) noteMapping(name, input.name);
        for (const problem of notes.problems) report(problem);
      }
    }
  }
  for await (const event of readFiles(rest(), options.mapping, { scaleOf: scaleOf(options), isFollowed })) {
    if (event.kind === "conversation") {
      conversations++;
      if (event.source.format === "mapped") noteMapping(event.formatName, event.conversation.file);
      const recorded = named(event.conversation);
      const joins = joiner?.joinsOf(targetOf({ ...event, conversation: recorded })) ?? [];
      await use(joins.filter(({ isHeld }) => !isHeld).reduce(withScore, recorded), event.source.text.length, recorded);
    } else if (event.kind === "instruction") {
      instructions++;
      onInstruction?.(event.instruction);
    } else if (!(options.fileCondition && asksForCondition(event))) report(event);
  }
  // The runs of a pipe are seen only now.
  if (inputs.some(({ reopen }) => !reopen)) refuseShared(joiner?.shared ?? []);
  for (const problem of joiner?.report() ?? []) report(problem);
  for (const name of isQuiet ? [] : unusedMappings) warn(`warning: no record has the fields of the mapping (${name})`);
  if (conversations === 0) {
    throw new UsageError(
      `no conversation could be read${instructions > 0 ? ": the input holds only instructions" : ""}`,
    );
  }
  return left;
}

/** Only files of one size are hashed. Files that the user gives different models or conditions are different runs. */
async function withoutCopies(
  inputs: FileInput[],
  names: FileNames,
  report: (problem: Problem) => void,
): Promise<FileInput[]> {
  const sizes = inputs.map(({ size }) => size);
  const shared = new Set(sizes.toSorted().filter((size, at, sorted) => size && size === sorted[at + 1]));
  const firsts = new Map<string, string>();
  const kept: FileInput[] = [];
  for (const input of inputs) {
    const fingerprint =
      shared.has(input.size) && !isOftenAlike(input.name)
        ? await fingerprintOf(input.open()).then(
            (bytes) => JSON.stringify([bytes, namesOf(input.name, names)]),
            () => null,
          )
        : null;
    const first = fingerprint && firsts.get(fingerprint);
    if (first) {
      const cause = `the same bytes as ${first} (--keep-copies counts it again)`;
      report({ kind: "unreadable", file: input.name, line: null, cause });
    } else kept.push(input);
    if (fingerprint && !first) firsts.set(fingerprint, input.name);
  }
  return kept;
}
