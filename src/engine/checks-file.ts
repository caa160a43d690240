/** The file of checks: docs/checks.md */

import { z } from "zod";
import { detectors, idsOf, underChecks } from "../analysis/kinds/registry.ts";
import { faultOf } from "../query/checks/fields.ts";
import type { AnyCheck, Prober } from "../query/checks/probes.ts";
import { nearest } from "../query/grammar/nearest.ts";
import { MODEL, RUNS } from "../stats/compare/gate/limits.ts";
import { allSignals } from "../stats/compare/signals.ts";
import type { Check } from "../transcript/check.ts";
import { KIND_ID } from "../transcript/finding.ts";

/** Its message is for the user, and names the check and the cause. */
export class ChecksError extends Error {}

export const MAX_TITLE = 200;
const MAX_ID = 64;

const text = (most: number) =>
  z
    .string({ error: ({ input }) => (input === undefined ? "is missing" : "must be text") })
    .trim()
    .min(1, "is empty")
    .max(most, `is longer than ${most} characters`);

const likeness = z.strictObject({ terms: z.record(z.string(), z.number()), least: z.number().positive() });

const fields = {
  id: text(MAX_ID).regex(KIND_ID, "must start with a lower-case letter, and hold only those, digits and _"),
  title: text(MAX_TITLE).nullish(),
  description: text(300).nullish(),
  advice: text(1000).nullish(),
  where: text(10_000).nullish(),
  like: likeness.nullish(),
  question: text(10_000).nullish(),
};

const entry = z.strictObject(fields, {
  error(issue) {
    if (issue.code !== "unrecognized_keys") return "must be an object";
    const [stray = ""] = issue.keys;
    const meant = nearest(stray, Object.keys(fields));
    return `has no field "${stray}"${meant ? `: did you mean "${meant}"?` : `: it takes ${Object.keys(fields).join(", ")}`}`;
  },
});

/** Validates a check from a backup. Only its shape is checked, since it was read in full when it was saved. */
export const checkSchema = z.object({
  id: fields.id,
  title: z.string(),
  description: z.string().optional(),
  advice: z.string().optional(),
  where: z.string().optional(),
  like: likeness.optional(),
  question: z.string().optional(),
});

/** The ids that the built-in kinds and the gate's signals have. */
export function reservedIds(): string[] {
  return [...idsOf(detectors()), ...underChecks([], allSignals).map(({ name }) => name), MODEL, RUNS];
}

/** Throws a `ChecksError` at the first fault. `proberAt` gives the rule of one that is written as a function. */
export function readChecks(
  given: unknown[],
  earlier: Check[] = [],
  proberAt?: (at: number, id: string) => Prober | undefined,
): AnyCheck[] {
  const checks = [...earlier];
  const reserved = reservedIds();
  for (const [at, value] of given.entries()) {
    const named = z.object({ id: z.string().min(1) }).safeParse(value).data?.id;
    const refuse = (cause: string): ChecksError =>
      new ChecksError(`check ${named ? `"${named.slice(0, MAX_ID)}"` : at + 1}: ${cause}`);
    const { data, error } = entry.safeParse(value);
    const [issue] = error?.issues.toSorted((a, b) => a.path.length - b.path.length) ?? [];
    if (!data) throw refuse(`${issue?.path.length ? `"${issue.path.join(".")}"` : "it"} ${issue?.message}`);
    const stated = Object.entries(data).filter(([, own]) => own !== null && own !== undefined);
    const prober = proberAt?.(at, data.id);
    const check: AnyCheck = { id: data.id, title: data.id, ...Object.fromEntries(stated), ...(prober && { prober }) };
    if (reserved.includes(check.id)) throw refuse("a built-in kind or signal has this id");
    if (checks.some(({ id }) => id === check.id)) throw refuse("an earlier check has the same id");
    if (!(check.where ?? check.question ?? check.like ?? prober))
      throw refuse('it needs "where", a "question" or both');
    const fault = underChecks(checks, () => faultOf(check))?.message;
    const hint =
      fault && /has (kind|mode):/.test(fault) ? "A check can name only built-in kinds and earlier checks. " : "";
    if (fault) throw refuse(`"where": ${hint}${fault}`);
    checks.push(check);
  }
  return checks.slice(earlier.length);
}

/** The entries of a file, not yet read as checks. */
export function entriesIn(text: string): unknown[] {
  let value: unknown;
  try {
    value = JSON.parse(text.replace(/^\ufeff/, ""));
  } catch (error) {
    throw new ChecksError(`it is not JSON (${(error as Error).message})`);
  }
  const file = z.object({ checks: z.array(z.unknown()) }).safeParse(value).data;
  if (!file) throw new ChecksError('it must hold {"checks": [...]}');
  return file.checks;
}

export function writeChecks(checks: Check[]): string {
  const inOrder = checks.map((check) =>
    Object.fromEntries(Object.keys(fields).map((name) => [name, check[name as keyof Check]])),
  );
  return `${JSON.stringify({ checks: inOrder }, null, 2)}\n`;
}

export function isSame(a: Check, b: Check): boolean {
  return writeChecks([a]) === writeChecks([b]);
}
