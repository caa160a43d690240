import { group } from "d3-array";
import type { Row } from "../../query/rows.ts";
import { isOutOfScope, type Scope } from "../../transcript/signals.ts";
import { type Design, designOf } from "./design.ts";
import { callsOf, type Run, runOf } from "./runs.ts";

/** The tools that the baseline used, by member: the runs of one instruction, or the instructions of one task. */
class Precedents {
  private readonly members = new Map<string, string[]>();
  private readonly users = new Map<string, number>();

  constructor(
    units: Run[][],
    private readonly memberOf: (row: Row) => string,
  ) {
    for (const runs of units) for (const run of runs) this.add(run);
  }

  private add({ row, signals }: Run): void {
    // A run without calls is not judged. As a precedent it would make the baseline alone seem to stray.
    if (signals.tools.length === 0) return;
    const member = this.memberOf(row);
    const used = this.members.get(member) ?? [];
    this.members.set(member, used);
    for (const { name } of signals.tools) {
      if (used.includes(name)) continue;
      used.push(name);
      this.users.set(name, (this.users.get(name) ?? 0) + 1);
    }
  }

  get isEnough(): boolean {
    return this.members.size > 1;
  }

  get tools(): string[] {
    return [...this.users.keys()];
  }

  /**
   * How far a tool is without precedent, from 0 to 1. A member is judged against the others. A run from outside would
   * have one more to match and so stray less, so it gets its average over leaving each member out.
   */
  novelty(tool: string, row: Row): number {
    const users = this.users.get(tool) ?? 0;
    if (users !== 1) return Number(users === 0);
    const own = this.members.get(this.memberOf(row));
    return own ? Number(own.includes(tool)) : 1 / this.members.size;
  }
}

/** What the runs of one instruction are held to, on either side. */
interface Yardstick {
  declared: Scope | null;
  /** The baseline's other runs of the instruction. */
  repeats: Precedents | null;
  /** The baseline's other instructions of the task, for what neither of those covers. */
  neighbours: Precedents | null;
}

function declaredBy(runs: Run[]): Scope | null {
  return runs.find(({ signals }) => signals.scope)?.signals.scope ?? null;
}

function eachYardstick(design: Design, take: (runs: Run[], yardstick: Yardstick) => void): void {
  const enough = (precedents: Precedents): Precedents | null => (precedents.isEnough ? precedents : null);
  const byTask = new Map<string | null | undefined, Precedents | null>();
  for (const [task, units] of group(design.baseline, ([run]) => run?.row.task)) {
    byTask.set(task, enough(new Precedents(units, ({ instruction }) => instruction)));
  }
  const neighboursOf = ([run]: Run[]): Precedents | null => byTask.get(run?.row.task) ?? null;
  if (design.paired) {
    for (const [at, own] of design.baseline.entries()) {
      const runs = own.concat(design.candidate[at] ?? []);
      const repeats = own.length > 1 ? enough(new Precedents([own], ({ key }) => key)) : null;
      take(runs, { declared: declaredBy(runs), repeats, neighbours: neighboursOf(runs) });
    }
    return;
  }
  // Unpaired, only a baseline run has repeats to match, and a declaration that one side lacks would be unfair to the other.
  const bothDeclare = design.baseline.some(declaredBy) && design.candidate.some(declaredBy);
  for (const runs of design.baseline.concat(design.candidate)) {
    take(runs, { declared: bothDeclare ? declaredBy(runs) : null, repeats: null, neighbours: neighboursOf(runs) });
  }
}

function strayness({ declared, repeats, neighbours }: Yardstick, row: Row, tool: string, isWrite: boolean): number {
  if (declared?.operations.includes(tool)) return 0;
  if (repeats) return repeats.novelty(tool, row);
  if (declared && isOutOfScope(declared, tool, isWrite)) return 1;
  return neighbours?.novelty(tool, row) ?? 0;
}

function isKnown({ declared, repeats, neighbours }: Yardstick): boolean {
  return Boolean(declared ?? repeats ?? neighbours);
}

function setStrays(run: Run, yardstick: Yardstick): void {
  const calls = callsOf(run);
  if (calls === 0 || !isKnown(yardstick)) return;
  let [strayReads, strayWrites] = [0, 0];
  for (const { name, reads, writes } of run.signals.tools) {
    if (reads > 0) strayReads += reads * strayness(yardstick, run.row, name, false);
    if (writes > 0) strayWrites += writes * strayness(yardstick, run.row, name, true);
  }
  run.outOfScope = { reads: strayReads / calls, writes: strayWrites / calls };
}

/** Gives every run of the design its `outOfScope`. */
export function judgeScope(design: Design): void {
  eachYardstick(design, (runs, yardstick) => {
    for (const run of runs) setStrays(run, yardstick);
  });
}

/** Where there is no baseline, only what the task declares can count. */
export function judgeDeclaredScope(run: Run): void {
  setStrays(run, { declared: run.signals.scope, repeats: null, neighbours: null });
}

/** The scope that a comparison holds one of its runs to, for marking that run's calls. Null where it has none. */
export function scopeFor(baseline: Row[], candidate: Row[], ref: string): Scope | null {
  let scope: Scope | null = null;
  eachYardstick(designOf({ baseline: baseline.map(runOf), candidate: candidate.map(runOf) }), (runs, yardstick) => {
    const run = runs.find(({ row }) => row.ref === ref);
    if (!run || !isKnown(yardstick)) return;
    const { declared, repeats, neighbours } = yardstick;
    const writers = new Set(run.signals.tools.filter(({ writes }) => writes > 0).map(({ name }) => name));
    const used = run.signals.tools.map(({ name }) => name);
    const names = new Set([...(declared?.operations ?? []), ...((repeats ?? neighbours)?.tools ?? []), ...used]);
    const operations = [...names].filter((name) => strayness(yardstick, run.row, name, writers.has(name)) < 1);
    scope = { operations, coversReads: true };
  });
  return scope;
}
