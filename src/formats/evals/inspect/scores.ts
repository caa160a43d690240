import type { Metadata } from "../../../transcript/metadata.ts";
import {
  type Fields,
  fieldsOf,
  isObject,
  labelOf,
  metadataOf,
  type Scoring,
  scoringOf,
  type Warn,
} from "../../fields.ts";

/** As Inspect's own `value_to_float` reads them: correct, incorrect, partial, no answer. */
const WORDS = new Map(Object.entries({ c: 1, i: 0, p: 0.5, n: 0, yes: 1, no: 0 }));

/** The log's first scorer gives the score, and every scorer's value becomes metadata. */
export function readScores(sample: Fields, results: Fields, warn: Warn): Scoring & { metadata: Metadata } {
  // The first version of the log has one `score`.
  const scores = isObject(sample.scores) ? sample.scores : isObject(sample.score) ? { score: sample.score } : {};
  const values = Object.fromEntries(Object.entries(scores).map(([name, score]) => [name, fieldsOf(score).value]));
  const listed = Array.isArray(results.scores) ? results.scores.map(fieldsOf) : [];
  // Where the first scorer passed over a sample, the second must not stand in for it.
  const [lead] = listed.some(({ scorer }) => String(scorer) in values) ? listed : [];
  const scorer = labelOf(lead?.scorer, Object.keys(values)[0]);
  if (scorer === null) return { score: null, metadata: {} };
  const [name, value] = mainValue(scorer, values[scorer], labelOf(lead?.name));
  const mark = typeof value === "string" ? (WORDS.get(value.trim().toLowerCase()) ?? value) : value;
  return {
    ...scoringOf({ [name]: mark }, [name], warn),
    ...(mark !== value && { isFraction: true }),
    metadata: metadataOf({ scorer: name, scores: values }, []),
  };
}

/** Of a dictionary, the entry that the log reports first. */
function mainValue(scorer: string, value: unknown, reported: string | null): [name: string, value: unknown] {
  if (!isObject(value)) return [scorer, value];
  const key = reported !== null && reported in value ? reported : (Object.keys(value)[0] ?? "");
  return [`${scorer}.${key}`, value[key]];
}
