import { descending } from "d3-array";
import { groupAdvice } from "../../analysis/causes/groups.ts";
import { mechanismName } from "../../analysis/causes/mechanisms.ts";
import type { Filter } from "../../query/filter.ts";
import { countBy, countOf, groupBy } from "../../query/grouping.ts";
import { isFailed } from "../../query/rows.ts";
import type { TableRow } from "../../query/table/table-row.ts";
import { type Basis, type Cause, type Pattern, UNEXPLAINED } from "../../transcript/cause.ts";
import { type ToolErrorGroup, toolErrorGroups } from "./tool-errors.ts";

export interface CauseExample extends Pick<TableRow, "ref" | "key" | "id" | "taskId"> {
  cause: Cause;
}

export interface Way {
  /** What the runs did, as in "3 runs refused at first, then gave in". */
  did: string;
  runs: number;
  advice: string;
}

/** The runs that one fix would mend. */
export interface CauseGroup extends Pattern {
  id: string;
  title: string;
  /** The failed runs that have this cause. */
  failed: number;
  /** The passing runs that do the same. */
  passed: number;
  /** The runs with no score that depart from their expectation in this way. */
  unscored: number;
  /** The instructions among the failed and the unscored runs. */
  tasks: number;
  /** The most that a fix could add to the mean score, 0 to 1. Null where nothing is scored. */
  gain: number | null;
  /** What its causes rest on, the commonest first. */
  bases: Basis[];
  /** Of different instructions, as far as there are any. */
  examples: CauseExample[];
  /** The system prompt's sentences that name the tool. */
  policy: string[];
  /** Something specific to try, for the commonest way in which it came about. */
  advice: string;
  /** The ways in which it came about, the commonest first. Runs of which that is not known are in none. */
  ways: Way[];
  pick: Filter;
}

export interface Causes {
  conversations: number;
  /** Those that call a tool or have an expectation. */
  agentRuns: number;
  passed: number;
  /** Scored, and below 1. */
  failed: number;
  /** The failed runs that have a cause. */
  explained: number;
  unexplained: { failed: number; pick: Filter };
  /** Largest first. */
  groups: CauseGroup[];
  /** Most calls first. */
  toolErrors: ToolErrorGroup[];
}

const EXAMPLES = 5;

export function causes(rows: TableRow[]): Causes {
  const passed = rows.filter(({ score }) => score === 1);
  const failed = countOf(rows, isFailed);
  const alike = countBy(passed, (row) => row.departure?.group);
  const found = rows.flatMap((row) => {
    const { cause } = row;
    return cause ? { row, cause } : [];
  });
  const policyOn = (tool: string | null, own: TableRow[]): string[] => {
    for (const row of tool ? [...own.slice(0, 20), ...passed.slice(0, 2000)] : []) {
      const named = row.policy.find((one) => one.tool === tool);
      if (named) return named.sentences.split("\n");
    }
    return [];
  };
  const groups = [...groupBy(found, ({ cause }) => cause.group)].map(([id, members]): CauseGroup => {
    const { title, kind, tool, detail } = members[0].cause;
    const own = members.filter(({ row }) => isFailed(row));
    const lost = own.reduce((sum, { row }) => sum + 1 - (row.score ?? 1), 0);
    const byTask = [...groupBy(members, ({ row }) => row.instruction).values()].sort((a, b) => b.length - a.length);
    const examples = [...byTask.map(([first]) => first), ...byTask.flatMap((runs) => runs.slice(1, EXAMPLES))];
    const byWay = [...groupBy(members, ({ cause }) => cause.how).values()].sort((a, b) => b.length - a.length);
    return {
      id,
      title,
      kind,
      tool,
      detail,
      failed: own.length,
      passed: alike.get(id) ?? 0,
      unscored: members.length - own.length,
      tasks: byTask.length,
      gain: failed + passed.length > 0 ? lost / (failed + passed.length) : null,
      bases: [...countBy(members, ({ cause }) => cause.basis)].sort((a, b) => b[1] - a[1]).map(([basis]) => basis),
      examples: examples
        .slice(0, EXAMPLES)
        .map(({ row: { ref, key, id, taskId }, cause }) => ({ ref, key, id, taskId, cause })),
      policy: policyOn(
        tool,
        members.map(({ row }) => row),
      ),
      advice: groupAdvice((byWay[0] ?? members)[0].cause),
      ways: byWay.flatMap(([{ cause }, ...rest]) => {
        const did = mechanismName(cause.how);
        return did ? { did, runs: rest.length + 1, advice: groupAdvice(cause) } : [];
      }),
      pick: { cause: [id] },
    };
  });
  const explained = countOf(found, ({ row }) => isFailed(row));
  return {
    conversations: rows.length,
    agentRuns: countOf(rows, (row) => row.toolCalls > 0 || row.fault?.basis === "expected"),
    passed: passed.length,
    failed,
    explained,
    unexplained: { failed: failed - explained, pick: { cause: [UNEXPLAINED] } },
    groups: groups.sort((a, b) => b.failed - a.failed || b.unscored - a.unscored || descending(b.id, a.id)),
    toolErrors: toolErrorGroups(rows),
  };
}
