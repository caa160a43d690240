// Any record, read by a mapping: docs/import.md

import { openAiChat } from "../api/openai-chat.ts";
import {
  type Fields,
  fieldsOf,
  isObject,
  labelOf,
  listOf,
  RecordError,
  type Scoring,
  scoringOf,
  type Warn,
} from "../fields.ts";
import type { Draft, Format } from "../format.ts";
import { onScale } from "../scoring/scale.ts";
import { entriesOf, fromExchange } from "./entries.ts";
import { layoutOf, scorePath } from "./layout.ts";
import type { LostRow } from "./lost-rows.ts";
import { type Mapping, mappingSchema } from "./mapping.ts";
import { isNamed, NAMES } from "./names.ts";
import { decoded, isBlank, plain, stepsTo, valueAt } from "./paths.ts";
import { roleOfSpeaker } from "./speakers.ts";
import { assembleRows, type Settled, settledSchema } from "./stored.ts";
import { withTotals } from "./totals.ts";

/** Records of no known format are stored as `{ mapping, records, settled }`, and so read the same way for good. */
export const mapped: Format = {
  id: "mapped",
  name: "Mapped fields",
  matches: () => false,
  read(stored, warn) {
    const mapping = mappingSchema.safeParse(stored.mapping).data;
    if (!mapping) throw new RecordError("its mapping was made by a newer Turnscope");
    const records = listOf(stored.records, "records").filter(isObject);
    const settled = stored.settled ? settledSchema.safeParse(stored.settled).data : undefined;
    return settled ? readSettled(records, mapping, settled, warn) : readMapped(records, mapping, warn);
  },
};

/** The format of one file under one mapping. It gives each warning once, since a guess holds for the whole file. */
export function mappedFormat(mapping: Mapping, name: string, lost: LostRow[]): Format {
  const warned = new Set<string>();
  const format: Format = {
    ...mapped,
    name,
    read: (stored, warn) =>
      mapped.read(stored, (cause) => {
        if (!warned.has(cause) || cause.includes("unscored")) warn(cause);
        warned.add(cause);
      }),
  };
  const layout = layoutOf(mapping);
  const joinsExchanges = !mapping.history && (mapping.id ?? mapping.order) !== undefined;
  if (layout === "conversation" || (layout === "exchange" && !joinsExchanges)) return format;
  return {
    ...format,
    gather: {
      scope: "file",
      assemble: (rows, report) => assembleRows(rows, mapping, lost, report),
    },
  };
}

function readSettled(stored: Fields[], mapping: Mapping, { cast, order, totals, lost }: Settled, warn: Warn): Draft {
  const records = withTotals(order?.map((at) => stored[at] ?? {}) ?? stored, totals ?? {}, mapping);
  const draft = readMapped(records, { ...mapping, roles: { ...cast, ...mapping.roles } }, (cause) =>
    warn(cast && cause.includes("names that are not roles") ? opensAsAssistant(mapping) : cause),
  );
  if (cast || order) draft.keyedBy = readMapped(stored, mapping, () => {});
  if (lost === undefined) return draft;
  const text = `line ${lost} could not be read, so this conversation is incomplete and unscored: mend that line`;
  warn(text);
  const messages = [{ role: "log" as const, name: "lost row", text }, ...draft.messages];
  const facts = Object.entries(draft.metadata ?? {}).filter(([name]) => !isNamed(name, NAMES.score));
  return { ...draft, messages, score: null, metadata: { ...Object.fromEntries(facts), incomplete: true } };
}

const opensAsAssistant = ({ role }: Mapping): string =>
  `"${role}" holds names that are not roles, so the one who greets the others is read as the assistant; a mapping can say otherwise`;

function readMapped(records: Fields[], mapping: Mapping, warn: Warn): Draft {
  const values = (path: string | undefined): unknown[] =>
    records.map((record) => valueAt(record, path)).filter((value) => !isBlank(value));
  const score = scorePath(mapping);
  for (const path of [mapping.id, score, mapping.model, mapping.task, mapping.taskId, mapping.condition]) {
    if (path !== undefined && !records.some((record) => stepsTo(record, path)))
      warn(`the mapping names "${path}", which the record lacks`);
  }
  const messages = messagesOf(records, mapping, warn);
  const draft = openAiChat.read({ ...siblingsOf(records, mapping), messages }, score ? () => {} : warn);
  const label = (name: "id" | "model" | "task" | "taskId" | "condition"): string | null =>
    (mapping[name] === undefined ? draft[name] : labelOf(values(mapping[name]).at(-1)))?.trim() ?? null;
  return {
    ...draft,
    id: label("id"),
    model: label("model"),
    task: label("task"),
    taskId: label("taskId"),
    condition: label("condition"),
    ...(score !== undefined && { isFraction: false, ...scaled(values(score).at(-1), score, mapping, warn) }),
  };
}

function scaled(written: unknown, path: string, { scale }: Mapping, warn: Warn): Scoring {
  const scoring = scoringOf({ [path]: written }, [path], warn);
  return scale ? { score: onScale(scoring, scale, warn), isFraction: true } : scoring;
}

function messagesOf(records: Fields[], mapping: Mapping, warn: Warn): Fields[] {
  const { messages } = mapping;
  if (messages !== undefined) return entriesOf(valueAt(records[0], messages), mapping, messages, warn);
  if (layoutOf(mapping) === "message") return entriesOf(records, mapping, "rows", warn);
  const isEmpty = (row: Fields): boolean =>
    [mapping.prompt, mapping.reply].every((path) => isBlank(valueAt(row, path)));
  if (records.every(isEmpty)) throw new RecordError(`"${mapping.prompt}" and "${mapping.reply}" are both empty`);
  const exchanges = records.map((record) => fromExchange(record, mapping, warn));
  // Where each prompt is the whole history so far, only what follows the last exchange is new.
  return exchanges.reduce((said, next) => {
    const repeats = next.length > said.length && said.every(({ content }, at) => content === next[at]?.content);
    for (const entry of next.slice(repeats ? said.length : 0)) said.push(entry);
    return said;
  }, []);
}

/** The fields around the conversation, from the record's top down to the list. Of many rows, those that all agree on. */
function siblingsOf(records: Fields[], mapping: Mapping): Fields {
  const [first = {}] = records;
  const steps = mapping.messages === undefined ? null : stepsTo(first, mapping.messages);
  const own = steps ? [] : [mapping.role, mapping.text, mapping.prompt, mapping.reply, mapping.history, mapping.order];
  const isOwn = (name: string): boolean => own.some((path) => plain(path?.split(".")[0] ?? "") === plain(name));
  const holders = steps ?? records.map((holder) => ({ holder, key: "" }));
  const fields = new Map(lastOfExchanges(first, mapping));
  const disputed = new Set<string>();
  for (const { holder, key } of holders) {
    for (const [name, value] of Object.entries(fieldsOf(holder))) {
      if (plain(name) === plain(key) || isBlank(value) || isOwn(name)) continue;
      if (!steps && /success/.test(name) && isOfTool(holder, mapping)) continue;
      // A score or a model can be given turn by turn. The last stands for the run.
      const isLatest = steps || isNamed(name, [...NAMES.score, ...NAMES.model]);
      if (!isLatest && fields.has(name) && JSON.stringify(fields.get(name)) !== JSON.stringify(value))
        disputed.add(name);
      fields.set(name, value);
    }
  }
  const system = fields.get("system_prompt") ?? fields.get("system_message");
  if (typeof system === "string" && !fields.has("system")) fields.set("system", system);
  // Beside a list of messages, a `response` is the reply to them. Beside rows, it is a column like any other.
  return Object.fromEntries(
    [...fields].filter(([name]) => !disputed.has(name) && (steps || !/^(response|completion|choices)$/.test(name))),
  );
}

/** Such a row's `success` is that of its own call, and not the run's. */
function isOfTool(row: Fields, mapping: Mapping): boolean {
  if (mapping.role === undefined) return false;
  const { observation, tool_name, tool_call_id } = fieldsOf(row);
  const role = roleOfSpeaker(String(valueAt(row, mapping.role)), mapping);
  return role === "tool" || labelOf(observation, tool_name, tool_call_id) !== null;
}

/** The model and the score that a record's exchanges give turn by turn, as rows would. */
function lastOfExchanges(record: Fields, { messages, prompt }: Mapping): [string, unknown][] {
  if (messages === undefined || prompt === undefined) return [];
  return [decoded(valueAt(record, messages))]
    .flat()
    .flatMap((exchange) => Object.entries(fieldsOf(exchange)))
    .filter(([name, value]) => isNamed(name, [...NAMES.score, ...NAMES.model]) && !isBlank(value));
}
