import { createHash } from "node:crypto";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import type { Plugin } from "vite";
import { bundle } from "./bundle.ts";

/** The page never asks for these, or only when a visitor opens that sample. One sample is kept, for use offline. */
const NOT_KEPT = /\.(md|cjs)$|^sample\/(?!simulation)/;

/** Writes the service worker, with the list of all that the build made. */
export function serviceWorker(): Plugin {
  return {
    name: "service-worker",
    applyToEnvironment: ({ name }) => name === "client",
    async writeBundle({ dir = "" }) {
      const files = [];
      for (const entry of await readdir(dir, { recursive: true, withFileTypes: true })) {
        const path = join(entry.parentPath, entry.name);
        const url = relative(dir, path).replaceAll(sep, "/");
        if (!entry.isFile() || NOT_KEPT.test(url)) continue;
        files.push({
          url,
          revision: createHash("sha256")
            .update(await readFile(path))
            .digest("hex")
            .slice(0, 16),
        });
      }
      const define = { FILES: JSON.stringify(files), "process.env.NODE_ENV": '"production"' };
      await writeFile(join(dir, "service-worker.js"), await bundle("app/offline/service-worker.ts", "iife", define));
    },
  };
}
