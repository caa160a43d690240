import { counted } from "../../../stats/wording.ts";
import { sendable } from "../../rerun/sendable.ts";
import { runnable, type Test, type TestSet } from "../test.ts";
import { inspectTask } from "./inspect.ts";
import { promptfooConfig, promptfooProvider } from "./promptfoo.ts";

export const RUNNERS = ["inspect", "promptfoo"] as const;
export type Runner = (typeof RUNNERS)[number];

/** The rules that need Turnscope's detectors, its queries or its judge. */
const NOT_PORTABLE = ["never_shows", "never_matches", "judge"];

/** A test that lost one of its rules would pass too easily, so it is left out whole. */
export function portable(set: TestSet): Test[] {
  return runnable(set).filter(({ rules }) => rules.every(({ type }) => !NOT_PORTABLE.includes(type)));
}

/** Null where every test can be exported. */
export function describeUnportable(set: TestSet): string | null {
  const left = runnable(set).length - portable(set).length;
  if (left === 0) return null;
  return `Inspect and promptfoo do not get ${counted(left, "test")} whose rules need Turnscope's detectors, queries or judge.`;
}

/**
 * By name, the file to run first. Transcript text goes only into the JSON file, which the runner reads as data: promptfoo
 * would take any text in its config for a template, and a name that starts with file:// for a file to load.
 */
export function runnerFiles(set: TestSet, runner: Runner, main?: string): Record<string, string> {
  const stem = main ? `${main.replace(/\.\w+$/, "").replace(/[^\w.-]/g, "_")}.` : "";
  const data = `${stem}cases.json`;
  const tests = portable(set).map(({ recorded: _, messages, ...test }) => ({ ...test, messages: sendable(messages) }));
  const cases = { [data]: `${JSON.stringify({ turnscopeCases: 1, tests }, null, 2)}\n` };
  if (runner === "inspect") return { [main ?? "task.py"]: inspectTask(data), ...cases };
  const provider = `${stem}provider.mjs`;
  return {
    [main ?? "promptfooconfig.yaml"]: promptfooConfig(tests, provider),
    [provider]: promptfooProvider(data),
    ...cases,
  };
}

/** Whether a file that starts so is one that an export of tests wrote. */
export function isExported(start: string): boolean {
  return /^(?:\{\s*"turnscope(?:Tests|Cases)"|\W*Written by Turnscope)/.test(start);
}
