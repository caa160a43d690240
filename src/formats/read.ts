import type { XXHashAPI } from "xxhash-wasm";
import type { Conversation } from "../transcript/conversation.ts";
import { Thumbs } from "./agents/chatgpt/feedback.ts";
import { chatGpt } from "./agents/chatgpt/format.ts";
import { type Document, documentsOf, type Input } from "./containers/documents.ts";
import { withoutCredentials } from "./credentials.ts";
import type { ConversationEvent, DraftRecord, ReadEvent, RecordEvent, ScaleOptions, SourceRecord } from "./events.ts";
import { fieldsOf } from "./fields.ts";
import { settleForeign } from "./foreign.ts";
import type { Draft } from "./format.ts";
import { storedFormat } from "./formats.ts";
import { Gatherer } from "./gather.ts";
import { completeDraft, keyMaker, loadHasher } from "./identity.ts";
import { joinSessions } from "./join.ts";
import { parseJson } from "./json/parse.ts";
import type { Chunks } from "./json/values.ts";
import { notingLoneFiles } from "./lone-files.ts";
import type { Mapping } from "./mapping/mapping.ts";
import { UnreadableFile } from "./problem.ts";
import { readRecords } from "./records.ts";
import { onOneScale, onOwnScales } from "./scoring/one-scale.ts";
import { PackedScores } from "./scoring/packed.ts";
import { unwrapped } from "./scoring/rescored.ts";
import { type Joined, withScore } from "./scoring/scores.ts";
import { isInSessionStore, sideFilesWarning } from "./side-files.ts";
import { newsFilter } from "./unread.ts";

type Inputs = Iterable<Input> | AsyncIterable<Input>;

export const listOf = (inputs: Inputs): Input[] => (Array.isArray(inputs) ? inputs : []);

/**
 * Streams the conversations, instructions and problems of files given together, in order. Bad input never throws.
 * `listed` are the same files, where `inputs` gives them only one at a time.
 */
export function readFiles(
  inputs: Inputs,
  mappings: Mapping[] = [],
  options: ScaleOptions = {},
  listed = listOf(inputs),
): AsyncGenerator<ReadEvent> {
  const packed = new PackedScores(mappings, options, (archive) => readAsRecorded([archive], mappings, options));
  return notingLoneFiles(packed.join(readAsRecorded(inputs, mappings, options, packed, new Thumbs(listed))));
}

async function* recordsIn(
  document: Document,
  mappings: Mapping[],
  gatherer: Gatherer,
  passOver: (file: string) => void,
): AsyncGenerator<RecordEvent> {
  const events = settleForeign(document.name, readRecords(document, mappings), passOver);
  for await (const event of joinSessions(events)) yield* gatherer.add(event);
  yield* gatherer.end("file");
}

async function* recordsAgain(input: Input, file: string, mappings: Mapping[]): AsyncGenerator<RecordEvent> {
  for await (const document of documentsOf({ ...input, open: input.reopen ?? input.open })) {
    if (document.name === file) return yield* recordsIn(document, mappings, new Gatherer(), () => {});
  }
}

async function* readAsRecorded(
  inputs: Inputs,
  mappings: Mapping[],
  { scaleOf = () => undefined, isFollowed }: ScaleOptions,
  packed?: PackedScores,
  thumbs?: Thumbs,
): AsyncGenerator<ReadEvent> {
  const hasher = await loadHasher();
  const keyOf = keyMaker(hasher);
  const gatherer = new Gatherer();
  const sideFiles: string[] = [];
  const isNews = newsFilter();
  const passOver = (file: string): number => sideFiles.push(file);
  function* finished(events: Iterable<RecordEvent>): Generator<ReadEvent> {
    for (const event of events) {
      if (event.kind === "draft") yield conversationEvent(event, keyOf(event.draft, event.file), hasher);
      else if (event.kind === "instruction" || (event.kind !== "piece" && isNews(event))) yield event;
    }
  }
  for await (const input of inputs) {
    let scoreFiles: Set<string> | undefined;
    try {
      for await (const document of documentsOf(input)) {
        if (input.blob && document.name !== input.name) scoreFiles ??= await packed?.take(input);
        if (scoreFiles?.has(document.name)) continue;
        if (isInSessionStore(document.name)) {
          passOver(document.name);
          continue;
        }
        const file = document.name;
        const again = input.reopen && ((): AsyncIterable<RecordEvent> => recordsAgain(input, file, mappings));
        const records = recordsIn(document, mappings, gatherer, passOver);
        for await (const event of onOneScale(records, { file, given: scaleOf(file), again, isFollowed }))
          yield* finished([
            thumbs && event.kind === "draft" && event.format === chatGpt ? await thumbs.join(event) : event,
          ]);
      }
    } catch (error) {
      if (!(error instanceof UnreadableFile)) throw error;
      yield* finished(gatherer.add({ kind: "unreadable", file: input.name, line: null, cause: error.message }));
      yield* finished(onOwnScales(gatherer.end("file"), scaleOf));
    }
  }
  yield* finished(onOwnScales(gatherer.end("import"), scaleOf));
  yield* sideFilesWarning(sideFiles.filter((file) => !thumbs?.files.has(file)));
}

export function conversationEvent(event: DraftRecord, key: string, hasher: XXHashAPI): ConversationEvent {
  const { draft, format, file, line, source, scale, files = [file] } = event;
  return {
    kind: "conversation",
    conversation: completeDraft(draft, key, file, hasher, scale),
    source: { format: format.id, line, text: source, ...(scale && { scale }) },
    formatName: format.name,
    files,
  };
}

export function readFile(name: string, chunks: Chunks): AsyncGenerator<ReadEvent> {
  return readFiles([{ name, open: () => chunks }]);
}

/** A stored record's text without the credentials that an earlier release or its backup may have kept. */
export function cleanSource(source: Omit<SourceRecord, "line">): string {
  if (!storedFormat(source.format)) return source.text;
  return withoutCredentials(source.text, () => storedDraft(source).draft.messages);
}

/** Reads a stored record again, under the identity that it was given on import. */
export async function reread(source: Omit<SourceRecord, "line">, key: string, file: string): Promise<Conversation> {
  const { draft, changes } = storedDraft(source);
  return changes.reduce(withScore, completeDraft(draft, key, file, await loadHasher(), source.scale));
}

/** A stored record as its format reads it, and what a file of scores in its archive added. */
export function storedDraft(source: Omit<SourceRecord, "line">): { draft: Draft; changes: Joined[] } {
  const format = storedFormat(source.format);
  if (!format) throw new Error(`This conversation was stored by a newer Turnscope (format "${source.format}").`);
  const { record, changes } = unwrapped(fieldsOf(parseJson(source.text)));
  return { draft: format.read(record, () => {}), changes };
}
