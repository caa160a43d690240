import { z } from "zod";
import type { Message } from "../transcript/conversation.ts";
import type { Expectation, ExpectedAction, Feedback, Graded, GraderCheck } from "../transcript/expectation.ts";
import { CHECK_KINDS, DATABASE } from "../transcript/expectation.ts";
import { namesIn } from "../transcript/run-facts.ts";
import { numberOf } from "../transcript/values.ts";
import { type Fields, fieldsOf, isObject, labelOf, objectsOf } from "./fields.ts";
import { tryParseJson } from "./json/parse.ts";
import { tryParsePython } from "./mapping/python.ts";

/** Names, tools or calls in any API's shape, also written into a table's cell. Null unless every entry has a name. */
export function actionsOf(value: unknown): ExpectedAction[] | null {
  if (typeof value === "string") {
    return actionsOf(/^\s*[[{]/.test(value) ? tryParseJson(value) : namesIn(value));
  }
  if (!Array.isArray(value)) return null;
  const actions = value.flatMap((entry) => fieldsOf(entry).function_declarations ?? entry).map(actionOf);
  return actions.every((action) => action !== null) ? actions : null;
}

function actionOf(entry: unknown): ExpectedAction | null {
  const outer = fieldsOf(entry);
  const call = isObject(outer.function ?? outer.tool_spec) ? fieldsOf(outer.function ?? outer.tool_spec) : outer;
  const name = labelOf(entry, call.name);
  if (name === null) return null;
  const action: ExpectedAction = { name };
  const given = call.arguments ?? call.kwargs ?? call.args ?? call.input;
  if (given !== undefined && given !== null)
    action.arguments = typeof given === "string" ? given : JSON.stringify(given);
  if (Array.isArray(outer.compare_args)) action.compared = textsOf(outer.compare_args);
  if (outer.requestor === "user") action.byUser = true;
  return action;
}

function textsOf(list: unknown): string[] {
  return Array.isArray(list) ? list.flatMap((one) => labelOf(one) ?? []) : [];
}

export const graderChecksSchema = z.array(
  z.object({
    kind: z.enum(CHECK_KINDS),
    subject: z.string(),
    passed: z.boolean(),
    counts: z.boolean(),
    note: z.string().optional(),
  }),
);

export function expectationOf(
  actions: unknown,
  statements?: unknown,
  checks: GraderCheck[] = [],
  graded?: Graded[],
): Expectation | undefined {
  const expectation = {
    actions: actionsOf(actions),
    statements: textsOf(statements),
    checks,
    ...(graded && { graded }),
  };
  return expectation.actions || expectation.statements.length + checks.length > 0 ? expectation : undefined;
}

/** tau-bench records only its last check: of the statements where the task has any, else of the database. */
export function tauExpectation(info: Fields): Expectation | undefined {
  const task = fieldsOf(info.task);
  const { r_actions, outputs } = fieldsOf(fieldsOf(info.reward_info).info);
  const checks = Object.entries(isObject(outputs) ? outputs : {}).map(
    ([subject, said]): GraderCheck => ({ kind: "statement", subject, passed: said === true, counts: true }),
  );
  if (r_actions !== undefined)
    checks.push({ kind: "state", subject: DATABASE, passed: Number(r_actions) === 1, counts: true });
  return expectationOf(task.actions, task.outputs, checks, ["changes", "statements"]);
}

/** Tools that rewrite tau-bench's runs as plain messages print its `info` in a first entry that nobody spoke. */
export function loggedExpectation([first]: Message[]): Expectation | undefined {
  if (first?.role !== "log" || !/^\{\s*['"]task['"]/.test(first.text)) return undefined;
  return tauExpectation(fieldsOf(tryParseJson(first.text) ?? tryParsePython(first.text)));
}

const GRADED_BY = new Map<unknown, Graded>([
  ["DB", "changes"],
  ["ACTION", "calls"],
  ["COMMUNICATE", "statements"],
]);

/** tau2-bench runs every check, and `reward_basis` names those that make the score. */
export function tau2Expectation(task: unknown, rewardInfo: unknown): Expectation | undefined {
  const criteria = fieldsOf(fieldsOf(task).evaluation_criteria);
  const reward = fieldsOf(rewardInfo);
  const basis = reward.reward_basis ?? criteria.reward_basis;
  const checksIn = (list: unknown, part: string, kind: GraderCheck["kind"], subject: (check: Fields) => unknown) =>
    objectsOf(list).map((check): GraderCheck => {
      const note = labelOf(check.justification);
      return {
        kind,
        subject: labelOf(subject(check)) ?? "",
        passed: (check.met ?? check.db_match ?? check.action_match) === true,
        counts: !Array.isArray(basis) || basis.includes(part),
        ...(note && { note }),
      };
    });
  const inWords = textsOf(criteria.nl_assertions);
  const expectation = expectationOf(
    criteria.actions,
    criteria.communicate_info,
    [
      ...checksIn([reward.db_check], "DB", "state", () => DATABASE),
      ...checksIn(reward.env_assertions, "ENV_ASSERTION", "state", ({ env_assertion }) => {
        const { message, func_name, arguments: given, assert_value } = fieldsOf(env_assertion);
        return message ?? `${assert_value === false ? "not " : ""}${func_name} ${JSON.stringify(given ?? {})}`;
      }),
      ...checksIn(reward.action_checks, "ACTION", "action", ({ action }) => fieldsOf(action).name),
      ...checksIn(reward.communicate_checks, "COMMUNICATE", "statement", ({ info }) => info),
      ...checksIn(reward.nl_assertions, "NL_ASSERTION", "assertion", ({ nl_assertion }) => nl_assertion),
    ],
    (Array.isArray(basis) ? basis : ["DB", "COMMUNICATE"]).flatMap((part) => GRADED_BY.get(part) ?? []),
  );
  return expectation && inWords.length > 0 ? { ...expectation, criteria: inWords } : expectation;
}

const PRAISE = /^(?:(?:thumbs?[ _-]?)?up(?:vote)?|liked?|good|positive|helpful|true|👍)$/iu;
const BLAME = /^(?:(?:thumbs?[ _-]?)?down(?:vote)?|disliked?|bad|negative|(?:un|not[ _-]?)helpful|false|👎)$/iu;

/** A message's `feedback`: a thumb, a word, a rating, a comment, or an object of those. */
export function feedbackOf(value: unknown): Feedback | undefined {
  const fields = isObject(value) ? fieldsOf(value) : { value };
  const mark = String(fields.rating ?? fields.value ?? fields.score ?? fields.type ?? "").trim();
  const positive = PRAISE.test(mark) ? true : BLAME.test(mark) ? false : null;
  const rating = numberOf(mark);
  const comment = labelOf(fields.comment, fields.text, positive === null && rating === undefined ? mark : null);
  if (positive === null && rating === undefined && !comment) return undefined;
  return { positive, ...(rating !== undefined && { rating }), ...(comment && { comment }) };
}

/** The user's verdict on a reply, under any of its usual names. Open WebUI keeps it in `annotation`. */
export function feedbackIn(fields: Fields): Feedback | undefined {
  const given = fields.feedback ?? fields.user_feedback ?? fields.thumbs ?? fields.rating ?? fields.user_rating;
  const value = given ?? (isObject(fields.annotation) && "rating" in fields.annotation ? fields.annotation : undefined);
  return value === undefined ? undefined : feedbackOf(value);
}
