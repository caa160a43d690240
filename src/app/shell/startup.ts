import type { Watch } from "../../engine/watch/feed.ts";
import { connection } from "../../store/connection.ts";
import type { ImportFile } from "../../store/model.ts";
import { keepOffline } from "../offline/register.ts";
import { watchStore } from "../state/durability.ts";
import { startImport } from "../state/importing.ts";
import { remembered } from "../state/remembered.ts";

const LAST_LAUNCH = "turnscope.launch";
let started = false;

export async function startUp(): Promise<void> {
  if (started) return;
  started = true;
  watchStore();
  keepOffline();
  // The reader of a link came for that, and an import would lead away from it.
  if (!location.hash.startsWith("#/share/")) await importPreloaded();
}

/** The command gives its files to the page that knows its launch. */
async function importPreloaded(): Promise<void> {
  const launch = new URLSearchParams(location.search).get("launch");
  if (!launch) return;
  const folder = `preload/${encodeURIComponent(launch)}/`;
  const offer: { files: string[]; watch?: Watch } | null = await fetch(folder)
    .then((response) => response.json())
    .catch(() => null);
  if (!offer) return;
  const { files, watch } = offer;
  if (files.length > 0) await importOnce(launch, folder, files);
  if (watch) await (await import("../watch/start.ts")).startWatching(new URL(folder, location.href).href, watch);
}

/** Each launch is imported once, so a reload does not bring a deleted dataset back. */
async function importOnce(launch: string, folder: string, names: string[]): Promise<void> {
  // Unsaved data does not outlive a reload, so there the files are imported each time.
  const saved = await connection().opened.then(
    ({ unsaved }) => !unsaved,
    () => false,
  );
  if (saved && remembered.getItem(LAST_LAUNCH) === launch) return;
  await startImport({
    async files(signal) {
      const files: ImportFile[] = [];
      for (const [at, name] of names.entries()) {
        const blob = await fetch(folder + at, { signal })
          .then((response) => (response.ok ? response.blob() : Promise.reject()))
          .catch(() => Promise.reject(new Error(`${name} could not be fetched from the turnscope command.`)));
        files.push({ name, blob });
      }
      return files;
    },
  });
  if (saved) remembered.setItem(LAST_LAUNCH, launch);
}
