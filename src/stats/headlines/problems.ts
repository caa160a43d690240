import { greatest, sort } from "d3-array";
import { isFault, kindNamed } from "../../analysis/kinds/registry.ts";
import { hasBrokenTool } from "../../query/broken-tools.ts";
import { applyFilter, type Filter } from "../../query/filter.ts";
import { countBy, countOf } from "../../query/grouping.ts";
import { isScored } from "../../query/rows.ts";
import type { TableRow } from "../../query/table/table-row.ts";
import type { Causes } from "../causes/causes.ts";
import { describeExtent } from "../causes/wording.ts";
import { describeShare, type KindFigures } from "../costs.ts";
import { count, counted, percent } from "../wording.ts";
import type { Headline } from "./headline.ts";

interface Advice {
  remedy: string;
  /** The experiment that would show whether the remedy works, in words. */
  test: string;
  /** The conditions of the sharded simulation that apply it. With none, the test is made elsewhere. */
  conditions: string[];
}

/** Things to try, which no data here has shown to work. */
const ADVICE = {
  loss: {
    remedy: "Once the request is complete, restate all of it in one message, and answer that.",
    test: "Simulate three ways of restating it",
    conditions: ["recap", "snowball", "consolidate"],
  },
  tools: {
    remedy: kindNamed("tool_error").advice,
    test: "Run the agent against broken tools",
    conditions: [],
  },
  coverage: {
    remedy: "Read the riskiest failures and name the cause of each, or ask a model judge to.",
    test: "Read them, riskiest first",
    conditions: [],
  },
};

export interface TopProblem extends Advice {
  /** As that of a headline. */
  topic: string;
  name: string;
  /** What happens and how often, in a sentence. */
  extent: string;
  pick: Filter;
}

const LISTED = 3;

const MOST = 0.8;

/** Names a model that has most of the cases, though it has under half of the runs. */
function whose(rows: TableRow[], has: (row: TableRow) => boolean): string {
  const cases = rows.filter(has);
  const [model, own = 0] =
    greatest(
      countBy(cases, ({ model }) => model ?? ""),
      ([, size]) => size,
    ) ?? [];
  if (!model || own < 3 || own < MOST * cases.length) return "";
  if (2 * countOf(rows, (row) => row.model === model) >= rows.length) return "";
  return ` ${own === cases.length ? "All" : count(own)} of them are runs of ${model}.`;
}

/** Listed only where it is larger than every fault found, which would otherwise pass for the whole story. */
function unexplained(rows: TableRow[], largest: number, causes: Causes | null): TopProblem[] {
  const [scored, failed] = [countOf(rows, isScored), causes?.failed ?? countOf(rows, (row) => row.score === 0)];
  const pick = causes?.unexplained.pick ?? { outcome: ["failed"], clean: ["yes"] };
  const size = causes?.unexplained.failed ?? applyFilter(rows, pick).length;
  if (size <= largest) return [];
  const extent = `${count(failed)} of ${counted(scored, "scored conversation")} failed (${percent(failed / scored)}), and no ${causes ? "cause" : "failure mode"} was found in ${count(size)} of them.`;
  return [
    {
      topic: "coverage",
      name: causes ? "Unexplained failures" : "Failures with no finding",
      extent,
      pick,
      ...ADVICE.coverage,
    },
  ];
}

/** A clear loss over several turns, failures that nothing explains, and then the three faults that touch the most conversations. */
export function problems(
  rows: TableRow[],
  kinds: KindFigures[],
  headlines: Headline[],
  causes: Causes | null,
): TopProblem[] {
  const analysed = countOf(rows, (row) => !row.waiting);
  const failing = countOf(rows, hasBrokenTool);
  const groups = causes?.groups.filter(({ failed }) => failed > 0) ?? [];
  const faults: (TopProblem & { size: number })[] = [
    ...groups.map((group) => ({
      topic: "causes",
      name: group.title,
      extent: describeExtent(group),
      pick: group.pick,
      size: group.failed,
      remedy: group.advice,
      test: "Read them, riskiest first",
      conditions: [],
    })),
    ...(groups.length > 0 ? [] : kinds)
      .filter(({ kind }) => isFault(kind))
      .map(({ kind, share }) => ({
        topic: kind,
        name: kindNamed(kind).title,
        extent: describeShare(kind, share, analysed) + whose(rows, (row) => row.kindsFound.includes(kind)),
        pick: { mode: [kind] },
        size: share.flagged,
        remedy: kindNamed(kind).advice,
        ...(kindNamed(kind).simulation ?? { test: "Read them, riskiest first", conditions: [] }),
      })),
    {
      topic: "tools",
      name: "Broken tools",
      extent: `In ${count(failing)} of ${counted(analysed, "conversation")} (${percent(failing / analysed)}) a tool itself fails.${whose(rows, hasBrokenTool)}`,
      pick: { brokenTool: ["yes"] },
      size: failing,
      ...ADVICE.tools,
    },
  ];
  const losses = headlines.flatMap(({ topic, claim, pick }) =>
    topic === "loss" ? { topic, name: "Lost over several turns", extent: claim, pick, ...ADVICE.loss } : [],
  );
  const found = sort(
    faults.filter(({ size }) => size > 0),
    ({ size }) => -size,
  );
  return [...losses, ...unexplained(rows, found[0]?.size ?? 0, causes), ...found.slice(0, LISTED)];
}
