/** Installs and starts the outside programs that trials need. They are kept apart from the project's own packages. */

import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const BUILT = fileURLToPath(new URL("../dist/node/cli/main.js", import.meta.url));
const PEERS = process.env.TURNSCOPE_PEERS ?? join(homedir(), ".cache", "turnscope-peers");

export const run = promisify(execFile);

/** Gives the folder of a Python environment or of npm packages, which is installed once. */
export async function installed(name: string, registry: "pypi" | "npm", packages: string[]): Promise<string> {
  const folder = join(PEERS, name);
  const done = join(folder, "installed");
  if (existsSync(done)) return folder;
  console.error(`installing ${packages.join(", ")} in ${folder}`);
  await mkdir(PEERS, { recursive: true });
  if (registry === "npm") await run("npm", ["install", "--ignore-scripts", "--prefix", folder, ...packages]);
  else {
    await run("uv", ["venv", "--allow-existing", folder]);
    await run("uv", ["pip", "install", "--python", folder, ...packages]);
  }
  await writeFile(done, "");
  return folder;
}

/** All the environment that a peer gets: none of the user's keys or proxies, and no calls home. */
export function quietEnvironment(home: string): Record<string, string> {
  return {
    PATH: process.env.PATH ?? "",
    HOME: home,
    USER: "user",
    DO_NOT_TRACK: "1",
    MLFLOW_DISABLE_TELEMETRY: "true",
    LITELLM_LOCAL_MODEL_COST_MAP: "True",
  };
}

/** Starts `turnscope collect` on a free port. */
export async function startCollect(folder: string): Promise<{ child: ChildProcess; url: URL }> {
  const args = [BUILT, "collect", "-o", folder, "--port", "0", "--no-open"];
  const child = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "ignore"] });
  const failed = once(child, "exit").then(() =>
    Promise.reject(new Error('collect did not start; run "npm run build"')),
  );
  const [printed] = await Promise.race([once(child.stdout, "data"), failed]);
  return { child, url: new URL(String(printed)) };
}
