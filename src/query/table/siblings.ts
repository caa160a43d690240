import { mean } from "d3-array";
import { asCause } from "../../analysis/causes/groups.ts";
import { againstSiblings, signatureOf } from "../../analysis/causes/siblings.ts";
import type { Disagreement } from "../../analysis/risk/agent.ts";
import type { Cause } from "../../transcript/cause.ts";
import { countBy, countOf, groupBy } from "../grouping.ts";
import type { Row } from "../rows.ts";

/** A failed run is compared with this many passing runs that differ from each other. */
const MOST_SIBLINGS = 8;

/** Ids such as 0 and 1 recur in every benchmark, so without a task they do not say which runs are siblings. */
const hasBareId = ({ task, taskId }: Row): boolean => task === null && /^\d+$/.test(taskId ?? "");

/** Numbers the files, alike for those whose runs call mostly the same tools. */
function domainsOf(rows: Row[]): Map<string, number> {
  const domains: Set<string>[] = [];
  const placed = [...groupBy(rows, ({ file }) => file)].map(([file, own]): [string, number] => {
    const tools = new Set(own.slice(0, 200).flatMap(({ signals }) => signals.tools.map(({ name }) => name)));
    const at = domains.findIndex(
      (known) => 2 * countOf([...tools], (tool) => known.has(tool)) >= Math.min(tools.size, known.size),
    );
    for (const tool of tools) domains[at]?.add(tool);
    return [file, at < 0 ? domains.push(tools) - 1 : at];
  });
  return new Map(placed);
}

function unlikeIn(runs: Row[]): Row[] {
  if (runs.length < 2) return runs;
  return [...groupBy(runs, (run) => signatureOf(run.changes)).values()].slice(0, MOST_SIBLINGS).map(([first]) => first);
}

/** What the other runs of its instruction tell of an agent's run. Each part is worked out when first asked for. */
export class Siblings {
  private readonly byInstruction: Map<string, Row[]>;
  private readonly domains: Map<string, number>;
  /** By instruction, and then by group. Those of all groups are under null. */
  private readonly passing = new Map<string, Map<string | null, Row[]>>();
  private readonly causes = new Map<Row, Cause | null>();
  private readonly shares = new Map<Row, Disagreement | null>();

  constructor(rows: Row[]) {
    const agents = rows.some((row) => row.toolCalls > 0 && row.changes.length > 0) ? rows : [];
    this.domains = domainsOf(agents.filter(hasBareId));
    this.byInstruction = groupBy(
      agents.filter((row) => row.taskId !== null && !row.waiting),
      (row) => this.keyOf(row),
    );
  }

  private keyOf(row: Row): string {
    return row.instruction + (hasBareId(row) ? this.domains.get(row.file) : "");
  }

  private runsLike(row: Row): Row[] {
    return this.byInstruction.get(this.keyOf(row)) ?? [];
  }

  /** Those of the row's own model and condition, where any passed, since another policy may want other changes. */
  private passingRuns(row: Row): Row[] {
    const key = this.keyOf(row);
    let byGroup = this.passing.get(key);
    if (!byGroup) {
      const passed = this.runsLike(row).filter(({ score }) => score === 1);
      const groups: [string | null, Row[]][] = [[null, passed], ...groupBy(passed, ({ group }) => group)];
      byGroup = new Map(groups.map(([group, own]) => [group, unlikeIn(own)]));
      this.passing.set(key, byGroup);
    }
    return (byGroup.get(row.group) ?? byGroup.get(null) ?? []).filter((run) => run !== row);
  }

  /** What the rules would give as the cause, had the run failed. */
  causeOf(row: Row): Cause | null {
    const { fault } = row;
    if (!fault && this.byInstruction.size === 0) return null;
    let cause = this.causes.get(row);
    if (cause === undefined) {
      const compared = againstSiblings(row, this.passingRuns(row));
      const isOwnBetter =
        fault && (fault.basis !== "transcript" || fault.kind === "cut_off" || fault.kind === "tool_error");
      const best = isOwnBetter ? fault : (compared?.fault ?? fault);
      cause = best && asCause(best, compared?.nearest.ref);
      this.causes.set(row, cause);
    }
    return cause;
  }

  /** It reads no score. Null where there is no other run to compare. */
  disagreement(row: Row): Disagreement | null {
    if (this.byInstruction.size === 0 || this.runsLike(row).length < 2) return null;
    if (!this.shares.has(row)) {
      const runs = this.runsLike(row);
      const signatures = runs.map(({ changes }) => signatureOf(changes));
      const counts = countBy(signatures, (signature) => signature);
      const shares = signatures.map((signature) => (runs.length - (counts.get(signature) ?? 0)) / (runs.length - 1));
      const overall = mean(shares) ?? 0;
      const canTell = runs.some(({ toolCalls }) => toolCalls > 0);
      for (const [at, run] of runs.entries()) this.shares.set(run, canTell ? { own: shares[at] ?? 0, overall } : null);
    }
    return this.shares.get(row) ?? null;
  }
}
