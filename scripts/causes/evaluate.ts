import { departs } from "../../src/analysis/causes/align.ts";
import { alignedCalls } from "../../src/analysis/causes/side-by-side.ts";
import type { TableRow } from "../../src/query/table/table-row.ts";
import type { Conversation } from "../../src/transcript/conversation.ts";
import { splitTurns } from "../../src/transcript/turns.ts";
import { dataFolder, groupBy } from "../detectors/data.ts";
import { agentRx, type Marked, whoAndWhen } from "../detectors/measures/first-step.ts";
import { auroc, figure, mean } from "../detectors/metrics.ts";
import { isHeldOut, loadCoding, loadService, rowsOf, sourceOf, withoutExpectation, withoutOutcome } from "./data.ts";

interface Case {
  run: Conversation;
  row: TableRow;
}

/** Each source is read by itself, as a user would drop it. */
function casesOf(runs: Conversation[], hide = (run: Conversation): Conversation => run): Case[] {
  return [...groupBy(runs, sourceOf).values()].flatMap((own) =>
    rowsOf(own.map(hide)).map((row, at) => ({ run: own[at] as Conversation, row })),
  );
}

/** A smaller source says too little to be called the worst. */
const LEAST = 10;
const sourcesIn = (cases: Case[]): [string, Case[]][] => [...groupBy(cases, ({ run }) => sourceOf(run))];

function share(name: string, cases: Case[], holds: (one: Case) => unknown, direction = 1): void {
  const rate = (own: Case[]): number => own.filter(holds).length / own.length;
  const told = (own: Case[]): string => `${own.filter(holds).length} of ${own.length} (${figure(rate(own))})`;
  const [worst] = sourcesIn(cases)
    .filter(([, own]) => own.length >= LEAST)
    .sort((a, b) => direction * (rate(a[1]) - rate(b[1])));
  console.log(`  ${name}: ${told(cases)}${worst ? `; worst ${worst[0]}, ${told(worst[1])}` : ""}`);
}

function ranking(name: string, cases: Case[]): void {
  const areas = sourcesIn(cases).flatMap(([source, own]) => {
    const area = (of: (one: Case) => number): number =>
      auroc(own.map((one) => ({ truth: one.run.score === 0, value: of(one) })));
    const failed = own.filter(({ run }) => run.score === 0).length;
    return Math.min(failed, own.length - failed) < 3
      ? []
      : { source, runs: own.length, risk: area(({ row }) => row.risk), length: area(({ run }) => run.messages.length) };
  });
  const ahead = areas.filter(({ risk, length }) => risk > length).length;
  console.log(
    `  ${name}: AUROC ${figure(mean(areas.map(({ risk }) => risk)))}, length ${figure(mean(areas.map(({ length }) => length)))}; ahead in ${ahead} of ${areas.length}`,
  );
  for (const { source, runs, risk, length } of areas)
    console.log(`      ${figure(risk)} ${figure(length)} ${source} (${runs})`);
}

function measure(service: Conversation[], coding: Conversation[]): void {
  const failed = casesOf(service).filter(({ run }) => run.score === 0);
  share("failed runs with a cause", failed, ({ row }) => row.cause);
  const passed = casesOf(
    service.filter(({ score }) => score === 1),
    withoutOutcome,
  );
  share("passing runs with one, outcome hidden", passed, ({ row }) => row.cause, -1);
  share(
    "  telecom alone",
    passed.filter(({ run }) => run.task === "telecom"),
    ({ row }) => row.cause,
    -1,
  );
  for (const [name, counts] of [
    ["that counts", departs],
    ["of any kind", () => true],
  ] as const) {
    const wrongAt = ({ run }: Case): number | undefined =>
      alignedCalls(run)?.find(
        (line) => line.actual && !line.actual.byUser && !line.actual.handoff && line.status !== "same" && counts(line),
      )?.actual?.turn;
    share(`cause at most two turns before the first unexpected change ${name}`, failed.filter(wrongAt), (one) =>
      [0, 1, 2].includes((wrongAt(one) ?? 0) - (one.row.cause?.turn ?? -9)),
    );
  }
  const passing = new Set(service.filter(({ score }) => score === 1).map((run) => `${sourceOf(run)} ${run.taskId}`));
  const stripped = casesOf(service, withoutExpectation).filter(
    ({ run }) => run.score === 0 && run.taskId && passing.has(`${sourceOf(run)} ${run.taskId}`),
  );
  share("explained by siblings, expectation stripped", stripped, ({ row }) => row.cause?.basis === "siblings");
  const blind = casesOf(service, (run) => withoutExpectation(withoutOutcome(run)));
  const repeats = new Set(blind.filter(({ row }) => row.disagreement !== null).map(({ run }) => sourceOf(run)));
  ranking(
    "risk where runs repeat",
    blind.filter(({ run }) => repeats.has(sourceOf(run))),
  );
  ranking(
    "risk where they do not",
    blind.filter(({ run }) => !repeats.has(sourceOf(run))),
  );
  const models = service
    .filter(({ file }) => /airline-50/.test(file) && !file.includes("toolorchestra"))
    .map((run) => ({ ...run, file: "airline-50, models together" }));
  ranking(
    "risk across models",
    casesOf(models, (run) => withoutExpectation(withoutOutcome(run))),
  );
  const code = casesOf(coding);
  ranking("risk on coding runs", code);
  share(
    "failed coding runs with a cause",
    code.filter(({ run }) => run.score === 0),
    ({ row }) => row.cause,
  );
  share(
    "passing coding runs that do the same",
    code.filter(({ run }) => run.score === 1),
    ({ row }) => row.departure,
  );
}

function againstPeople(name: string, marked: Marked[]): void {
  const places = marked.map(({ run, message }) => {
    const cause = rowsOf([{ ...run, score: 0 }])[0]?.cause;
    const { turns } = splitTurns(run.messages);
    const turn = turns.find(({ messages }) => message && messages.includes(message))?.index ?? turns.length + 1;
    return {
      apart: cause ? cause.turn - turn : null,
      isStep: cause && turns[cause.turn - 1]?.steps[cause.step - 1]?.message === message,
    };
  });
  const count = (holds: (place: (typeof places)[number]) => unknown): number => places.filter(holds).length;
  console.log(
    `  ${name}, ${marked.length} runs: a cause in ${count(({ apart }) => apart !== null)}, the same turn in ${count(({ apart }) => apart === 0)}, within one turn in ${count(({ apart }) => apart !== null && Math.abs(apart) <= 1)}, the same step in ${count(({ isStep }) => isStep)}`,
  );
}

const data = dataFolder();
const [service, coding] = [await loadService(data), await loadCoding(data)];
for (const heldOut of [false, true]) {
  if (process.env.TURNSCOPE_PART === (heldOut ? "written" : "held-out")) continue;
  console.log(heldOut ? "Held out" : "The runs that the rules were written on");
  const isIn = (run: Conversation): boolean => isHeldOut(run) === heldOut;
  measure(service.filter(isIn), coding.filter(isIn));
  if (!heldOut) continue;
  const marked = await agentRx(data);
  againstPeople("AgentRx", marked);
  if (marked[0]) againstPeople("Who&When", whoAndWhen(data, withoutExpectation(marked[0].run)));
}
