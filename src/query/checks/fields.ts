import { kindNamed } from "../../analysis/kinds/registry.ts";
import type { Check } from "../../transcript/check.ts";
import { type Condition, type FieldCondition, rowFieldsOf } from "../grammar/condition.ts";
import { QueryError } from "../grammar/problems.ts";
import { readCondition } from "../grammar/read.ts";
import type { Vocabulary } from "../grammar/vocabulary.ts";
import { planOf } from "./probes.ts";

/** The fields whose values are kinds that were found. */
export const KIND_FIELDS = ["kind", "mode", "mark"];
const NAMES_KINDS = [...KIND_FIELDS, "checked", "with", "without", "ruledOn"];
const OF_THE_SCORE = "score outcome cause departure verdict consistency solvedBy with without clean".split(" ");

export function fieldsOf(check: Check): FieldCondition[] {
  const { condition } = planOf(check);
  return condition ? rowFieldsOf(condition) : [];
}

/** The kinds that a check's query names. */
export function kindsNamedBy(check: Check): string[] {
  return fieldsOf(check).flatMap(({ name, values }) => (NAMES_KINDS.includes(name) ? values : []));
}

/** A check that goes by the score, or by what the score was made from, would be set against itself. */
export function readsScore(condition: Condition | null): boolean {
  const mayReadMarks = (id: string): boolean => {
    const { fromLog, fromExpectation, group } = kindNamed(id);
    return Boolean(fromLog ?? fromExpectation) || group === "checks";
  };
  return (condition ? rowFieldsOf(condition) : []).some(
    ({ name, values }) => OF_THE_SCORE.includes(name) || (KIND_FIELDS.includes(name) && values.some(mayReadMarks)),
  );
}

/** What is doubtful about a check on these conversations, such as a tool that none of them calls. */
export function notesOn({ where }: Check, vocabulary: Vocabulary): string[] {
  if (!where || vocabulary.rows.length === 0) return [];
  const { problems, notes } = readCondition(where, vocabulary, { allowsAbsent: true });
  const messages = [...problems.map(({ message }) => message), ...notes];
  // In a check, user: and the like always mean the transcript.
  return [...new Set(messages)].filter((message) => !message.includes("is a field of these records"));
}

/** The mistake in its query, if it has one. */
export function faultOf(check: Check): QueryError | undefined {
  try {
    planOf(check);
  } catch (error) {
    if (error instanceof QueryError) return error;
    throw error;
  }
}
