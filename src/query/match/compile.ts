import { DEFAULT_THRESHOLDS } from "../../analysis/thresholds.ts";
import type { Conversation } from "../../transcript/conversation.ts";
import { analysedDigestOf, listedDigestOf } from "../digest.ts";
import { METADATA_PREFIX } from "../fields.ts";
import { applyFilter } from "../filter.ts";
import { type FieldCondition, rowFieldsOf } from "../grammar/condition.ts";
import { conditionOf } from "../grammar/read.ts";
import { readValue } from "../grammar/values.ts";
import { Vocabulary } from "../grammar/vocabulary.ts";
import { DEFAULT_SETTINGS } from "../settings.ts";
import { buildRows } from "../table/build.ts";
import type { TableRow } from "../table/table-row.ts";
import { type Hit, matcherOf, Searched, searchedIds } from "./match.ts";

/** A query that can be put to one conversation at a time. */
interface CompiledQuery {
  /** The fields that it reads of a run's row. */
  fields: string[];
  /** Null where it does not match, and no hits where it matches by what it lacks. */
  match(conversation: Conversation): Hit[] | null;
}

const OF_OTHER_RUNS = "topic cause departure replies copy repeated consistency pairedWith with without".split(" ");
const OF_THE_WORKSPACE = "dataset waiting review verdict judge tag ruledOn unreviewedBy".split(" ");
/** These are known before any kind has read the run. */
const LISTED = "model task taskId condition origin family file outcome score turns toolCalls multiTurn".split(" ");

function forbids(name: string): string | undefined {
  const rule = "so it cannot be asked of one conversation alone.";
  if (OF_OTHER_RUNS.includes(name)) return `${name} depends on the other runs, ${rule}`;
  return OF_THE_WORKSPACE.includes(name) ? `${name} depends on the workspace and its reviews, ${rule}` : undefined;
}

/** Values are taken as the search box takes them, so `model:GPT-4o` finds `gpt-4o`. */
function rowHas(row: TableRow, { name, comparison, values }: FieldCondition): boolean {
  const vocabulary = new Vocabulary([row], [], []);
  const meant = values.map((typed) => {
    const reading = comparison ? undefined : readValue(name, typed, vocabulary);
    return reading && "value" in reading ? reading.value : typed;
  });
  return applyFilter([row], { [name + comparison]: meant }).length > 0;
}

/** Throws a `QueryError` that names the first problem and its place. */
export function compileQuery(text: string): CompiledQuery {
  const condition = conditionOf(text, forbids);
  const matcher = matcherOf(condition);
  const fields = [...new Set(rowFieldsOf(condition).map(({ name }) => name))];
  const isListed = fields.every((name) => LISTED.includes(name) || name.startsWith(METADATA_PREFIX));
  const rowOf = (conversation: Conversation): TableRow => {
    const digest = isListed ? listedDigestOf(conversation) : analysedDigestOf(conversation, DEFAULT_THRESHOLDS);
    return buildRows([digest], DEFAULT_SETTINGS)[0] as TableRow;
  };
  const match: CompiledQuery["match"] = (conversation) => {
    let row: TableRow | undefined;
    const hasField = (field: FieldCondition): boolean => {
      row ??= rowOf(conversation);
      return rowHas(row, field);
    };
    return matcher.hits(new Searched(conversation.messages, searchedIds(conversation), hasField));
  };
  return { fields, match };
}
