// Runs a model's Python and SQL in confined interpreters. An answer shares its interpreter with its tests. Changes to
// Python's modules are undone between answers, but not every trace is. In the page, only the browser limits memory.

import { z } from "zod";
import type { Outcome, Sandbox } from "./tools.ts";

/** What each interpreter needs from the build's `sandbox` folder. */
const INTERPRETERS = {
  python: { name: "Python", script: "python.js", files: ["pyodide.asm.wasm", "python_stdlib.zip"] },
  sql: { name: "SQLite", script: "sql.js", files: ["sql-wasm-browser.wasm"] },
};
type Interpreter = (typeof INTERPRETERS)[keyof typeof INTERPRETERS];

/** An interpreter, running where the platform confines it. It answers each message with one. */
export interface Guest {
  /** Rejects if the guest dies first. */
  ask(message: object): Promise<unknown>;
  stop(): void;
}

export interface OpenSandbox extends Sandbox {
  /** Ends the interpreters, and rejects any job that is not done. */
  close(): void;
}

const START_SECONDS = 120;
/** After the host itself has stalled, a reply that came in time is still waiting to be read when the timer fires. */
const LAST_LOOK_MS = 100;
const CELL = z.union([z.string(), z.number(), z.null()]);
const RESULTS = z.array(z.union([z.object({ rows: z.array(z.array(CELL)) }), z.object({ error: z.string() })]));
const LATE = Symbol("late");

/** Nothing is loaded or started before the first job. */
export function sandboxOf(
  read: (file: string) => Promise<Uint8Array>,
  launch: (script: string) => Promise<Guest>,
): OpenSandbox {
  const closing = new AbortController();
  const { signal } = closing;

  /** The reply, or why the guest died, or LATE once the time is up or the sandbox is closed. */
  function within(seconds: number, reply: Promise<unknown>): Promise<unknown> {
    return new Promise((resolve) => {
      const giveUp = (): void => settle(LATE);
      const lookOnceMore = (): void => {
        timer = setTimeout(giveUp, LAST_LOOK_MS);
      };
      let timer = setTimeout(lookOnceMore, signal.aborted ? 0 : seconds * 1000);
      function settle(outcome: unknown): void {
        clearTimeout(timer);
        signal.removeEventListener("abort", giveUp);
        resolve(outcome);
      }
      signal.addEventListener("abort", giveUp);
      reply.catch(String).then(settle);
    });
  }

  async function start({ name, script, files }: Interpreter): Promise<Guest> {
    const [code, ...contents] = await Promise.all([script, ...files].map(read));
    const guest = await launch(new TextDecoder().decode(code));
    const message = { files: Object.fromEntries(files.map((file, at) => [file, contents[at]])) };
    const reply = await within(START_SECONDS, guest.ask(message));
    if (reply === "ready") return guest;
    guest.stop();
    signal.throwIfAborted();
    throw new Error(`${name} could not be started: ${reply === LATE ? "it took too long" : reply}`);
  }

  /** One job at a time, so that a job's limit is not spent waiting. An interpreter that stopped is replaced. */
  function queue<T>(interpreter: Interpreter, schema: z.ZodType<T>): (job: { seconds: number }) => Promise<Outcome<T>> {
    let guest: Guest | undefined;
    let last: Promise<unknown> = Promise.resolve();
    signal.addEventListener("abort", () => guest?.stop());
    async function run(job: { seconds: number }, isRepeat = false): Promise<Outcome<T>> {
      signal.throwIfAborted();
      guest ??= await start(interpreter);
      const reply = await within(job.seconds, guest.ask(job));
      signal.throwIfAborted();
      const { data } = z.object({ value: schema }).safeParse(reply);
      if (data) return data;
      guest.stop();
      guest = undefined;
      if (reply === LATE) return { stopped: `stopped after ${job.seconds} s` };
      // Ctrl-C, the system or an earlier answer may have ended it, so only a second death is put down to this job.
      if (!isRepeat) return run(job, true);
      return { stopped: `${interpreter.name} stopped: ${String(reply).slice(0, 200)}` };
    }
    return (job) => {
      const outcome = last.then(() => run(job));
      last = outcome.catch(() => {});
      return outcome;
    };
  }

  return {
    python: queue(INTERPRETERS.python, z.string()),
    sql: queue(INTERPRETERS.sql, RESULTS),
    close: () => closing.abort(new Error("The sandbox was closed.")),
  };
}
