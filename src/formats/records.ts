import { isAppEntry } from "./apps/formats.ts";
import type { Document } from "./containers/documents.ts";
import { doubtOfDate } from "./dates.ts";
import type { RecordEvent } from "./events.ts";
import { isObject, kindOf } from "./fields.ts";
import type { Foreign } from "./foreign.ts";
import type { JsonValue } from "./json/pieces.ts";
import { doubtOfOne } from "./mapping/doubts.ts";
import { mixesConversations } from "./mapping/lists.ts";
import { Mapper } from "./mapping/mapper.ts";
import type { Mapping } from "./mapping/mapping.ts";
import { type Events, holdsConversation, isBareMessage, Router } from "./router.ts";

const BACKUP =
  "a workspace backup: restore it in Settings, or drop it on the page unpacked. For a command, export its conversations there";

/** Finds the records among a file's values, which can also be lists of records or of messages, and reads each. */
export async function* readRecords(
  { name: file, values }: Document,
  mappings: Mapping[],
): AsyncGenerator<RecordEvent | Foreign> {
  const mapper = new Mapper(file, mappings);
  const router = new Router(file, mapper);

  function readValue(value: unknown, line: number, text?: string): Iterable<RecordEvent | Foreign> {
    if (isObject(value)) return router.read(value, line, text);
    if (!Array.isArray(value)) return [{ kind: "foreign", line, cause: `no conversation in ${kindOf(value)}` }];
    return isBareMessage(value[0]) ? readMessages(value.map((one) => ({ value: one, line }))) : readList(value, line);
  }

  /** One level only: a list of records, or of message lists. */
  function* readList(list: unknown[], line: number): Events {
    for (const one of list) yield* readValue(Array.isArray(one) && !isBareMessage(one[0]) ? null : one, line);
  }

  /** An array of bare messages is one conversation, unless they say otherwise. */
  function* readMessages(list: Pick<JsonValue, "value" | "line">[]): Events {
    const [first] = list;
    if (!first) return;
    const messages = list.map(({ value }) => value);
    const isOfApp = isAppEntry(first.value);
    if ((!isOfApp && mixesConversations(messages)) || mapper.givenFor(first.value)) {
      for (const { value, line } of list) yield* readValue(value, line);
      return;
    }
    const cause = !isOfApp && doubtOfOne(messages.filter(isObject));
    if (cause) yield { kind: "warning", file, line: first.line, cause, remedy: "mapping" };
    yield* router.read({ messages }, first.line);
  }

  let waiting: JsonValue[] = [];
  let dateDoubt: string | undefined;
  for await (const item of values) {
    if ("cause" in item) {
      const { remains, ...problem } = item;
      if (!item.warning) mapper.lost.push({ line: item.line, remains });
      yield { kind: "foreign", ...problem };
      continue;
    }
    if (isObject(item.value) && "turnscopeBackup" in item.value) {
      yield { kind: "unreadable", file, line: item.line, cause: BACKUP };
      return;
    }
    // An event among a list's messages does not cut it in two.
    const isAmong = waiting.length > 0 && item.array === waiting[0]?.array && !holdsConversation(item.value);
    const waits = item.array !== undefined && (isBareMessage(item.value) || isAmong);
    if (waiting.length > 0 && (!waits || waiting[0]?.array !== item.array)) {
      yield* readMessages(waiting);
      waiting = [];
    }
    if (waits) waiting.push(item);
    else yield* readValue(item.value, item.line, item.text);
    // A table's dates are settled column by column.
    if (dateDoubt || item.table) continue;
    dateDoubt = doubtOfDate(item.value);
    if (dateDoubt) yield { kind: "foreign", line: item.line, cause: dateDoubt, warning: true };
  }
  yield* readMessages(waiting);
}
