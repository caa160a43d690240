import type { Metadata } from "../transcript/metadata.ts";
import { expectationOf } from "./expectation.ts";
import { factsMetadata } from "./facts-metadata.ts";
import { type Fields, fieldsOf, labelOf, metadataOf, passingOf, type Scoring, scoringOf, type Warn } from "./fields.ts";
import type { Draft } from "./format.ts";

const ID = ["conv_id", "id", "conversation_id"];
const MODEL = ["model", "assistant_model", "model_name"];
const TASK = ["task", "domain"];
const TASK_ID = ["task_id", "instruction_id"];
const CONDITION = ["condition", "conv_type"];

const SCORE = ["score", "reward", "is_correct"];
/** These decide the outcome even beside a score, which then only grades it. */
const PASSING = ["passed", "pass"];
/** These stand in for a score. Some logs use the names for other things, so what is no score is passed over. */
const OUTCOME = [...PASSING, "correct", "success", "is_success", "successful", "resolved", "is_resolved", "solved"];

/** Whether the record has a score, and not only an outcome. */
export function namesScore(record: Fields): boolean {
  return SCORE.some((name) => (record[name] ?? fieldsOf(record.metadata)[name]) !== undefined);
}

function scoreIn(record: Fields, inner: Fields, isCall: boolean, warn: Warn): Scoring {
  const field = (name: string): unknown => record[name] ?? inner[name];
  for (const name of PASSING) {
    const score = passingOf(field(name));
    if (score !== null) return { score, isFraction: true };
  }
  if (SCORE.some((name) => name in record || name in inner))
    return scoringOf(Object.fromEntries(SCORE.map((name) => [name, field(name)])), SCORE, warn);
  // Beside a count of failures, `passed` counts tests. In a log of calls, success is only that an answer came.
  if (typeof field("failed") === "number") return { score: null };
  const name = OUTCOME.find((one) => field(one) !== undefined && !(isCall && one.includes("success")));
  return name ? scoringOf({ [name]: field(name) }, [name], () => {}) : { score: null };
}

/** These are lists, or text too long for `metadataOf`. */
function listsIn(record: Fields, inner: Fields): Metadata | null {
  const tools = record.tools ?? record.functions ?? inner.tools;
  const operations = record.operations ?? inner.operations;
  const expectedActions = record.expected_actions ?? inner.expected_actions;
  const hasAny = (tools ?? operations ?? expectedActions) !== undefined;
  return hasAny ? factsMetadata({ tools: [tools], operations, expectedActions }) : null;
}

/** The fields that name and score a run, as most tools spell them: beside the messages, or under `metadata`. */
export function readRunFields(record: Fields, used: string[], warn: Warn, isCall = false): Omit<Draft, "messages"> {
  const inner = fieldsOf(record.metadata);
  const taken = [...used, "synthetic"];
  const label = (names: string[]): string | null => {
    for (const name of names) {
      const found = labelOf(record[name] ?? inner[name]);
      if (found === null) continue;
      taken.push(name);
      return found;
    }
    return null;
  };
  return {
    id: label(ID),
    model: label(MODEL),
    task: label(TASK),
    taskId: label(TASK_ID),
    condition: label(CONDITION),
    ...scoreIn(record, inner, isCall, warn),
    synthetic: record.synthetic === true,
    expectation: expectationOf(record.expected_actions ?? inner.expected_actions),
    metadata: Object.assign(metadataOf(record, taken), listsIn(record, inner)),
  };
}
