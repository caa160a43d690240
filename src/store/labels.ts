import { group } from "d3-array";
import { cleared, type Label, type Remark, slotOf, stands } from "../transcript/label.ts";
import { mergeLabels, signed, unused } from "../transcript/merge-labels.ts";
import type { Database } from "./database.ts";

async function allLabels(db: Database): Promise<Label[]> {
  return (await db.labels.toArray()).map(({ label }) => label);
}

/** Writes only what differs, and gives the labels that did. */
async function replace(db: Database, before: Label[], after: Label[]): Promise<Label[]> {
  const content = (label: Label | undefined): string => JSON.stringify(label, Object.keys(label ?? {}).sort());
  const old = new Map(before.map((label) => [slotOf(label), label]));
  const rows = after.map((label) => ({ slot: slotOf(label), label }));
  const changed = rows.filter(({ slot, label }) => content(label) !== content(old.get(slot)));
  for (const { slot } of rows) old.delete(slot);
  await db.labels.bulkDelete([...old.keys()]);
  await db.labels.bulkPut(changed);
  return changed.map(({ label }) => label);
}

/** Takes in labels from elsewhere. Gives how many were new or changed. */
export function mergeInto(db: Database, labels: Label[]): Promise<number> {
  return db.transaction("rw", db.labels, db.reviewers, async () => {
    if (labels.length === 0) return 0;
    const held = await allLabels(db);
    return (await replace(db, held, mergeLabels(labels, held, await db.reviewers.toArray()))).length;
  });
}

/** Makes a name this browser's, with the labels that are here under it and under the `former` name. Gives its `by`. */
export function reviewAs(db: Database, name: string, former = name): Promise<number> {
  return db.transaction("rw", db.labels, db.reviewers, async () => {
    const [local, renamed] = await db.reviewers.bulkGet([name, former]);
    if (local && former === name) return local.by;
    const held = (await allLabels(db)).filter(({ reviewer }) => reviewer === name || reviewer === former);
    const there = held.find(({ reviewer }) => reviewer === name);
    const by = local?.by ?? there?.by ?? renamed?.by ?? held[0]?.by ?? Math.floor(Math.random() * 2 ** 48);
    await replace(db, held, mergeLabels(held.map((label) => signed(label, { name, by }))));
    await db.reviewers.delete(former);
    await db.reviewers.put({ name, by });
    return by;
  });
}

export interface NameUse {
  /** How many labels there are under this name. */
  labels: number;
  isTaken: boolean;
  isLocal: boolean;
  /** The name, with a number after it if it is taken. */
  free: string;
}

export async function nameUse(db: Database, name: string): Promise<NameUse> {
  const [labels, locals] = await Promise.all([allLabels(db), db.reviewers.toCollection().primaryKeys()]);
  const taken = new Set([...labels.map(({ reviewer }) => reviewer), ...locals]);
  return {
    labels: labels.filter((label) => label.reviewer === name && stands(label)).length,
    isTaken: labels.some(({ reviewer }) => reviewer === name),
    isLocal: locals.includes(name),
    free: unused(name, taken),
  };
}

/** `toggle` removes a remark that is already there. `fill` leaves alone what the reviewer has ruled on. */
export type Manner = "set" | "toggle" | "fill";

/** Saves one reviewer's remarks, and gives the remarks that undo them. */
export function remark(
  db: Database,
  key: string,
  reviewer: string,
  remarks: Remark[],
  manner: Manner,
): Promise<Remark[]> {
  return db.transaction("rw", db.labels, db.reviewers, async () => {
    const by = await reviewAs(db, reviewer);
    const undo: Remark[] = [];
    for (const wanted of remarks) {
      const slot = slotOf({ ...wanted, key, reviewer });
      const stored = (await db.labels.get(slot))?.label;
      const {
        key: _key,
        reviewer: _reviewer,
        by: _by,
        origin,
        at,
        redacted: _redacted,
        ...before
      } = stored ?? { key, reviewer, by, origin: undefined, at: 0, redacted: false, ...cleared(wanted) };
      const equals = (other: Remark): boolean =>
        Object.entries(other).every(([name, value]) => Reflect.get(before, name) === value);
      if (manner === "fill" && !equals(cleared(wanted))) continue;
      const made = manner === "toggle" && equals(wanted) ? cleared(wanted) : wanted;
      // Later than what it replaces, even if that came from a clock that runs ahead.
      const label = { ...made, key, reviewer, by, at: Math.max(Date.now(), at + 1) };
      await db.labels.put({ slot, label: origin === undefined ? label : { ...label, origin } });
      undo.push(before as Remark);
    }
    return undo;
  });
}

export async function labelsByKey(db: Database): Promise<Map<string, Label[]>> {
  return group(await allLabels(db), ({ key }) => key);
}
