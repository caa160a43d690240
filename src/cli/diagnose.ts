import { ordered } from "../query/order.ts";
import type { TableRow } from "../query/table/table-row.ts";
import { type CauseGroup, type Causes, causes } from "../stats/causes/causes.ts";
import { diagnosisOf } from "../stats/causes/diagnosis.ts";
import { count, counted, percent, points } from "../stats/wording.ts";
import type { Basis, ErrorClass } from "../transcript/cause.ts";
import { readDigests } from "./digests.ts";
import type { FigureOptions } from "./options.ts";
import { checkFlags, rowsOf } from "./rows.ts";
import { print, printable, table } from "./terminal.ts";
import { matching } from "./where.ts";

interface DiagnoseOptions extends FigureOptions {
  json?: boolean;
  where?: string;
}

export async function diagnoseCommand(paths: string[], options: DiagnoseOptions): Promise<void> {
  const { rows: all } = rowsOf(await readDigests(paths, options), options);
  checkFlags(all, options);
  const rows = matching(all, "--where", options.where);
  await print(options.json ? JSON.stringify(diagnosisOf(rows), null, 2) : diagnosisText(causes(rows), rows));
}

const IN_FULL = 5;
const LISTED = 10;

const BASES: Record<Basis, string> = {
  expected: "the expected actions",
  grader: "the grader's checks",
  siblings: "passing runs of the same task",
  transcript: "the transcript alone",
  judge: "a model judge",
  reviewer: "a reviewer",
};

const CLASSES: Record<ErrorClass, string> = {
  rejected: "call rejected",
  broken: "tool broken",
  rate_limit: "rate limit",
  unknown_tool: "no such tool",
  command: "command failed",
};

function opening({ conversations, agentRuns, failed, passed, explained, groups }: Causes): string {
  const total = counted(conversations, "conversation");
  if (agentRuns === 0 && groups.length === 0) return `${total}, and none calls a tool or has expected actions. Causes are for agent runs: try summary.`;
  if (failed + passed === 0) return `${total}, none scored. ${groups.length > 0 ? "These depart from their expected actions." : "Give scores with --scores to get causes."}`;
  if (failed === 0) return `${total}, and none failed.`;
  return `${total}: ${count(failed)} failed, ${count(explained)} with a cause and ${count(failed - explained)} unexplained.`;
}

function groupText({ id, title, failed, unscored, passed, tasks, gain, bases, examples: [example], policy, advice }: CauseGroup, at: number): string {
  const worth = failed > 0 ? `A fix could gain at most ${points(gain ?? 0).replace("+", "")} points of accuracy. ${counted(passed, "passing run")} did the same. ` : "";
  const name = example && (example.taskId === null || example.taskId === example.id ? example.id : `${example.id} (task ${example.taskId})`);
  const lines = [
    `${worth}Going by ${bases.map((basis) => BASES[basis]).join(" and ")}.`,
    ...(example ? [`Example: ${name}, turn ${example.cause.turn}, step ${example.cause.step}. ${example.cause.reason}`] : []),
    ...policy.map((sentence) => `Policy: ${sentence}`),
    `Try: ${advice}`,
    `Its runs: --where ${/^[\w.]+$/.test(id) ? `cause:${id}` : `'cause:${JSON.stringify(id)}'`}`,
  ];
  return [`${at + 1}. ${title}: ${counted(failed + unscored, "run")}, ${counted(tasks, "task")}`, ...lines.map((line) => `   ${line}`)].map(printable).join("\n");
}

function diagnosisText(figure: Causes, rows: TableRow[]): string {
  const { groups, toolErrors } = figure;
  const others = groups.slice(IN_FULL).map(({ title, failed, unscored, tasks, passed }) => [title, ...[failed + unscored, tasks, passed].map(count)]);
  const errors = toolErrors.slice(0, LISTED).map((one) => [one.tool, one.message, CLASSES[one.class], count(one.calls), percent(one.recovered / one.calls)]);
  const open = rows.filter((row) => row.score !== 1 && !row.cause && row.toolCalls > 0);
  const worst = ordered(open, "risk", LISTED).map((row) => [row.id, row.riskReasons.join(". ") || "Nothing stands out", row.risk.toFixed(2)]);
  return [
    opening(figure),
    ...groups.slice(0, IN_FULL).map(groupText),
    others.length > 0 && table(["Other causes", "Runs", "Tasks", "Passing runs alike"], others, 1),
    errors.length > 0 && table(["Tool", "Error", "Kind", "Calls", "Made good"], errors, 3),
    toolErrors.length > LISTED && `${counted(toolErrors.length - LISTED, "rarer error")} left out; --json has them all.`,
    worst.length > 0 && table(["No cause, worst first", "Why it ranks high", "Risk"], worst, 2),
  ]
    .filter(Boolean)
    .join("\n\n");
}
