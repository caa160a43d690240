import { STARTS } from "../transcript/run-facts.ts";
import { datesOf, type Readings } from "../transcript/values.ts";
import { isObject } from "./fields.ts";

const NAMES = [...STARTS, "startedAt", "startTime", "createdAt"];

/** Why a date with no reading, or with two, is not used. */
export function dateComplaint(name: string, text: string, [one, other]: Readings): string {
  const day = (time = 0): string => new Date(time).toISOString().slice(0, 10);
  const reason = one === undefined ? "is not a date" : `can be ${day(one)} or ${day(other)}`;
  return `"${name}" is ${JSON.stringify(text.slice(0, 40))}, which ${reason}, so such dates are left out: write them year first, as in ${one === undefined ? "2025-03-14" : day(one)}`;
}

/** Where a record starts on a date that can be read month first and day first. */
export function doubtOfDate(record: unknown): string | undefined {
  if (!isObject(record)) return undefined;
  for (const fields of [record, record.metadata, Array.isArray(record.messages) && record.messages[0]]) {
    if (!isObject(fields)) continue;
    for (const name in fields) {
      const text = fields[name];
      if (typeof text !== "string" || !/^\d\d?[/-]\d\d?[/-]/.test(text) || !NAMES.includes(name)) continue;
      const [one, other] = datesOf(text);
      if (one && other && one !== other) return dateComplaint(name, text, [one, other]);
    }
  }
  return undefined;
}
