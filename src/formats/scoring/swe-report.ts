// SWE-bench's reports: https://www.swebench.com/SWE-bench/guides/evaluation/

import { type GraderCheck, PATCH } from "../../transcript/expectation.ts";
import { type Fields, fieldsOf, isObject } from "../fields.ts";

const isVerdict = (value: unknown): value is Fields =>
  isObject(value) && "patch_successfully_applied" in value && "resolved" in value;

/** The rows of scores in the report of a whole run, which lists instances by outcome, or in that of one instance. */
export function rowsOfReport(report: Fields, file = ""): Fields[] | null {
  if (Array.isArray(report.resolved_ids) && Array.isArray(report.unresolved_ids)) {
    return ["resolved_ids", "unresolved_ids", "empty_patch_ids"].flatMap((list) =>
      [report[list] ?? []].flat().map((id) => ({ task_id: id, score: list === "resolved_ids" })),
    );
  }
  // Without its key, only its folder names the instance.
  const verdicts = isVerdict(report)
    ? [[report.instance_id ?? file.split(/[/\\]/).at(-2), report]]
    : Object.entries(report);
  const rows = verdicts.flatMap(([task_id, one]) =>
    isVerdict(one) ? { task_id, resolved: one.resolved, [CHECKS]: checksOf(fieldsOf(one)) } : [],
  );
  return rows.length > 0 ? rows : null;
}

export const CHECKS = "grader_checks";

const TESTS = [
  ["fail_to_pass", PATCH.fixes, "still failing"],
  ["pass_to_pass", PATCH.keeps, "broken"],
] as const;
const MAX_NAMED = 10;

function checksOf({ patch_is_none, patch_exists, patch_successfully_applied, tests_status }: Fields): GraderCheck[] {
  const check = (subject: string, passed: boolean, note?: string): GraderCheck => ({
    kind: "assertion",
    subject,
    passed,
    counts: true,
    ...(note && { note }),
  });
  if (patch_is_none === true || patch_exists === false) return [check(PATCH.given, false, "The patch is empty.")];
  const tests = TESTS.flatMap(([name, subject, outcome]) => {
    const { success, failure } = fieldsOf(fieldsOf(tests_status)[name]);
    const [passed, failed] = [[success ?? []].flat(), [failure ?? []].flat()];
    const more = failed.length > MAX_NAMED ? ` and ${failed.length - MAX_NAMED} more` : "";
    const note = `${failed.length} of ${passed.length + failed.length} ${outcome}: ${failed.slice(0, MAX_NAMED).join(", ")}${more}`;
    return passed.length + failed.length > 0
      ? check(subject, failed.length === 0, failed.length > 0 ? note : undefined)
      : [];
  });
  return [check(PATCH.applies, patch_successfully_applied !== false), ...tests];
}
