import { sort } from "d3-array";
import type { Input } from "../../formats/containers/documents.ts";
import { mergeInstructions, mergeScenarios } from "../../lab/merge.ts";
import type { ScenarioFile } from "../../lab/planner/scenarios/read.ts";
import { STARTER_SCENARIOS } from "../../lab/planner/scenarios/starter.ts";
import { readTests, runnable, type Test } from "../../lab/retest/test.ts";
import type { InstructionFile } from "../../lab/tasks/read.ts";
import { STARTER } from "../../lab/tasks/starter.ts";
import { chunksOf } from "../files.ts";
import type { ImportFile } from "../model.ts";
import type { Materials } from "./stored.ts";

function readable({ name, blob }: ImportFile): Input {
  return { name, open: () => chunksOf(blob) };
}

export async function instructionsIn(files: Materials["inputs"]): Promise<InstructionFile> {
  return files ? mergeInstructions(files.map(readable)) : { instructions: STARTER, problems: [] };
}

/** By name, as the command reads a folder. */
export async function scenariosIn(files: Materials["inputs"]): Promise<ScenarioFile> {
  if (files === null) return { scenarios: STARTER_SCENARIOS, problems: [] };
  return mergeScenarios(sort(files, ({ name }) => name).map(readable));
}

export async function testsIn(files: Materials["inputs"]): Promise<Test[]> {
  const [file] = files ?? [];
  return file ? runnable(readTests(file.name, await file.blob.text())) : [];
}

/** Each database is named after its file, without the extension. */
export function databasesIn(files: Materials["databases"]): (name: string) => Promise<Uint8Array | undefined> {
  return async (name) => {
    const file = files.find((one) => databaseName(one.name) === name);
    return file && new Uint8Array(await file.blob.arrayBuffer());
  };
}

export function databaseName(file: string): string {
  return file.replace(/\.[^.]*$/, "");
}
