import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const folders = (process.env.PATH ?? "").split(delimiter);

export function onPath(names: string[]): string | undefined {
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** The user's own Chromium. Where there is none, Playwright's is used. */
export const executablePath: string | undefined = process.env.CHROMIUM || onPath(NAMES);
