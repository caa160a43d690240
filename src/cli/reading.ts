import type { ReadConversation } from "../engine/memory-store.ts";
import { Pipeline, type Store } from "../engine/pipeline.ts";
import { fingerprintOf } from "../formats/copies.ts";
import { NO_RECORDS } from "../formats/foreign.ts";
import { asksForCondition } from "../formats/lone-files.ts";
import { describeMapping } from "../formats/mapping/layout.ts";
import { describeProblem, losesFile, type Problem } from "../formats/problem.ts";
import { targetOf } from "../formats/scoring/joiner.ts";
import { comesTooLate } from "../formats/scoring/one-scale.ts";
import { refusesScores } from "../formats/scoring/scale.ts";
import { withScore } from "../formats/scoring/scores.ts";
import { isOftenAlike } from "../formats/side-files.ts";
import { counted } from "../stats/wording.ts";
import type { Instruction } from "../transcript/conversation.ts";
import { UsageError } from "./errors.ts";
import { type FileNames, namer, namesOf } from "./file-names.ts";
import { type FileInput, findInputs } from "./inputs.ts";
import type { ReadingOptions } from "./options.ts";
import { joinerFor, refuseShared, scaleOf, splitScores } from "./score-files.ts";
import { warn } from "./terminal.ts";

/** What could not be read or used. */
export interface Omitted {
  skipped: number;
  skippedFiles: number;
  lostFiles: number;
  /** Some file's scores are on another scale than 0 to 1, and were not used. */
  scoresRefused?: true;
}

/** "2 records and 1 file", or nothing. */
export function describeOmitted({ skipped, skippedFiles }: Omitted): string {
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

const MAX_WAIT_MS = 200;

interface ReadingExtras {
  /** For a second reading, whose problems have already been reported. */
  isQuiet?: boolean;
  /** Set where a pipe's records are written out as they come. */
  isFollowed?: boolean;
  /** An engine such as Spark pipes each partition through the command, the empty ones too. */
  mayBeBlank?: boolean;
  /** Sees every conversation on this thread, so no file is read in ranges. */
  onConversation?(read: ReadConversation, source: string): void;
  onCount?(added: number): void;
}

/** Reads the conversations under the paths into a store, with their names and joined scores, and warns of all that is left out. */
export async function readPaths<Block>(
  paths: string[],
  options: ReadingOptions,
  store: Store<ReadConversation, Block>,
  { isQuiet, isFollowed, mayBeBlank, onConversation, onCount }: ReadingExtras = {},
): Promise<{ omitted: Omitted; instructions: Instruction[] }> {
  const omitted: Omitted = { skipped: 0, skippedFiles: 0, lostFiles: 0 };
  let isBlank = false;
  const report = (problem: Problem): void => {
    isBlank = Boolean(mayBeBlank) && problem.cause === NO_RECORDS;
    if (isBlank) return;
    if (comesTooLate(problem)) throw new UsageError(`${describeProblem(problem)} (--scale)`);
    if (problem.kind === "skipped") omitted.skipped++;
    if (problem.kind === "unreadable") omitted.skippedFiles++;
    if (losesFile(problem)) omitted.lostFiles++;
    if (refusesScores(problem)) omitted.scoresRefused = true;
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
  const { conversations, instructions } = await new Pipeline(store, {
    mappings: options.mapping,
    scaleOf: scaleOf(options),
    isFollowed,
    maxWaitMs: isFollowed ? MAX_WAIT_MS : undefined,
    isOnePass: Boolean(joiner || options.scale || options.fileModel || options.fileCondition || onConversation),
    prepare(event) {
      const recorded = named(event.conversation);
      const joins = joiner?.joinsOf(targetOf({ ...event, conversation: recorded })) ?? [];
      const conversation = joins.filter(({ isHeld }) => !isHeld).reduce(withScore, recorded);
      const read = { conversation, recorded, bytes: event.source.text.length };
      onConversation?.(read, event.source.text);
      return read;
    },
    onRead([file], { conversations, mappings }) {
      onCount?.(conversations);
      for (const name of mappings) {
        if (!isQuiet && !seenMappings.has(name)) warn(`${file} is in no known format, and is read as: ${name}`);
        seenMappings.add(name);
        unusedMappings.delete(name);
      }
    },
    onProblem(problem) {
      if (!(options.fileCondition && asksForCondition(problem))) report(problem);
    },
  }).run(inputs);
  // A pipe could not be surveyed beforehand, so its ids are checked now.
  if (inputs.some(({ reopen }) => !reopen)) refuseShared(joiner?.shared ?? []);
  for (const problem of joiner?.report() ?? []) report(problem);
  for (const name of isQuiet ? [] : unusedMappings) warn(`warning: no record has the fields of the mapping (${name})`);
  if (conversations === 0 && !isBlank) {
    throw new UsageError(
      `no conversation could be read${instructions.length > 0 ? ": the input holds only instructions" : ""}`,
    );
  }
  return { omitted, instructions };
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
