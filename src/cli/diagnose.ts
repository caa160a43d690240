import { type Command, Option } from "commander";
import { ordered } from "../query/order.ts";
import type { TableRow } from "../query/table/table-row.ts";
import { type CauseGroup, type Causes, causes } from "../stats/causes/causes.ts";
import { diagnosedRun, diagnosisOf } from "../stats/causes/diagnosis.ts";
import {
  describeBases,
  describeCauses,
  describeExtent,
  describeWays,
  ERROR_NAMES,
  gainText,
} from "../stats/causes/wording.ts";
import { count, counted, percent } from "../stats/wording.ts";
import type { FigureOptions } from "./options.ts";
import { printWithRuns } from "./print-runs.ts";
import { PATHS, withFigures } from "./reading-options.ts";
import { readRows } from "./rows.ts";
import { print, printable, table } from "./terminal.ts";

export function addDiagnose(program: Command): void {
  const command = program
    .command("diagnose")
    .description("say why agent runs failed, grouped by what one fix would mend")
    .argument("<PATH...>", PATHS)
    .option("--json", "print JSON, with each run's cause and risk")
    .addOption(
      new Option("--markdown", "print a brief of the largest cause, to paste into a coding assistant").conflicts(
        "json",
      ),
    )
    .addOption(new Option("--cause <ID>", "the brief of this cause").implies({ markdown: true }).conflicts("json"));
  withFigures(command).action(
    async (paths: string[], options: FigureOptions & { json?: boolean; markdown?: boolean; cause?: string }) => {
      if (options.markdown) return (await import("./brief.ts")).briefCommand(paths, options);
      const { rows } = await readRows(paths, options);
      if (options.json) await printWithRuns(diagnosisOf(rows), rows, diagnosedRun);
      else await print(diagnosisText(causes(rows), rows));
    },
  );
}

const IN_FULL = 5;
const LISTED = 10;

function groupText(
  { id, title, failed, unscored, passed, tasks, gain, bases, examples: [example], policy, advice, ways }: CauseGroup,
  at: number,
): string {
  const name =
    example &&
    (example.taskId === null || example.taskId === example.id ? example.id : `${example.id} (task ${example.taskId})`);
  const lines = [
    failed > 0
      ? `${describeExtent({ failed, tasks, passed })} The most that a fix could gain: ${gainText(gain ?? 0)}.`
      : `${counted(unscored, "unscored run")}, ${counted(tasks, "task")}.`,
    `${describeBases(bases)}.`,
    ...(ways.length > 1 ? [`How: ${describeWays(ways)}.`] : []),
    ...(example
      ? [`Example: ${name}, turn ${example.cause.turn}, step ${example.cause.step}. ${example.cause.reason}`]
      : []),
    ...policy.map((sentence) => `Policy: ${sentence}`),
    `Try: ${advice}`,
    `Its runs: --where ${/^[\w.]+$/.test(id) ? `cause:${id}` : `'cause:${JSON.stringify(id)}'`}`,
  ];
  return [`${at + 1}. ${title}`, ...lines.map((line) => `   ${line}`)].map(printable).join("\n");
}

function diagnosisText(figure: Causes, rows: TableRow[]): string {
  const { groups, toolErrors } = figure;
  const others = groups
    .slice(IN_FULL)
    .map(({ title, failed, unscored, tasks, passed }) => [title, ...[failed + unscored, tasks, passed].map(count)]);
  const errors = toolErrors
    .slice(0, LISTED)
    .map((one) => [
      one.tool,
      one.message,
      ERROR_NAMES[one.class],
      count(one.calls),
      percent(one.recovered / one.calls),
    ]);
  const open = rows.filter((row) => row.score !== 1 && !row.cause && row.toolCalls > 0);
  const worst = ordered(open, "risk", LISTED).map((row) => [
    row.id,
    row.riskReasons.join(". ") || "Nothing stands out",
    row.risk.toFixed(2),
  ]);
  return [
    describeCauses(figure),
    ...groups.slice(0, IN_FULL).map(groupText),
    others.length > 0 && table(["Other causes", "Runs", "Tasks", "Passing runs alike"], others, 1),
    errors.length > 0 && table(["Tool", "Error", "Kind", "Calls", "Made good"], errors, 3),
    toolErrors.length > LISTED &&
      `${counted(toolErrors.length - LISTED, "rarer error")} left out; --json has them all.`,
    worst.length > 0 && table(["No cause, worst first", "Why it ranks high", "Risk"], worst, 2),
  ]
    .filter(Boolean)
    .join("\n\n");
}
