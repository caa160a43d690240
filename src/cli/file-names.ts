import { normalize, sep } from "node:path";
import type { Conversation } from "../transcript/conversation.ts";
import { guessFamily } from "../transcript/family.ts";
import { UsageError } from "./errors.ts";
import type { FileInput } from "./inputs.ts";

/** By file: what its runs get where they record none. */
export interface FileNames {
  fileModel?: Map<string, string>;
  fileCondition?: Map<string, string>;
}

function segmentsOf(path: string): string {
  const parts = normalize(path).replaceAll(sep, "/").split("/");
  return ["", ...parts.filter((part) => part !== "" && part !== "."), ""].join("/");
}

/** A name stands for the file of that path or name, or for all under the folder. */
export function covers(name: string, file: string): boolean {
  return segmentsOf(file).includes(segmentsOf(name));
}

export function isAmong(inputs: FileInput[], name: string): boolean {
  return inputs.some((input) => covers(name, input.name));
}

/** What the flags give the runs of a file. */
export function namesOf(
  file: string,
  { fileModel, fileCondition }: FileNames,
): Pick<Conversation, "model" | "condition"> {
  const given = (names = new Map<string, string>()): string | null =>
    [...names].findLast(([name]) => covers(name, file))?.[1] ?? null;
  return { model: given(fileModel), condition: given(fileCondition) };
}

export function namer(
  inputs: FileInput[],
  { fileModel, fileCondition }: FileNames,
): (run: Conversation) => Conversation {
  for (const name of [...(fileModel?.keys() ?? []), ...(fileCondition?.keys() ?? [])]) {
    if (!isAmong(inputs, name)) throw new UsageError(`${name} is not among the files given`);
  }
  if (!fileModel && !fileCondition) return (run) => run;
  return (run) => {
    const given = namesOf(run.readFrom ?? run.file, { fileModel, fileCondition });
    const condition = run.condition ?? given.condition;
    const family = condition === run.condition ? run.family : guessFamily(condition);
    return { ...run, model: run.model ?? given.model, condition, family };
  };
}
