import { craigslistBargain, readListing } from "../../../formats/evals/craigslist-bargain.ts";
import { type Fields, fieldsOf, isObject, kindOf, RecordError } from "../../../formats/fields.ts";
import { holdsInstructions, readInstructions } from "../../../formats/instructions.ts";
import type { Chunks } from "../../../formats/json/values.ts";
import type { Problem } from "../../../formats/problem.ts";
import { readRecords } from "../../read-records.ts";
import { type Scenario, scenarioSchema } from "./scenario.ts";

export interface ScenarioFile {
  scenarios: Scenario[];
  problems: Problem[];
}

/** Takes CraigslistBargain dialogues, sharded instructions and scenarios. One that is bad is named among the problems. */
export async function readScenarios(name: string, chunks: Chunks): Promise<ScenarioFile> {
  const byId = new Map<string, Scenario>();
  const problems = await readRecords(name, chunks, (entry, attempt) => {
    for (const candidate of candidatesIn(entry)) attempt(() => keep(checked(candidate)));
  });

  function keep(scenario: Scenario): void {
    if (byId.has(scenario.id)) throw new RecordError(`${scenario.id}: an earlier scenario has the same id`);
    byId.set(scenario.id, scenario);
  }

  return { scenarios: [...byId.values()], problems: byId.size > 0 ? problems : [nothingRead(name, problems)] };
}

/** A folder's licence or notes get one problem, and not one for each line. */
function nothingRead(file: string, [first, ...others]: Problem[]): Problem {
  if (!first) return { kind: "unreadable", file, line: null, cause: "the file holds no scenarios" };
  if (others.length === 0) return first;
  return { ...first, kind: "unreadable", cause: `${first.cause}, and nothing else in the file is a scenario` };
}

function candidatesIn(entry: unknown): Fields[] {
  if (!isObject(entry)) throw new RecordError(`a scenario should be an object, but this is ${kindOf(entry)}`);
  const record = fieldsOf(entry);
  if (craigslistBargain.matches(record, "")) return [{ task: "bargaining", id: record.uuid, ...readListing(record) }];
  if (!holdsInstructions(record)) return [entry];
  return readInstructions(record).map(({ taskId, shards }) => {
    const [opening, ...requirements] = shards.map(({ text }) => text);
    return { task: "requirements", id: taskId, opening, requirements };
  });
}

function checked(candidate: Fields): Scenario {
  const { data, error } = scenarioSchema.safeParse(candidate);
  if (data) return data;
  const faults = error.issues.map(({ path, message }) => `"${path.join(".")}": ${message}`).join("; ");
  throw new RecordError(typeof candidate.id === "string" ? `${candidate.id}: ${faults}` : faults);
}
