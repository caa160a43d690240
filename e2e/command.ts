import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

export const BUILT = fileURLToPath(new URL("../dist/node/cli/main.js", import.meta.url));

export const fixture = (name) => fileURLToPath(new URL(`../tests/fixtures/${name}`, import.meta.url));

/** Runs the built command to its end. */
export async function turnscope(args, { input = "", env = {} } = {}) {
  const child = spawn(process.execPath, [BUILT, ...args], {
    env: { ...process.env, OPENAI_API_KEY: "", OPENAI_BASE_URL: "", ...env },
  });
  child.stdin.end(input);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { stdout, stderr, status };
}

export const linesOf = ({ stdout }) =>
  stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

/** Starts the workbench on a free port. */
export async function serve(args = [], command = [process.execPath, BUILT]) {
  const child = spawn(command[0], [...command.slice(1), ...args, "--port", "0", "--no-open"]);
  const failed = once(child, "close").then(async () => Promise.reject(new Error(await text(child.stderr))));
  const [url] = await Promise.race([once(child.stdout, "data"), failed]);
  const printed = String(url).trim();
  return { url: printed.split("?")[0], printed, stop: (signal) => child.kill(signal) };
}
