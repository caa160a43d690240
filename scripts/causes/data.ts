import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Results } from "../../src/analysis/results.ts";
import { digestOf } from "../../src/query/digest.ts";
import { DEFAULT_SETTINGS } from "../../src/query/settings.ts";
import { buildRows } from "../../src/query/table/build.ts";
import type { TableRow } from "../../src/query/table/table-row.ts";
import type { Conversation } from "../../src/transcript/conversation.ts";
import { load, loadTau } from "../detectors/data.ts";

/** Set aside before any run was read: a whole domain, whole models, and every repository but one. */
const HELD_OUT = /retail|agentrx|rollouts|sft|claude|grok-4|qwen|reshaped|coding\/runs\/(?!django)/;

export const isHeldOut = ({ file }: Conversation): boolean => HELD_OUT.test(file);

/** The runs of one domain in one file. */
export const sourceOf = ({ file }: Conversation): string =>
  file.startsWith("coding") ? "coding" : file.replace(/^formats\/|\.jsonl?$/g, "");

export async function loadService(data: string): Promise<Conversation[]> {
  return [...(await loadTau(data)), ...(await load(data, "labelled/agentrx/tau_dataset_full.json"))];
}

export async function loadCoding(data: string): Promise<Conversation[]> {
  const results = readFileSync(join(data, "coding/results.csv"), "utf8");
  const runs = await load(data, "coding/runs");
  return runs.map((run) => ({
    ...run,
    score: Number(results.includes(`${/([^/]+)\.traj/.exec(run.file)?.[1]},True`)),
  }));
}

export function rowsOf(runs: Conversation[]): TableRow[] {
  return buildRows(
    runs.map((run) => digestOf(new Results(run))),
    DEFAULT_SETTINGS,
  );
}

/** Without the score, and without the grader's checks, which would give it away. */
export function withoutOutcome({ expectation, ...run }: Conversation): Conversation {
  return { ...run, score: null, bestScore: null, expectation: expectation && { ...expectation, checks: [] } };
}

export function withoutExpectation({
  expectation: _,
  metadata: { expected_actions: __, ...metadata },
  ...run
}: Conversation): Conversation {
  return { ...run, metadata };
}
