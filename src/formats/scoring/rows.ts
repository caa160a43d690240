import { type Fields, isObject, labelOf, passingOf } from "../fields.ts";
import { isNamed, NAMES, named } from "../mapping/names.ts";
import { type Found, fieldsUnder } from "../mapping/paths.ts";
import { CHECKS, rowsOfReport } from "./swe-report.ts";

const ID_NAMES = [...NAMES.conversationId, /^(custom|instance|run|trace|sample)?(id|uuid)$/];
const TASK_ID_NAMES = [/^(task|instruction|question)id$/];

export function partsOf(record: Fields): { key: string; id: Found; score: Found; fields: Found[] } | null {
  const fields = fieldsUnder(record).filter(({ value }) => typeof value !== "object" || value === null);
  const own = named(fields, ID_NAMES);
  const id = own ?? named(fields, TASK_ID_NAMES);
  const passing = fields.find(({ path, value }) => isNamed(path, [/^pass(ed)?$/]) && passingOf(value) !== null);
  // With two columns, the other one is the score whatever its name.
  const score =
    passing ?? named(fields, NAMES.score) ?? (fields.length === 2 ? fields.find((one) => one !== id) : undefined);
  const name = labelOf(id?.value)?.trim();
  return id && name && score ? { key: `${own ? "id" : "task"} ${name}`, id, score, fields } : null;
}

/** A row of a file of scores has an id and a score, and neither a list nor the role of a message. */
export function holdsScore(record: Fields): boolean {
  if (rowsOfReport(record)?.[0]?.[CHECKS]) return true;
  const parts = partsOf(record);
  if (!parts || !named([parts.score], NAMES.score)) return false;
  return !/^(user|assistant)$/i.test(String(record.role)) && !Object.values(record).some(Array.isArray);
}

/** A row, a list of rows, or an object of scores or rows keyed by id. */
export function rowsIn(value: unknown, file?: string): unknown[] {
  if (Array.isArray(value)) return value;
  if (!isObject(value)) return [value];
  const reported = rowsOfReport(value, file);
  if (reported) return reported;
  const own = fieldsUnder(value).filter(({ path }) => path in value);
  if (named(own, [...ID_NAMES, ...TASK_ID_NAMES])) return [value];
  const list = Object.values(value).find(Array.isArray);
  return list ?? Object.entries(value).map(([id, score]) => (isObject(score) ? { id, ...score } : { id, score }));
}
