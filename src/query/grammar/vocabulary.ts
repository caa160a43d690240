import { allKinds, idsOf } from "../../analysis/kinds/registry.ts";
import { TOOL_OUTCOMES } from "../../transcript/analysis.ts";
import { MARK_KINDS } from "../../transcript/signals.ts";
import { TESTS } from "../clauses.ts";
import { CONSISTENCIES } from "../consistency.ts";
import { FIELDS, fieldNamed, METADATA_PREFIX, valueIn } from "../fields.ts";
import { QUANTITIES } from "../quantities.ts";
import { tagsIn } from "../reviews.ts";
import { toolCounts } from "../signal-filters.ts";
import { BEFORE, SINCE } from "../start-times.ts";
import type { TableRow } from "../table/table-row.ts";
import { loosely } from "./nearest.ts";
import type { NamedDataset } from "./print.ts";

/** Tests that take no value of their own, and are written `clean:yes` or `clean:no`. */
export const FLAGS = ["clean", "waiting", "copy", "limited", "multiTurn", "repeated", "brokenTool"];
export const COUNTED_TESTS = ["solvedBy", "attempt", "answerAt"];
const KIND_TESTS = ["mode", "kind", "checked", "with", "without", "ruledOn"];

/** The tests worth offering, in words. The others serve the charts. */
const TEST_LABELS = new Map([
  ["mode", "Failure mode"],
  ["kind", "Kind of finding"],
  ["toolError", "Tool error"],
  ["mark", "Marked call"],
  ["tool", "Tool called"],
  ["tag", "Tag"],
  [SINCE, "Started on or after"],
  [BEFORE, "Started before"],
  ["checked", "Checked for a kind"],
  ["ruledOn", "Reviewed for a kind"],
  ["unreviewedBy", "Not yet reviewed by"],
  ["consistency", "Outcome over repeated runs"],
  ["solvedBy", "Solved by turn"],
  ["pairedWith", "Also run under a condition"],
  ...FLAGS.map((name) => [name, TESTS.get(name)?.describe("yes") ?? name] as const),
]);
const FIRST_OFFERED = [
  "model",
  "task",
  "condition",
  "outcome",
  "mode",
  "score",
  "risk",
  "turns",
  "toolCalls",
  "shards",
];
const INTERNAL = ["setup", "instruction"];
const BUILT_IN = [...FIELDS.keys(), ...QUANTITIES.keys(), ...TESTS.keys()];

export function labelOf(name: string): string {
  return TEST_LABELS.get(name) ?? (fieldNamed(name) ?? QUANTITIES.get(name))?.label ?? name;
}

/** The names and values that a query can use on these conversations. */
export class Vocabulary {
  readonly offered: string[];
  private readonly values = new Map<string, string[] | null>();

  constructor(
    readonly rows: TableRow[],
    readonly datasets: NamedDataset[],
    private readonly metadataKeys: string[],
  ) {
    const metadata = metadataKeys.map((key) => METADATA_PREFIX + key);
    const names = new Set([
      ...FIRST_OFFERED,
      ...FIELDS.keys(),
      ...TEST_LABELS.keys(),
      ...QUANTITIES.keys(),
      ...metadata,
    ]);
    this.offered = [...names].filter((name) => !INTERNAL.includes(name));
  }

  /** A metadata field needs its prefix only where a built-in one has its name. */
  nameFor(typed: string): string | undefined {
    const isSame = (name: string): boolean => loosely(name) === loosely(typed);
    const builtIn = BUILT_IN.find(isSame);
    if (builtIn) return builtIn;
    const keys = typed.startsWith(METADATA_PREFIX) ? [typed.slice(METADATA_PREFIX.length), typed] : [typed];
    const key =
      keys.find((one) => this.metadataKeys.includes(one)) ??
      this.metadataKeys.find((one) => isSame(one) || isSame(METADATA_PREFIX + one));
    return key === undefined ? undefined : METADATA_PREFIX + key;
  }

  /** Null where there is no list of them. */
  valuesOf(name: string): string[] | null {
    if (!this.values.has(name)) this.values.set(name, this.findValues(name));
    return this.values.get(name) ?? null;
  }

  private findValues(name: string): string[] | null {
    const field = fieldNamed(name === "pairedWith" ? "condition" : name);
    const recorded = name === "topic" ? (this.valuesOf(METADATA_PREFIX + name) ?? []).filter(Boolean) : [];
    if (field) return [...new Set([...this.rows.map((row) => valueIn(field, row)), ...recorded])];
    if (name === "tag") return tagsIn(this.rows);
    if (name === "consistency") return [...CONSISTENCIES.keys()];
    if (name === "mark") return [...MARK_KINDS];
    if (name === "tool") return [...toolCounts(this.rows).keys()];
    if (name === "toolError") return [...TOOL_OUTCOMES];
    return KIND_TESTS.includes(name) ? idsOf(allKinds()) : FLAGS.includes(name) ? ["yes", "no"] : null;
  }
}
