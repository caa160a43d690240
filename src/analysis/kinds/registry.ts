import type { Check, CheckName } from "../../transcript/check.ts";
import { KIND_ID } from "../../transcript/finding.ts";
import { BUILT_IN } from "./built-in.ts";
import type { Kind } from "./kind.ts";

const byId = new Map<string, Kind>();
let ordered: Kind[] = [];
let withoutChecks: Kind[] = [];
let checks: Check[] = [];
let borrowed = new Map<string, Kind>();

const GROUPS: Kind["group"][] = ["modes", "checks", undefined, "calls"];

function arrange(): void {
  ordered = [...byId.values()].sort((a, b) => GROUPS.indexOf(a.group) - GROUPS.indexOf(b.group));
  withoutChecks = ordered.filter(({ group }) => group !== "checks");
}

/** Gives a function that takes the kind out again. */
export function registerKind(kind: Kind): () => void {
  const { id } = kind;
  if (!KIND_ID.test(id)) throw new Error(`The id "${id}" may hold only lower-case letters, digits and _.`);
  if (byId.has(id)) throw new Error(`There is already a kind of finding with the id "${id}".`);
  byId.set(id, kind);
  arrange();
  return () => {
    byId.delete(id);
    arrange();
  };
}

for (const kind of BUILT_IN) registerKind(kind);

/** A check has no rule here: `query/checks` lays its findings over the rows, so that nothing else is analysed again. */
function kindOfCheck({ id, title, description, advice = "" }: Check): Kind {
  const does = description ?? `matches the check “${title}”`;
  return { id, title, description: does, advice, version: 0, group: "checks", applies: () => false, find: () => [] };
}

/** Puts these in place of the checks that were registered. */
export function setChecks(given: Check[]): void {
  for (const { id } of checkKinds()) byId.delete(id);
  checks = given;
  for (const check of checks) if (!byId.has(check.id)) byId.set(check.id, kindOfCheck(check));
  arrange();
}

/** Has these checks registered for as long as some synchronous work takes. */
export function underChecks<Result>(given: Check[], work: () => Result): Result {
  const before = checks;
  setChecks(given);
  try {
    return work();
  } finally {
    setChecks(before);
  }
}

export function checkNamed(id: string): Check | undefined {
  return checks.find((check) => check.id === id);
}

export function checkKinds(): Kind[] {
  return ordered.filter(({ group }) => group === "checks");
}

/** The names of the checks among some kinds. */
export function checkNames(kinds: string[]): CheckName[] {
  return [...new Set(kinds)]
    .map(kindNamed)
    .flatMap(({ id, title, description, group }) => (group === "checks" ? { kind: id, title, description } : []));
}

/** Shows checks under the names that came with a link or a line, until it is called with none. */
export function borrowNames(names: CheckName[] = []): void {
  const foreign = names.filter(({ kind }) => !withoutChecks.some(({ id }) => id === kind));
  borrowed = new Map(foreign.map(({ kind: id, ...name }) => [id, kindOfCheck({ id, ...name })]));
}

export function underNames<Result>(names: CheckName[] | undefined, render: () => Result): Result {
  borrowNames(names);
  try {
    return render();
  } finally {
    borrowNames();
  }
}

/** The kinds that an analysis runs: all but the checks. */
export function detectors(): Kind[] {
  return withoutChecks;
}

/** What a model judge is asked to look for. */
export function judgedKinds(): Kind[] {
  return withoutChecks.filter(({ id }) => isFailure(id));
}

export function isRegistered(id: string): boolean {
  return byId.has(id);
}

/** The four modes, the user's checks, the other failures, then the kinds that describe calls. */
export function allKinds(): Kind[] {
  return ordered;
}

export function failureKinds(): Kind[] {
  return ordered.filter(({ id }) => isFailure(id));
}

export function failureModes(): Kind[] {
  return ordered.filter(({ group }) => group === "modes");
}

/** Whether a finding of this kind is shown beside its turn, and asks for a reviewer's ruling. */
export function isFailure(id: string): boolean {
  return byId.get(id)?.group !== "calls";
}

/** Whether a finding of this kind says that its conversation went wrong. */
export function isFault(id: string): boolean {
  return isFailure(id) && !byId.get(id)?.canBeRight;
}

export function faultIds(): string[] {
  return idsOf(ordered).filter(isFault);
}

/** A label or a link can name a kind that is not registered here. It then goes by its id. */
export function kindNamed(id: string): Omit<Kind, "applies" | "find"> {
  return borrowed.get(id) ?? byId.get(id) ?? { id, version: 0, title: id, description: `shows “${id}”`, advice: "" };
}

export function idsOf(kinds: Kind[]): string[] {
  return kinds.map(({ id }) => id);
}

export function kindVersions(): Record<string, number> {
  return Object.fromEntries(withoutChecks.map(({ id, version }) => [id, version]));
}
