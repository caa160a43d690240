import { FILE_EDIT, type Pattern } from "../../transcript/cause.ts";
import type { ExpectedAction } from "../../transcript/expectation.ts";
import { type AlignedCall, departs } from "./align.ts";
import {
  argumentsIn,
  type Difference,
  differencesOf,
  isFreeText,
  leavesOf,
  NAMES_AN_ID,
  parsed,
  subjectOf,
} from "./arguments.ts";

const LONGEST_VALUE = 90;
const MOST_NAMED = 3;

export function listed(items: string[]): string {
  const more = items.length - MOST_NAMED;
  return items.slice(0, MOST_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** The values of an argument that only one side has. */
export function valuesApart({ expected, got }: Difference): { wrong: string[]; right: string[] } {
  const valuesOf = (text: string | null): string[] =>
    text === null ? [] : /^[[{]/.test(text) ? leavesOf(parsed(text)).map(([, value]) => value) : [text];
  const [wanted, given] = [new Set(valuesOf(expected)), new Set(valuesOf(got))];
  return {
    wrong: [...given].filter((value) => !wanted.has(value)),
    right: [...wanted].filter((value) => !given.has(value)),
  };
}

const cut = (text: string): string => (text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text || '""');

function differenceInWords({ name, expected, got }: Difference): string {
  if (got === null) return `no ${name}, in place of ${cut(expected ?? "")}`;
  const [wanted, given] = [parsed(expected ?? ""), parsed(got)];
  if (!Array.isArray(wanted) || !Array.isArray(given))
    return `${name} ${cut(got)} in place of ${cut(expected ?? "none")}`;
  const inWords = (item: unknown): string =>
    cut(
      leavesOf(item)
        .sort(([a], [b]) => Number(NAMES_AN_ID.test(b)) - Number(NAMES_AN_ID.test(a)))
        .map(([, value]) => value)
        .join(" "),
    );
  const isSame = (one: unknown, other: unknown): boolean => differencesOf({ one }, { one: other }).length === 0;
  const wrong = given
    .slice(0, 50)
    .filter((item) => !wanted.some((one) => isSame(one, item)))
    .map(inWords);
  const right = wanted
    .slice(0, 50)
    .filter((one) => !given.some((item) => isSame(one, item)))
    .map(inWords);
  if (wrong.length > 0)
    return right.length > 0
      ? `${name} ${listed(wrong)} in place of ${listed(right)}`
      : `${name} that also hold ${listed(wrong)}`;
  return right.length > 0
    ? `${name} that lack ${listed(right)}`
    : `${given.length} ${name} in place of ${wanted.length}`;
}

const subjectIn = ({ name, arguments: given = "" }: ExpectedAction): string | undefined =>
  subjectOf(name, argumentsIn(given))?.[1];

/** A call in a few words: its tool, and what it acts on. */
export function callInWords(action: ExpectedAction): string {
  const values = leavesOf(argumentsIn(action.arguments ?? "")).flatMap(([name, value]) =>
    isFreeText(name, value) ? [] : value,
  );
  const subject = values.length <= 3 ? values.join(", ") : subjectIn(action);
  return subject ? `${action.name} (${cut(subject)})` : action.name;
}

/** What a line says went wrong, as a sentence without its full stop. */
export function departureOf(
  line: AlignedCall,
  lines: AlignedCall[],
  against: "expected" | "siblings",
): Pattern & { what: string } {
  const { actual, expected, differences } = line;
  const missing = lines.flatMap((one) =>
    one.status === "missing" && departs(one) && one.expected ? one.expected : [],
  );
  const wanted = against === "expected" ? "the task expects" : "a passing run has";
  const lacking = missing.length > 0 ? `, and left ${listed([...new Set(missing.map(callInWords))])} undone` : "";
  if (actual && expected) {
    const [subject] = subjectOf(expected.name, argumentsIn(expected.arguments ?? "")) ?? [];
    const onSubject = differences.find(({ name }) => name === subject);
    // A wrong choice of things changes what they cost, so an amount is blamed last.
    const main = onSubject ?? differences.find(({ name }) => !/pay|amount|price|total/i.test(name)) ?? differences[0];
    const others = differences.filter((one) => one !== main);
    const how = [...(main ? [main] : []), ...others].slice(0, 4).map(differenceInWords).join("; ");
    const call = onSubject ? actual.name : callInWords(actual);
    const what = `${actual.byUser ? "The user was led to call" : "Called"} ${call} with ${how}${against === "siblings" ? ", going by a passing run" : ""}${lacking}`;
    return { kind: "wrong_argument", tool: actual.name, detail: main?.name ?? null, what };
  }
  if (actual) {
    const subject = subjectIn(actual);
    const instead = missing.find(
      (one) => one.name !== actual.name && subject !== undefined && subjectIn(one) === subject,
    );
    const isRepeat = lines.some(
      (one) => one.expected && one.actual?.name === actual.name && one.actual.arguments === actual.arguments,
    );
    const isAlone = lines.every((one) => !one.expected || one.excuse || one.actual?.handoff);
    const none =
      against === "expected"
        ? `the task expects no ${isAlone ? "change at all" : "such change"}`
        : "no passing run does";
    const why = instead ? `where ${wanted} ${instead.name}` : isRepeat ? "a second time" : `though ${none}`;
    const what =
      actual.name === FILE_EDIT
        ? `Edited ${subject}, ${why}`
        : `Called ${callInWords(actual)}${isRepeat ? "" : ","} ${why}${instead ? "" : lacking}`;
    return { kind: "wrong_action", tool: actual.name, detail: instead?.name ?? null, what };
  }
  const { name = "", byUser } = expected ?? {};
  const others = [...new Set(missing.filter((one) => one !== expected).map(callInWords))];
  const isPartly = lines.some(
    (one) => one.actual && one.expected && callInWords(one.expected) === callInWords(expected ?? { name }),
  );
  const which = against === "expected" ? "which the task expects" : "as every passing run does";
  const never =
    name === FILE_EDIT && expected
      ? `edited ${subjectIn(expected)}`
      : `${byUser ? "got the user to call" : "called"} ${callInWords(expected ?? { name })}`;
  const what = `${isPartly ? `Called ${name} too few times` : `Never ${never}, ${which}`}${others.length > 0 ? ` (also missing: ${listed(others)})` : ""}`;
  return { kind: "missing_action", tool: name, detail: byUser ? "user" : null, what };
}
