import { group } from "d3-array";
import type { Answer, Check } from "../../transcript/check.ts";
import type { Database } from "../database.ts";

export async function loadChecks(db: Database): Promise<Check[]> {
  return (await db.checks.toCollection().sortBy("place")).map(({ check }) => check);
}

/** By conversation key, the oldest first. */
export async function loadAnswers(db: Database): Promise<Map<string, Answer[]>> {
  const byKey = group(await db.asked.orderBy("askedAt").toArray(), ({ key }) => key);
  return new Map(Array.from(byKey, ([key, own]) => [key, own.map(({ answer }) => answer)]));
}

const HOUR = 3_600_000;

/** Changes whenever the checks may find something else in the same rows. One with an age, such as `since:7d`, does so by the hour. */
export async function stampOfChecks(db: Database, checks: Check[]): Promise<string> {
  const hasAge = checks.some(({ where = "" }) => /\b(since|before):\d+[a-z]/i.test(where));
  const asked = [await db.asked.count(), await db.asked.orderBy("askedAt").last()];
  return JSON.stringify([checks, asked, hasAge && Math.floor(Date.now() / HOUR)]);
}
