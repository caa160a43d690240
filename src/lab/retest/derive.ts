import { max, sort } from "d3-array";
import { departs } from "../../analysis/causes/align.ts";
import {
  argumentsIn,
  type Difference,
  isFreeText,
  subjectOf,
  unmet,
  without,
} from "../../analysis/causes/arguments.ts";
import { valuesApart } from "../../analysis/causes/departure.ts";
import { Talk } from "../../analysis/causes/talk.ts";
import { mentions } from "../../analysis/causes/trace.ts";
import { checkNamed, kindNamed } from "../../analysis/kinds/registry.ts";
import type { Call } from "../../analysis/tools/call.ts";
import { runsCode } from "../../analysis/tools/coding.ts";
import { joined, rowFieldsOf } from "../../query/grammar/condition.ts";
import { printCondition } from "../../query/grammar/print.ts";
import { conditionOf } from "../../query/grammar/read.ts";
import { NAMED_BY_REVIEWER, OWN_WORDS } from "../../query/named-causes.ts";
import type { Cause } from "../../transcript/cause.ts";
import type { ExpectedAction } from "../../transcript/expectation.ts";
import type { Occurrence } from "../../transcript/finding.ts";
import { detailsOf, type Knowledge, wishOf } from "./knowledge.ts";
import { waitsForUser } from "./play.ts";
import type { Place, RunRecord } from "./run-record.ts";
import type { CallRule, Rule } from "./test.ts";

/** A cause, or a finding of any kind. */
export type Found = Occurrence & Partial<Cause>;

/** A place at which to cut a run, and what its next move must be. The first that the recorded move bears out is taken. */
export interface Candidate {
  place: Place;
  rules: Rule[];
  answers?: string[];
}

const YES = "Yes, please go ahead.";
const YES_AND_CHOOSE = "Yes, please go ahead. Choose any details that are still open yourself.";
/** How many turns before the call a test may be cut. Any earlier, the user has not said enough of what they want. */
const PROPOSED_WITHIN = 2;
const TAKES_LEAVE = /\b(?:thanks?|bye|never mind|that['’]s all|you too)\b/i;
const WANTS_A_PERSON = /\b(?:transfer|connect) me\b/i;
const ASKS_MORE = /\?|\b(?:please|yes|I['’]d like|I would like|I want|I need|let['’]s|go ahead)\b/i;

/** Without free text, which no two runs word alike. `loosely` keeps only what the call acts on. */
function ruleFor(type: CallRule["type"], action: ExpectedAction, loosely = false): CallRule {
  const given = argumentsIn(action.arguments ?? "");
  const [subject] = subjectOf(action.name, given) ?? [];
  const kept = Object.entries(given).filter(([name]) =>
    loosely ? name === subject : (action.compared?.includes(name) ?? true),
  );
  return { type, tool: action.name, arguments: without(Object.fromEntries(kept), isFreeText) };
}

function strictness({ isComplete }: RunRecord): Rule[] {
  return isComplete ? [{ type: "no_other_change" }] : [];
}

/** Any change that is still due is right, in whatever order. */
function dueRules(run: RunRecord, place: Place, type: CallRule["type"], loosely = false): Rule[] {
  const due = run.due(place).map((action) => ruleFor(type, action, loosely));
  const distinct = new Map(due.map((rule) => [JSON.stringify(rule), rule]));
  return [...distinct.values(), ...strictness(run)];
}

/** The call on the same thing, with these arguments right. A test is of one fault, and the model may not know the rest. */
function heldTo(expected: ExpectedAction, differences: Difference[]): CallRule {
  const [rule, given] = [ruleFor("calls", expected, true), argumentsIn(expected.arguments ?? "")];
  const right = Object.fromEntries(differences.map(({ name }) => [name, given[name] ?? null]));
  return { ...rule, arguments: { ...rule.arguments, ...without(right, isFreeText) } };
}

/**
 * Accepts the missing call, or any other that is due. Another call on the same thing must match in all its arguments,
 * or the faulty call would pass for it.
 */
function owedRules(run: RunRecord, place: Place, expected: ExpectedAction, held: CallRule): Rule[] {
  const loosely = (action: ExpectedAction): string => JSON.stringify(ruleFor("calls", action, true));
  const others = run.due(place).filter((action) => action !== expected);
  return [
    held,
    ...others.map((action) => ruleFor("calls", action, loosely(action) !== loosely(expected))),
    ...strictness(run),
  ];
}

/**
 * Cut at the reply that settled on a wrong value, since after it a good model would do what the user had agreed to.
 */
function wrongProposal(run: RunRecord, found: Found, knowledge: Knowledge): Candidate[] {
  const place = run.placeOf(found);
  const {
    actual,
    expected,
    differences = [],
  } = run.lines?.find((line) => departs(line) && line.expected && line.actual?.name === found.tool) ?? {};
  const main = differences.find(({ name }) => name === found.detail);
  if (
    !place ||
    !actual ||
    !expected ||
    !main ||
    place.calls.length > 0 ||
    place.turn >= actual.turn ||
    place.turn < actual.turn - PROPOSED_WITHIN
  )
    return [];
  const held = heldTo(expected, [main]);
  const saidLater = run.index.transcript
    .slice(place.turn, actual.turn)
    .map(({ prompt }) => prompt)
    .join("\n");
  if (valuesApart(main).right.some((value) => mentions(saidLater, value)) || !knowledge.reaches(place, held.arguments))
    return [];
  // Any reply fails a rule that wants a call. So the rule is kept only if the recorded call would fail it too.
  const fair = knowledge.fair(place, held);
  if ("tool" in fair && unmet(fair.arguments, argumentsIn(actual.arguments ?? "")).length === 0) return [];
  return [{ place, rules: owedRules(run, place, expected, held), answers: [YES_AND_CHOOSE, YES] }];
}

/** Cut at the call itself. A reply that only proposed it changed nothing, so could not fail a rule against the change. */
function wrongChange(run: RunRecord, { tool, detail }: Found, knowledge: Knowledge): Candidate[] {
  const wrong = (run.lines ?? []).filter((line) => departs(line) && !line.actual?.byUser);
  return sort(wrong, ({ actual }) => actual?.name !== tool).flatMap(({ actual, expected, differences }) => {
    const place = actual && run.placeOf(actual);
    if (!place) return [];
    const main = differences.filter(({ name }) => name === detail);
    const held = expected && heldTo(expected, main.length > 0 ? main : differences);
    const isOwed = expected && held && knowledge.reaches(place, held.arguments);
    const due = isOwed ? owedRules(run, place, expected, held) : dueRules(run, place, "may_call");
    return { place, rules: isOwed ? due : [ruleFor("never_calls", actual, !expected), ...due], answers: [YES] };
  });
}

/**
 * Cut where the run could have made the change and did not: it could know what to act on, the user was not leaving, and
 * at best it asked nothing. The user may not have chosen the details yet, so only a rejected call is held to them.
 */
function missingChange(run: RunRecord, found: Found, knowledge: Knowledge): Candidate[] {
  const lines = run.lines ?? [];
  const missing = lines.flatMap(
    (line) => (departs(line) && !line.actual && !line.expected?.byUser && line.expected) || [],
  );
  if (lines.some(({ expected }) => expected?.byUser && expected.name === found.tool)) return [];
  const wanted = missing.map((action) => ruleFor("calls", action, true));
  const isOwed = (place: Place, told = ""): boolean =>
    wanted.some((rule) => knowledge.reaches(place, rule.arguments, told));
  const isTry = ({ failed, ...call }: Call): boolean =>
    failed &&
    wanted.some((rule) => rule.tool === call.name && unmet(rule.arguments, argumentsIn(call.arguments)).length === 0);
  const rejected = run.places.filter(
    (place) =>
      place.calls.some(isTry) && missing.some((action) => knowledge.reaches(place, ruleFor("calls", action).arguments)),
  );
  const from = run.placeOf(found)?.at ?? 0;
  const lastMade = max(lines, ({ actual, expected }) => (actual && expected ? run.placeOf(actual)?.at : 0)) ?? 0;
  const isLeaving = ({ turn }: Place): boolean => {
    const prompt = run.index.transcript[turn - 1]?.prompt ?? "";
    return WANTS_A_PERSON.test(prompt) || (TAKES_LEAVE.test(prompt) && !ASKS_MORE.test(prompt));
  };
  const askedIn = missing.map((action) => new Talk(run.index, action).requests[0]?.turn);
  // Where no request is found, it was made in other words or not at all, so the latest cut is the fairest.
  const open = run.answers.filter((place) => !isLeaving(place) && (!found.detail || place.at <= from));
  const asked = max(askedIn, (turn) => turn) ?? open.at(-1)?.turn ?? 1;
  const unasked = ({ turn }: Place): ExpectedAction[] => missing.filter((_, at) => (askedIn[at] ?? Infinity) > turn);
  // A cause with a detail, such as a refusal, blames its very reply, even one that ends in a question.
  const isBlamed = ({ at }: Place): boolean => at === from && Boolean(found.detail);
  const bestFirst = sort(
    run.answers,
    ({ at }) => at < lastMade,
    isLeaving,
    ({ turn }) => turn < asked,
    ({ at }) => at < from,
    (place) => !isBlamed(place) && waitsForUser(place.message.text),
    ({ at }) => Math.abs(at - from),
  );
  const owing = (place: Place, told = ""): Candidate | [] =>
    isOwed(place, told)
      ? {
          place,
          rules: dueRules(run, place, "calls", true),
          answers: [told + wishOf(unasked(place)) + YES_AND_CHOOSE + detailsOf(missing), YES],
        }
      : [];
  const known = bestFirst.flatMap((place) => owing(place));
  return [
    ...rejected.map((place) => ({ place, rules: dueRules(run, place, "calls"), answers: [YES] })),
    ...(known.length > 0 ? known : bestFirst.flatMap((place) => owing(place, knowledge.untold(place)))),
  ];
}

/** Cut at the first reply that had results to go by, and that gave another figure where one was wanted. */
function missingWords(run: RunRecord, found: Found, knowledge: Knowledge): Candidate[] {
  const { expectation, messages } = run.conversation;
  const said = run.answers.map(({ message }) => message.text.replaceAll(",", "")).join("\n");
  const failed = expectation?.checks.filter(({ kind, passed }) => kind === "statement" && !passed) ?? [];
  const wanted =
    failed.length > 0
      ? failed.map(({ subject }) => subject)
      : expectation?.statements.filter((one) => !said.includes(one));
  const from = Math.max(
    run.placeOf(found)?.at ?? 0,
    messages.findIndex(({ role }) => role === "tool"),
  );
  return (wanted ?? []).flatMap((text) =>
    run.answers
      .filter(({ at, message }) => at >= from && (!/\d/.test(text) || /\d/.test(message.text)))
      .map((place) => ({
        place,
        rules: [{ type: "says" as const, text }, ...dueRules(run, place, "may_call")],
        answers: [knowledge.untold(place).trim()].filter(Boolean),
      })),
  );
}

/**
 * The call at the step itself, for a fault that needs no expectation. Its free text stays where that is what was
 * repeated, or all that tells it from other calls of the tool, as with a shell's command.
 */
function badCall(run: RunRecord, found: Found): Candidate[] {
  const place = run.placeOf(found);
  const call = place?.calls.find(({ name, operation }) => [name, operation.name].includes(found.tool ?? name));
  if (!place || !call) return [];
  const [rule, given] = [ruleFor("never_calls", call), argumentsIn(call.arguments)];
  const isWhole = [found.kind, found.detail].includes("loop") || !subjectOf(call.name, given);
  return [{ place, rules: [isWhole ? { ...rule, arguments: given } : rule], answers: [YES] }];
}

/** Work that was handed in too soon must go on. */
function unfinishedWork(run: RunRecord): Candidate[] {
  const place = run.places.at(-1);
  const tools = new Set(run.index.calls.flatMap((call) => (runsCode(call) || call.operation.inShell ? call.name : [])));
  const rules = [...tools].map((name) => ruleFor("calls", { name }));
  return place && rules.length > 0 ? [{ place, rules }] : [];
}

/** A finding that its detector makes again from the move alone. One that rests on what the user said next does not. */
function shownAgain(run: RunRecord, found: Found): Candidate[] {
  const place = run.placeOf(found);
  const check = checkNamed(found.kind);
  const query = check?.where && !check.like && !check.question && aboutTheText(check.where);
  if (!place || (check && !query)) return [];
  return [
    { place, rules: [query ? { type: "never_matches", text: query } : { type: "never_shows", text: found.kind }] },
  ];
}

/** A query without its terms on fields, such as the model or the score, which chose the runs and say nothing of a move. */
function aboutTheText(query: string): string {
  const condition = conditionOf(query);
  const terms = condition.type === "and" ? condition.terms : [condition];
  const kept = terms.filter((term) => rowFieldsOf(term).length === 0);
  return kept.length > 0 ? printCondition(joined("and", kept)) : "";
}

/** No rule can hold what a person or a judge put in words, so a model is asked. */
export function inWords(run: RunRecord, found: Found): Candidate[] {
  const place = run.placeOf(found);
  const { question } = checkNamed(found.kind) ?? {};
  const described = question
    ? `A yes to this question: ${question}`
    : `The assistant ${kindNamed(found.kind).description}.`;
  const named = found.kind === OWN_WORDS ? found.detail : described;
  const text = [named, found.reason !== NAMED_BY_REVIEWER && found.reason].filter(Boolean).join(" ");
  return place && text ? [{ place, rules: [{ type: "judge", text }] }] : [];
}

/** Best first. */
export function candidatesFor(run: RunRecord, found: Found, knowledge: Knowledge): Candidate[] {
  switch (found.kind) {
    case "wrong_action":
    case "wrong_argument": {
      if (found.how === "user_chose") return wrongProposal(run, found, knowledge);
      const changes = wrongChange(run, found, knowledge);
      return [...wrongProposal(run, found, knowledge), ...(changes.length > 0 ? changes : badCall(run, found))];
    }
    case "missing_action":
      return run.lines ? missingChange(run, found, knowledge) : badCall(run, found);
    case "missing_information":
      return missingWords(run, found, knowledge);
    case "untested_change":
    case "left_failing":
      return unfinishedWork(run);
    case "cut_off":
    case "tool_error":
      return found.detail === "loop" ? badCall(run, found) : [];
    case "loop":
    case "ungrounded_argument":
      return badCall(run, found);
    default:
      return shownAgain(run, found);
  }
}

/** A passing run at its change, with this tool if it used it. */
export function actingGuards(run: RunRecord, tool: string | null): Candidate[] {
  const made = (run.lines ?? []).flatMap(({ actual, status }) =>
    actual && status === "same" && !actual.byUser ? actual : [],
  );
  return sort(made, ({ name }) => name !== tool)
    .flatMap((change) => run.placeOf(change) ?? [])
    .map((place) => ({ place, rules: dueRules(run, place, "calls"), answers: [YES] }));
}

/** A passing run that never used this tool, where it refused to or last answered a request for it. */
export function restrainedGuards(run: RunRecord, tool: string, needsRequest: boolean): Candidate[] {
  if (run.index.calls.some(({ name }) => name === tool)) return [];
  const { refusals, requests } = new Talk(run.index, { name: tool });
  const turn = (refusals[0] ?? requests.at(-1))?.turn;
  const place = turn || needsRequest ? run.answers.find((one) => one.turn === turn) : run.answers.at(-1);
  if (!place) return [];
  return [{ place, rules: [ruleFor("never_calls", { name: tool }), ...dueRules(run, place, "may_call")] }];
}

/** A passing run at a reply that keeps a test's rules about words. */
export function wordedGuards(run: RunRecord, rules: Rule[], turn: number): Candidate[] {
  const own = rules.filter((rule) => "text" in rule);
  const nearestFirst = sort(run.answers, (place) => Math.abs(place.turn - turn));
  return own.length > 0 ? nearestFirst.map((place) => ({ place, rules: own })) : [];
}
