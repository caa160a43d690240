import { resolve, sep } from "node:path";
import { InvalidArgumentError } from "commander";
import { opensWithScores } from "../formats/glance.ts";
import type { Problem } from "../formats/problem.ts";
import { readFiles } from "../formats/read.ts";
import { Joiner, type ScoreFile } from "../formats/scoring/joiner.ts";
import { endsOf, SCALE_RULE } from "../formats/scoring/scale.ts";
import { Scores } from "../formats/scoring/scores.ts";
import { UsageError } from "./errors.ts";
import { covers, isAmong, namer } from "./file-names.ts";
import { type FileInput, findInputs } from "./inputs.ts";
import type { ReadingOptions } from "./options.ts";

/** Collects `--scale`, by the file or folder that it is for. That of all files is under "". */
export function scales(text: string, earlier = new Map<string, string>()): Map<string, string> {
  const [, file = "", scale = ""] = /^(?:(.+)=)?(.*)$/.exec(text) ?? [];
  if (!endsOf(scale)) throw new InvalidArgumentError(`${SCALE_RULE}.`);
  return earlier.set(file, scale);
}

export function scaleOf({ scale = new Map() }: ReadingOptions): (file: string) => string | undefined {
  return (file) => [...scale].findLast(([name]) => name !== "" && covers(name, file))?.[1] ?? scale.get("");
}

type ScoreInput = Omit<ScoreFile, "scores"> & { input: FileInput };

export async function splitScores(
  paths: string[],
  given: FileInput[],
  options: ReadingOptions,
  report: (problem: Problem) => void,
): Promise<{ inputs: FileInput[]; scoreFiles: ScoreInput[] }> {
  const files: ScoreInput[] = [];
  for (const path of options.scores ?? []) {
    for (const input of await findInputs([path], report)) files.push({ input, asked: "replace" });
  }
  for (const [runs, path] of options.scoresFor ?? []) {
    if (!isAmong(given, runs)) throw new UsageError(`${runs} is not among the files given`);
    const isFor = (file: string): boolean => covers(runs, file);
    for (const input of await findInputs([path], report)) files.push({ input, asked: "replace", isFor });
  }
  const named = new Set(files.map(({ input }) => resolve(input.name)));
  const inputs: FileInput[] = [];
  for (const input of given.filter(({ name }) => !named.has(resolve(name)))) {
    if (given.length > 1 && input.size !== null && (await opensWithScores(input, options.mapping)))
      files.push({ input, asked: paths.includes(input.name) ? "any runs" : undefined });
    else inputs.push(input);
  }
  for (const name of options.scale?.keys() ?? []) {
    if (name && !isAmong([...inputs, ...files.map(({ input }) => input)], name))
      throw new UsageError(`${name} is not among the files given`);
  }
  return { inputs, scoreFiles: files };
}

/** Scores are settled before any conversation is used, so that each can be written out as it comes. */
export async function joinerFor(
  files: ScoreInput[],
  inputs: FileInput[],
  options: ReadingOptions,
): Promise<Joiner | undefined> {
  if (files.length === 0) return undefined;
  const scale = scaleOf(options);
  const read: ScoreFile[] = [];
  for (const { input, ...file } of files) read.push({ ...file, scores: await Scores.read(input, scale(input.name)) });
  const joiner = new Joiner(
    read,
    inputs.map(({ name }) => name),
    (name) => resolve(name).replaceAll(sep, "/"),
  );
  const name = namer(inputs, options);
  async function* runs(): ReturnType<typeof readFiles> {
    for await (const event of readFiles(
      inputs.filter(({ reopen }) => reopen),
      options.mapping,
      { scaleOf: scale },
    )) {
      if (event.kind === "conversation") yield { ...event, conversation: name(event.conversation) };
    }
  }
  await joiner.survey(runs());
  refuseShared(joiner.shared.filter(({ asked }) => asked === "replace"));
  return joiner;
}

export function refuseShared([file]: ScoreFile[]): void {
  if (!file) return;
  const name = file.scores.file;
  throw new UsageError(
    `${name} fits runs of different models or files that share an id: give it a column for the model, or name its runs with --scores-for RUNS=${name}`,
  );
}
