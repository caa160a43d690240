import { callOf } from "../api/envelope.ts";
import { type Fields, fieldsOf, isObject } from "../fields.ts";
import type { App } from "./app.ts";

/** One conversation of an app, inside a record. */
export interface Found {
  app: App;
  entries: unknown[];
  /** The fields round the list. Inner ones win. */
  record: Fields;
  /** The names on the way to it. */
  path: string[];
}

const MAX_DEPTH = 3;

export function findIn(record: Fields, apps: App[]): Found[] {
  const found: Found[] = [];
  const visit = (holder: Fields, outer: Fields[], path: string[]): void => {
    const around = (): Fields =>
      Object.fromEntries([...outer, holder].flatMap(Object.entries).filter(([, value]) => value !== ""));
    for (const app of apps) {
      const entries = app.entriesIn?.(holder);
      if (Array.isArray(entries)) return void found.push({ app, entries, record: around(), path });
    }
    // Beside a record's own messages, any other list is only an attachment to them.
    const names = Array.isArray(holder.messages) ? ["messages"] : Object.keys(holder);
    for (const name of names) {
      const value = holder[name];
      const app = Array.isArray(value)
        ? (appOfEntry(value[0], apps) ?? (names.length > 1 ? appOfEntry(value.at(-1), apps) : undefined))
        : undefined;
      if (app) found.push({ app, entries: value as unknown[], record: around(), path: [...path, name] });
      else if (isObject(value) && outer.length < MAX_DEPTH && !callOf(record).api)
        visit(fieldsOf(value), [...outer, holder], [...path, name]);
    }
  };
  visit(record, [], []);
  return found.filter(({ app }) => app === found[0]?.app);
}

export function appOfEntry(value: unknown, apps: App[]): App | undefined {
  if (!isObject(value)) return undefined;
  const entry = fieldsOf(value);
  return apps.find((app) => app.isEntry?.(entry));
}
