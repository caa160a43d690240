import { readFileSync } from "node:fs";

/** What release 0.1 wrote in Chromium, from made-up transcripts, a scripted judge and a scripted Lab run. Never edit it. */
export const released = (name) => readFileSync(new URL(`fixtures/release-0.1/${name}`, import.meta.url), "utf8");

/** Puts a dumped profile into IndexedDB. It uses nothing outside itself, so that it can be run in a page. */
export async function loadProfile([text, name]) {
  const revived = (value) => {
    if (value === null || typeof value !== "object") return value;
    if (Array.isArray(value)) return value.map(revived);
    if (value.$ === "undefined") return undefined;
    if (value.$) return new globalThis[value.$](revived(value.of)).valueOf();
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, revived(item)]));
  };
  const profile = revived(JSON.parse(text));
  Object.assign(globalThis.localStorage ?? {}, profile.localStorage);
  const request = indexedDB.open(name, profile.version);
  request.onupgradeneeded = () => {
    for (const { name, keyPath, indexes, rows } of profile.stores) {
      const store = request.result.createObjectStore(name, { keyPath });
      for (const index of indexes) store.createIndex(...index);
      for (const row of rows) store.put(row);
    }
  };
  await new Promise((resolve) => request.addEventListener("success", resolve));
  request.result.close();
}
