import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { inProject } from "./data.ts";

/** Formats it too, so that a fit which changes no weight changes no file. */
export function writeSource(path: string, source: string): void {
  writeFileSync(inProject(path), source);
  execFileSync("npx", ["biome", "format", "--write", inProject(path)]);
  console.log(`Wrote ${path}`);
}
