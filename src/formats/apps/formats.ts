import { group } from "d3-array";
import { mainModel, modelIn } from "../entries.ts";
import { EmptyRecord, type Fields, fieldsOf, isObject, labelOf, listOf, metadataOf, type Warn } from "../fields.ts";
import type { Assembled, Draft, Format, Piece } from "../format.ts";
import { readRunFields } from "../run-fields.ts";
import { adk } from "./adk.ts";
import type { App } from "./app.ts";
import { autoGen } from "./autogen.ts";
import { aiStudio, libreChat, mastra, openWebUi } from "./chat-apps.ts";
import { cline } from "./cline.ts";
import { copilotCli } from "./copilot-cli.ts";
import { appOfEntry, type Found, findIn } from "./find.ts";
import { geminiCli } from "./gemini-cli.ts";
import { openCode } from "./opencode.ts";
import { openHands } from "./openhands.ts";
import { pydanticAi } from "./pydantic-ai.ts";
import { rasa } from "./rasa.ts";
import { SESSION_LOGS } from "./session-logs.ts";
import { VOICE_APPS } from "./voice.ts";
import { vsCodeChat } from "./vscode-chat.ts";

const APPS: App[] = [
  ...[openWebUi, libreChat, aiStudio, mastra, adk, pydanticAi, autoGen, rasa],
  ...[geminiCli, copilotCli, vsCodeChat, openCode, openHands, cline, ...SESSION_LOGS, ...VOICE_APPS],
];

export function isAppEntry(value: unknown): boolean {
  return appOfEntry(value, APPS) !== undefined;
}

/** Each app's format asks about one record in turn. */
let latest: { record: Fields; found: Found[] } | undefined;

function foundIn(record: Fields): Found[] {
  if (latest?.record !== record) latest = { record, found: findIn(record, APPS) };
  return latest.found;
}

/** Records that hold whole conversations. */
export const APP_FORMATS = APPS.map(
  (app): Format => ({
    id: app.id,
    name: app.name,
    matches: (record) => foundIn(record)[0]?.app === app,
    gather: app.gather,
    split(whole) {
      const all = foundIn(whole).flatMap((found) => bySession(found.entries, app).map((own) => ({ ...found, own })));
      if (all.length < 2) return [{ record: whole, id: null }];
      // Conversations that are listed under names of their own go by those names.
      const depth = all[0]?.path.findIndex((name, at) => all.some(({ path }) => path[at] !== name)) ?? -1;
      return all.map(({ record, path, own }) => {
        const id = path[depth] ?? null;
        const rest = app.entriesIn?.(record) ? record : { ...shortFields(record), messages: own };
        return { record: { ...rest, id }, id };
      });
    },
    read(whole, warn) {
      const [found] = findIn(whole, [app]);
      return readApp(app, found?.entries ?? listOf(whole.messages, "messages"), found?.record ?? whole, warn);
    },
  }),
);

/** Entries saved one to a line or to a file. They are stored as `{ entries }`. */
export const APP_LOG_FORMATS = APPS.flatMap((app): Format[] => {
  const { log: scope, isEntry } = app;
  if (!scope || !isEntry) return [];
  return [
    {
      id: `${app.id}-log`,
      name: app.name,
      matches: isEntry,
      gather: { scope, claimsFile: true, assemble: (pieces) => assemble(pieces, app) },
      read: (record, warn) => readApp(app, listOf(record.entries, "entries"), {}, warn),
    },
  ];
});

function assemble(pieces: Piece[], app: App): Assembled[] {
  const files = group(pieces, ({ file }) => file);
  // A file of one entry is a part of what its folder holds, or of the session that it names.
  const placeOf = ({ file, value }: Piece): unknown =>
    files.get(file)?.length === 1 ? (app.sessionOf?.(fieldsOf(value)) ?? file.replace(/[^/\\]*$/, "")) : file;
  return [...group(pieces, placeOf).values()]
    .flatMap((own) => bySession(own, app, ({ value }) => value))
    .map((own) => ({ record: { entries: own.map(({ value }) => value) }, pieces: own }));
}

function bySession<Item>(items: Item[], { sessionOf }: App, entryOf = (item: Item): unknown => item): Item[][] {
  if (!sessionOf || items.length === 0) return [items];
  const sessions = items.map((item) => labelOf(sessionOf(fieldsOf(entryOf(item)))));
  let session = sessions.find(Boolean);
  const sessionAt = (_: Item, at: number): unknown => {
    session = sessions[at] ?? session;
    return session;
  };
  return [...group(items, sessionAt).values()];
}

/** Addresses of recordings can be signed, and so are as good as credentials. */
const NOT_METADATA = /url$|transcript$|token$/;

function shortFields(record: Fields): Fields {
  const isShort = ([name, value]: [string, unknown]): boolean =>
    name === "metadata" || (typeof value !== "object" && !NOT_METADATA.test(name));
  return Object.fromEntries(Object.entries(record).filter(isShort));
}

function readApp(app: App, list: unknown[], record: Fields, warn: Warn): Draft {
  const entries = list.filter(isObject).map(fieldsOf);
  if (entries.length < list.length)
    warn(`${list.length - entries.length} of its entries are no objects, and were left out`);
  const { details = {}, ...own } = app.read(entries, record);
  if (own.messages.every(({ role, thread }) => role === "system" || (role === "log" && !thread)))
    throw new EmptyRecord(`a conversation of ${app.name} with no messages was left out`);
  const run = readRunFields(shortFields(record), [], warn);
  const session = entries.map((entry) => app.sessionOf?.(entry)).find(Boolean);
  return {
    ...run,
    ...own,
    ...((own.score ?? null) === null ? { score: run.score } : { isFraction: true }),
    id: labelOf(own.id, run.id, record.session_id, session),
    model: own.modelOfReplies ? null : (own.model ?? mainModel(entries.map(modelIn)) ?? run.model),
    metadata: { ...run.metadata, ...metadataOf(details, []) },
  };
}
