import { kindNamed } from "../analysis/kinds/registry.ts";
import type { CallError } from "../transcript/cause.ts";
import type { KindSet } from "../transcript/kind-set.ts";
import { standing } from "../transcript/label.ts";
import { AXES, eachFlagged, eachPlace, type Turns } from "./axes.ts";
import { hasBrokenTool } from "./broken-tools.ts";
import type { Test } from "./clause-key.ts";
import { comparableGroups, isComparable } from "./comparable.ts";
import { CONSISTENCIES, hasConsistency } from "./consistency.ts";
import { countBy, groupBy } from "./grouping.ts";
import { isReviewed } from "./reviews.ts";
import { isScored } from "./rows.ts";
import { START_TESTS } from "./start-times.ts";
import type { TableRow } from "./table/table-row.ts";

function kindTest(
  describe: (title: string) => string,
  passes: (kind: string, rows: TableRow[]) => (row: TableRow) => boolean,
): Test {
  return { describe: (kind) => describe(kindNamed(kind).title), passes };
}

const hasKind = kindTest(
  (title) => title,
  (kind) => (row) => row.kindsFound.includes(kind),
);

/** One side of a kind's cost. */
function costSide(flagged: boolean): Test["passes"] {
  return (kind, rows) => {
    const compared = new Set(comparableGroups(rows, kind));
    return (row) => isComparable(row, kind) && compared.has(row.group) && row.textFlagged.includes(kind) === flagged;
  };
}

/** The runs of the instructions that their model ran at least twice under that condition. */
function repeatedRuns(rows: TableRow[]): (row: TableRow) => boolean {
  const counts = new Map(
    [...groupBy(rows.filter(isRepeatable), (row) => row.group)].map(([name, own]) => [
      name,
      countBy(own, (row) => row.instruction),
    ]),
  );
  return (row) => isRepeatable(row) && (counts.get(row.group)?.get(row.instruction) ?? 0) >= 2;
}

function isRepeatable(row: TableRow): boolean {
  return isScored(row) && row.taskId !== null;
}

/** The runs whose instruction the same model also ran under the given condition. */
function pairedWith(cohort: string, rows: TableRow[]): (row: TableRow) => boolean {
  const byModel = groupBy(
    rows.filter((row) => row.cohort === cohort && isScored(row)),
    (row) => row.model,
  );
  const ran = new Map([...byModel].map(([model, own]) => [model, new Set(own.map((row) => row.instruction))]));
  return (row) => isScored(row) && (ran.get(row.model)?.has(row.instruction) ?? false);
}

export function cellValue(kind: string, axis: string, column: string): string {
  return [kind, axis, column].join(":");
}

/** Finds the first turn that puts a conversation in a heatmap cell, or null. */
export function turnInCell(cell: string, state: "flagged" | "applies"): (row: Turns) => number | null {
  const [kind = "", axisName = "", columnName = ""] = cell.split(":");
  const axis = AXES.get(axisName);
  if (!axis) return () => null;
  const column = axis.columns.indexOf(columnName);
  return (row) => {
    let first: number | null = null;
    const look = (at: number, kinds: KindSet | string, turn: number): void => {
      const isHere = at === column && (typeof kinds === "string" ? kinds === kind : kinds.includes(kind));
      if (isHere) first = Math.min(turn, first ?? turn);
    };
    (state === "flagged" ? eachFlagged : eachPlace)(row, axis, look);
    return first;
  };
}

function cellTest(state: "flagged" | "applies", describe: (title: string, place: string) => string): Test {
  return {
    describe(value) {
      const [kind = "", axis, column] = value.split(":");
      return describe(kindNamed(kind).title, `${axis} ${column}`);
    },
    passes(value) {
      const turnOf = turnInCell(value, state);
      return (row) => turnOf(row) !== null;
    },
  };
}

/** Without marks on the turns, a run that passed is solved at its last turn. */
export function solvedAt(row: TableRow): number | null {
  return row.firstRight ?? (row.score === 1 ? row.turnCount : null);
}

export function errorId({ tool, message }: CallError): string {
  return `${tool}: ${message}`;
}

export const TESTS = new Map<string, Test>([
  ["mode", hasKind],
  ["kind", hasKind],
  [
    "checked",
    kindTest(
      (name) => `Checked for ${name.toLowerCase()}`,
      (kind) => (row) => row.kindsChecked.includes(kind),
    ),
  ],
  ["with", kindTest((name) => `${name}, from text alone`, costSide(true))],
  ["without", kindTest((name) => `No ${name.toLowerCase()}, from text alone`, costSide(false))],
  ["at", cellTest("flagged", (name, place) => `${name} at ${place}`)],
  ["checkedAt", cellTest("applies", (name, place) => `Checked for ${name.toLowerCase()} at ${place}, none found`)],
  [
    "toolError",
    {
      describe: (outcome) => `Tool error: ${outcome}`,
      passes: (outcome) => (row) => row.toolErrors.some((one) => one === outcome),
    },
  ],
  [
    "errorMessage",
    { describe: (id) => id, passes: (id) => (row) => row.callErrors.some((error) => errorId(error) === id) },
  ],
  // The field of this name matches the topics that were found, and this the one that a record names itself.
  [
    "topic",
    {
      describe: (title) => `Topic: ${title || "none"}`,
      passes: (title) => (row) => title !== "" && String(row.field("topic")) === title,
    },
  ],
  ["mark", hasKind],
  ...START_TESTS,
  [
    "tool",
    {
      describe: (name) => `Calls ${name}`,
      passes: (name) => (row) => row.signal("tools").some((tool) => tool.name === name),
    },
  ],
  ["clean", { describe: () => "Checked, with no finding", passes: () => (row) => row.checked && !row.flagged }],
  [
    "tag",
    {
      describe: (tag) => `#${tag}`,
      passes: (tag) => (row) => standing(row.labels, "tag").some((label) => label.tag === tag),
    },
  ],
  [
    "unreviewedBy",
    {
      describe: (name) => `Not yet reviewed${name && ` by ${name}`}`,
      passes: (name) => (row) =>
        !isReviewed(
          row,
          row.labels.filter(({ reviewer }) => reviewer === name),
        ),
    },
  ],
  [
    "ruledOn",
    kindTest(
      (name) => `Reviewed for ${name.toLowerCase()}`,
      (mode) => (row) => standing(row.labels, "mode").some((label) => label.mode === mode),
    ),
  ],
  ["waiting", { describe: () => "Waiting for analysis", passes: () => (row) => row.waiting }],
  ["copy", { describe: () => "Also in an earlier file", passes: () => (row) => row.isCopy }],
  ["limited", { describe: () => "Not fully checked", passes: () => (row) => row.limitation !== null && !row.judge }],
  ["multiTurn", { describe: () => "More than one turn", passes: () => (row) => row.turnCount > 1 }],
  ["repeated", { describe: () => "Instructions run at least twice", passes: (_, rows) => repeatedRuns(rows) }],
  ["brokenTool", { describe: () => "A tool itself failed", passes: () => hasBrokenTool }],
  ["consistency", { describe: (value) => CONSISTENCIES.get(value) ?? value, passes: hasConsistency }],
  ["pairedWith", { describe: (cohort) => `Also run under ${cohort}`, passes: pairedWith }],
  [
    "solvedBy",
    {
      describe: (turn) => `Solved by turn ${turn}`,
      passes: (turn) => (row) => (solvedAt(row) ?? Infinity) <= Number(turn),
    },
  ],
  [
    "attempt",
    {
      describe: (number) => `Has an attempt number ${number}`,
      passes: (number) => (row) => (row.answerLengths[Number(number) - 1] ?? null) !== null,
    },
  ],
  [
    "answerAt",
    {
      describe: (turn) => `Answers at turn ${turn} with the user's facts`,
      passes: (turn) => (row) => Boolean(row.factSources[Number(turn) - 1]?.length),
    },
  ],
]);
