import type { Command } from "commander";
import { answerIn } from "../../query/checks/apply.ts";
import { inTrialOrder, TRIAL_SIZE } from "../../query/checks/trial.ts";
import type { TableRow } from "../../query/table/table-row.ts";
import { checkFigures, describeAnswer, describeFound, describePrecision, describeRulings } from "../../stats/checks.ts";
import type { Answer } from "../../transcript/check.ts";
import { UsageError } from "../errors.ts";
import type { FigureOptions } from "../options.ts";
import { PATHS, withFigures } from "../reading-options.ts";
import { readRows } from "../rows.ts";
import { print, printable, table } from "../terminal.ts";

export function addChecks(program: Command): void {
  const command = program
    .command("checks")
    .description("count what each check of --checks finds, and set it against the rulings")
    .argument("<PATH...>", PATHS)
    .option("--json", "print JSON, with the keys of the conversations and every answer")
    .option("--try", `ask each question of ${TRIAL_SIZE} conversations only, those with a ruling first`);
  withFigures(command).action(checksCommand);
}

type Answered = Answer & Pick<TableRow, "id" | "key">;

async function checksCommand(paths: string[], options: FigureOptions & { json?: boolean }): Promise<void> {
  if (!options.checks) throw new UsageError("give --checks FILE");
  if (options.try && options.ask === undefined) throw new UsageError("--try needs --ask MODEL");
  const { rows, checked } = await readRows(paths, options);
  const all = checked.outcomes.flatMap((outcome, at) => {
    const check = checked.checks[at];
    if (!check) return [];
    const passing = new Set(outcome.passing);
    const asked = inTrialOrder(
      rows.filter(({ position }) => passing.has(position)),
      check.id,
    );
    const answers = asked.flatMap((row): Answered | [] => {
      const answer = answerIn(row, check, checked.source);
      return answer ? { id: row.id, key: row.key, ...answer } : [];
    });
    const keys = rows.flatMap(({ key, position }) => (outcome.found.has(position) ? key : []));
    return { ...checkFigures(check, outcome, rows), keys, answers };
  });
  if (options.json) return print(JSON.stringify({ conversations: rows.length, checks: all }, null, 2));
  const body = all.map((one) => [
    one.id,
    describeFound(one),
    describePrecision(one.precision),
    describeRulings(one.rulings) || "–",
  ]);
  const answers = all.flatMap(({ title, answers: own }) =>
    own.length > 0 ? [printable(`${title}:`), ...own.slice(0, TRIAL_SIZE).flatMap(answerLines)].join("\n") : [],
  );
  await print([table(["Check", "Found", "Precision (95%)", "Against the rulings"], body, 4), ...answers].join("\n\n"));
}

function answerLines(answer: Answered): string[] {
  const quotes = answer.evidence.map(({ turn, quote }) => `      turn ${turn}: “${quote}”`);
  return [`  ${answer.key}  ${describeAnswer(answer)} ${answer.reason}`, ...quotes].map(printable);
}
