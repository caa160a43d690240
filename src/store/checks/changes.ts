import { max } from "d3-array";
import { underChecks } from "../../analysis/kinds/registry.ts";
import { ChecksError, entriesIn, isSame, readChecks } from "../../engine/checks-file.ts";
import { faultOf, kindsNamedBy } from "../../query/checks/fields.ts";
import type { Check } from "../../transcript/check.ts";
import type { Database } from "../database.ts";
import { loadChecks } from "./stored.ts";

export interface Taken {
  added: number;
  /** The earlier versions of the checks that were replaced. */
  replaced: Check[];
}

/**
 * Adds checks, each in place of the one with its id. They are read as a file is, together with the others here, so a
 * fault in any throws a `ChecksError` and changes nothing.
 */
export function putChecks(db: Database, entries: unknown[]): Promise<Taken> {
  return db.transaction("rw", db.checks, async () => {
    const stored = await db.checks.toCollection().sortBy("place");
    const idOf = (entry: unknown): unknown => Object(entry).id;
    const ids = entries.map(idOf);
    const kept = stored.filter(({ id }) => !ids.includes(id));
    // An edited check keeps its place. Several go as late as they can, so that they may name the others.
    const edited = entries.length === 1 ? stored.find(({ id }) => id === ids[0]) : undefined;
    const next = edited ?? kept.find(({ check }) => check.where?.split(/[^\w-]+/).some((word) => ids.includes(word)));
    const before = kept.filter(({ place }) => place < (next?.place ?? Infinity)).map(({ check }) => check);
    const given = readChecks(entries, before);
    const all = [...before, ...given, ...kept.slice(before.length).map(({ check }) => check)];
    await db.checks.bulkPut(all.map((check, place) => ({ id: check.id, place, check })));
    const differs = (old: Check): boolean => given.some((check) => check.id === old.id && !isSame(check, old));
    return { added: all.length - stored.length, replaced: stored.map(({ check }) => check).filter(differs) };
  });
}

export type RestoredCheck = "added" | "same" | "differs";

/** A check that is here stays as it is. */
export async function restoreCheck(db: Database, check: Check): Promise<RestoredCheck> {
  const own = await db.checks.get(check.id);
  if (own) return isSame(own.check, check) ? "same" : "differs";
  const place = (max(await db.checks.toArray(), (one) => one.place) ?? -1) + 1;
  await db.checks.add({ id: check.id, place, check });
  return "added";
}

/** Its rulings and answers stay. Throws where another check names it. */
export function removeCheck(db: Database, id: string): Promise<void> {
  return db.transaction("rw", db.checks, async () => {
    const checks = await loadChecks(db);
    const user = underChecks(checks, () => checks.find((check) => !faultOf(check) && kindsNamedBy(check).includes(id)));
    if (user) throw new ChecksError(`The check “${user.title}” names this one in its query. Change that first.`);
    await db.checks.delete(id);
  });
}

export async function importChecks(db: Database, text: string): Promise<Taken> {
  return putChecks(db, entriesIn(text));
}
