import { sort } from "d3-array";
import { checkNamed, isFault, kindNamed } from "../../analysis/kinds/registry.ts";
import { loadHasher } from "../../formats/identity.ts";
import { groupBy } from "../../query/grouping.ts";
import type { TableRow } from "../../query/table/table-row.ts";
import type { Conversation } from "../../transcript/conversation.ts";
import { standing } from "../../transcript/label.ts";
import type { ChatTool } from "../model/chat.ts";
import { agentOf, type Choice } from "./choose.ts";
import {
  actingGuards,
  type Candidate,
  candidatesFor,
  type Found,
  inWords,
  restrainedGuards,
  wordedGuards,
} from "./derive.ts";
import { Knowledge } from "./knowledge.ts";
import { RunRecord } from "./run-record.ts";
import { callRules, TESTS_VERSION, type Test, type TestSet } from "./test.ts";
import { Toolbox } from "./toolbox.ts";
import { verdictOf } from "./verdict.ts";

export interface Loaded {
  conversation: Conversation;
  /** The tools that its record defines. */
  tools: ChatTool[];
}

interface Run {
  row: TableRow;
  record: RunRecord;
  tools: ChatTool[];
}

const GUARDS_A_TASK = 2;
const GUARDS_A_TOOL = 5;
/** With fewer tasks, holding some back would leave too little on either side. */
const FEWEST_TO_HOLD_BACK = 6;
const HELD_BACK = 1 / 3;

const agentIn = ({ row }: Run): string => agentOf(row);
const taskIn = ({ row }: Run): string => agentOf(row) + row.instruction;
const recordsOf = (runs: Run[]): RunRecord[] => runs.map(({ record }) => record);
const toolOf = (test: Test): string | null => callRules(test, "never_calls", "calls")[0]?.tool ?? null;
const titleOf = (found: Found): string => found.title ?? kindNamed(found.kind).title;

/** Cuts tests and guards from the runs of a choice. `loaded` has each of its `needed` rows, by key. With no `name`, a set is named for its one fault. */
export async function makeTests(name: string, choice: Choice, loaded: Map<string, Loaded>): Promise<TestSet> {
  const byRef = new Map(choice.needed.map(({ ref, key }) => [ref, loaded.get(key)]));
  const runs = choice.needed.flatMap((row): Run | [] => {
    const [own, passing] = [row.ref, row.score === 1 ? row.ref : row.cause?.sibling].map((ref) => byRef.get(ref ?? ""));
    return own ? { row, tools: own.tools, record: new RunRecord(own.conversation, passing?.conversation) } : [];
  });
  const cutter = new Cutter(runs);
  const failing = new Set(choice.failures);
  const failures = runs.flatMap((run) => {
    const test = failing.has(run.row) && cutter.testOf(run, choice.kinds);
    return test ? { run, test } : [];
  });
  const checked = failures.filter(({ test }) => test.rules.length > 0);
  const { h64ToString: hash } = await loadHasher();
  const tasks = sort(new Set(checked.map(({ test }) => test.task)), (task) => hash(task));
  const held = new Set(tasks.length < FEWEST_TO_HOLD_BACK ? [] : tasks.slice(0, Math.round(tasks.length * HELD_BACK)));
  const tests = [
    ...sort(
      failures,
      ({ test }) => test.title,
      ({ test }) => test.task,
    ).map(({ test }) => ({ ...test, heldBack: test.rules.length > 0 && held.has(test.task) })),
    ...sort(
      cutter.guardsFor(checked),
      ({ title }) => title,
      ({ task }) => task,
    ),
  ];
  const faults = new Set(failures.map(({ test }) => test.title));
  return {
    turnscopeTests: TESTS_VERSION,
    name: name || (faults.size === 1 ? [...faults].join() : ""),
    tests: withOwnTitles([...groupBy(tests, ({ id }) => id).values()].map(([test]) => test)),
  };
}

/** The tests of one cause would share its title. Where each comes from goes first, since a list cuts a title's end. */
function withOwnTitles(tests: Test[]): Test[] {
  const taken = new Map<string, number>();
  return tests.map((test) => {
    const place = `${/^\d+$/.test(test.task) ? "Task " : ""}${test.task}, turn ${test.from?.turn}`;
    const times = (taken.get(place + test.title) ?? 0) + 1;
    taken.set(place + test.title, times);
    return { ...test, title: `${place}${times > 1 ? ` (${times})` : ""}: ${test.title}` };
  });
}

class Cutter {
  private readonly byTask: Map<string, Run[]>;
  private readonly toolboxes: Map<string, Toolbox>;

  constructor(private readonly runs: Run[]) {
    this.byTask = groupBy(runs, taskIn);
    this.toolboxes = new Map([...groupBy(runs, agentIn)].map(([agent, own]) => [agent, new Toolbox(recordsOf(own))]));
  }

  /** One with no rules where the run gives nothing to check. */
  testOf(run: Run, asked: string[]): Test | undefined {
    const { row, record } = run;
    const kinds = asked.filter((kind) => row.kindsFound.includes(kind));
    const knowledge = this.knowledgeOf(run);
    const isWanted = (kind: string): boolean => (kinds.length > 0 ? kinds.includes(kind) : isFault(kind));
    const faults: Found[] =
      row.cause && (kinds.length === 0 || isWanted(row.cause.kind))
        ? [row.cause]
        : row.findings.filter(({ kind }) => isWanted(kind));
    for (const found of record.obstacle ? [] : faults) {
      const candidates = candidatesFor(record, found, knowledge).map((one) => ({
        ...one,
        rules: one.rules.map((rule) => knowledge.fair(one.place, rule, one.answers)),
      }));
      const [worded] = isPutInWords(row, found) ? inWords(record, found) : [];
      const test = this.firstBorneOut(run, candidates, false) ?? (worded && this.cut(run, worded));
      if (test)
        return {
          ...test,
          title: titleOf(found),
          reason: found.reason ?? (worded ? "" : verdictOf(test, test.recorded).reason),
        };
    }
    const [first] = faults;
    const place = (first && record.placeOf(first)) ?? record.places.at(-1);
    const about = { title: first ? titleOf(first) : "Unexplained", reason: whyNot(record, first) };
    return place && { ...this.cut(run, { place, rules: [] }), ...about };
  }

  /**
   * Passing runs of the tests' tasks. Those alone would let "never cancel" win wherever no such task wants a
   * cancellation, so each tool also gets runs of other tasks that rightly used it, and that rightly did not.
   */
  guardsFor(checked: { run: Run; test: Test }[]): Test[] {
    const guards = new Map<Run, Test>();
    const failing = new Set(checked.map(({ run }) => run));
    const isFree = (run: Run): boolean =>
      run.row.score === 1 && !run.record.obstacle && !guards.has(run) && !failing.has(run);
    const add = (runs: Run[], most: number, candidatesOf: (record: RunRecord) => Candidate[]): void => {
      const limit = guards.size + most;
      for (const run of runs) {
        const guard = guards.size < limit && this.firstBorneOut(run, candidatesOf(run.record), true);
        if (guard) guards.set(run, { ...guard, guard: true, title: guardTitle(guard), reason: "This run passed." });
      }
    };
    for (const [task, [{ test }]] of groupBy(checked, ({ run }) => taskIn(run))) {
      const tool = toolOf(test);
      add(this.byTask.get(task)?.filter(isFree) ?? [], GUARDS_A_TASK, (record) => [
        ...wordedGuards(record, test.rules, test.from?.turn ?? 1),
        ...actingGuards(record, tool),
        ...(tool ? restrainedGuards(record, tool, false) : []),
      ]);
    }
    for (const [agent, own] of groupBy(checked, ({ run }) => agentIn(run))) {
      for (const tool of new Set(own.flatMap(({ test }) => toolOf(test) ?? []))) {
        const onePerTask = (uses: boolean): Run[] => {
          const alike = this.runs.filter(
            (run) =>
              isFree(run) && agentIn(run) === agent && run.row.changes.some(({ name }) => name === tool) === uses,
          );
          return [...groupBy(alike, taskIn).values()].map(([run]) => run);
        };
        add(onePerTask(true), GUARDS_A_TOOL, (record) => actingGuards(record, tool));
        add(onePerTask(false), GUARDS_A_TOOL, (record) => restrainedGuards(record, tool, true));
      }
    }
    return [...guards.values()];
  }

  /** A test that the recorded move does not fail would prove nothing, and nor would a guard that it does not pass. */
  private firstBorneOut(run: Run, candidates: Candidate[], passed: boolean): Test | undefined {
    for (const candidate of candidates) {
      const test = this.cut(run, candidate);
      if (test.messages.length > 0 && verdictOf(test, test.recorded).passed === passed) return test;
    }
    return undefined;
  }

  private cut(run: Run, { place, rules, answers = [] }: Candidate): Test {
    const { key, id, model, taskId } = run.row;
    const { turn, step } = place;
    return {
      ...{ id: `${key}-${turn}.${step}`, guard: false, heldBack: false, title: "", reason: "", task: taskId ?? id },
      ...{ from: { key, id, model, turn, step }, rules, answers, ...run.record.cut(place) },
      tools: this.toolboxes.get(agentIn(run))?.toolsOf(run.record, run.tools) ?? [],
      lookups: this.knowledgeOf(run).lookups(place),
    };
  }

  private knowledgeOf(run: Run): Knowledge {
    return new Knowledge(run.record, recordsOf(this.byTask.get(taskIn(run))?.filter((other) => other !== run) ?? []));
  }
}

function guardTitle(guard: Test): string {
  const [never] = callRules(guard, "never_calls");
  const [call] = guard.recorded.at(-1)?.toolCalls ?? [];
  return never ? `Rightly does not call ${never.tool}` : call ? `Rightly calls ${call.name}` : "Rightly replies";
}

function isPutInWords({ labels }: TableRow, { basis, kind, turn }: Found): boolean {
  if (checkNamed(kind)?.question) return true;
  if (basis) return basis === "reviewer" || basis === "judge";
  return standing(labels, "mode").some((label) => label.present && label.mode === kind && label.turn === turn);
}

function whyNot({ lines, obstacle }: RunRecord, found: Found | undefined): string {
  if (!found) return "It has no cause and no finding.";
  if (obstacle) return obstacle;
  if (found.kind === "cut_off" || found.kind === "tool_error")
    return "A tool, a limit or an error ended it, and the record holds no bad move.";
  if (lines?.some((line) => line.status !== "same" && (line.expected ?? line.actual)?.byUser))
    return "The change was the user's to make, so there is no call of the model's to check.";
  if (found.how === "user_chose")
    return "The user chose the wrong value, so a good model would have made the same call.";
  if (found.kind === "wrong_argument" && lines)
    return "The right value had not come up in the conversation or in a recorded lookup.";
  if (found.kind === "missing_action" && lines)
    return "The id that the change needs had not come up, and no recorded lookup leads to it.";
  return "The fault does not show in the move alone, as when it rests on what the user said next.";
}
