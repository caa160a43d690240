import {
  type Arguments,
  argumentsIn,
  isFreeText,
  leavesOf,
  NAMES_AN_ID,
  OF_PAYMENT,
  subjectOf,
  without,
} from "../../analysis/causes/arguments.ts";
import { mentions } from "../../analysis/causes/trace.ts";
import { toolWords } from "../../analysis/tools/effects.ts";
import { isCredential } from "../../formats/credentials.ts";
import type { ExpectedAction } from "../../transcript/expectation.ts";
import type { Place, RunRecord } from "./run-record.ts";
import type { Rule, Test } from "./test.ts";
import { lookupsAt } from "./toolbox.ts";

const MOST_TOLD = 2;

const idsIn = (given: Arguments): [name: string, value: string][] =>
  leavesOf(given).filter(([name]) => NAMES_AN_ID.test(name));

/** Such as a name or a date. A figure can be worked out, and a word in lower case is a choice from a list. */
const isDetail = (name: string, value: unknown): value is string =>
  typeof value === "string" && !NAMES_AN_ID.test(name) && /[\p{Lu}\d]/u.test(value) && Number.isNaN(Number(value));

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");

/** A date may have been given in words, or with slashes. */
function isGiven(text: string, value: string): boolean {
  const [, month, day] = /^\d{4}-0?(\d\d?)-0?(\d\d?)/.exec(value) ?? [];
  if (mentions(text, value)) return true;
  if (!month) return false;
  const [m, d] = [`(?:${MONTHS[Number(month) - 1]}[a-z]*|0?${month})`, `0?${day}(?:st|nd|rd|th)?`];
  return new RegExp(`\\b(?:${m}[ ./]+${d}|${d}(?: of)?[ ./]+${m})\\b`, "i").test(text);
}

/** What a model could know in a run. A test that asked for more would be unfair. */
export class Knowledge {
  constructor(
    private readonly run: RunRecord,
    /** The other runs of its task. */
    private readonly others: RunRecord[],
  ) {}

  lookups(place: Place): Test["lookups"] {
    return lookupsAt(this.run, place, this.others);
  }

  /** Whether the ids in these arguments are in the messages or in `told`, or can be looked up from those. */
  reaches(place: Place, given: Arguments, told = ""): boolean {
    let known = this.textBefore(place) + told;
    const isKnown = (some: Arguments): boolean => idsIn(some).every(([, id]) => known.includes(id));
    let closed: Test["lookups"] | undefined;
    while (!isKnown(given)) {
      closed ??= this.lookups(place);
      const open = closed.filter((lookup) => isKnown(argumentsIn(lookup.arguments)));
      if (open.length === 0) return false;
      known += open.map(({ result }) => result).join("\n");
      closed = closed.filter((lookup) => !open.includes(lookup));
    }
    return true;
  }

  /**
   * The rule without what nobody could supply: a detail that is in no message, lookup or answer, and a means of payment
   * where the user has yet to speak of any.
   */
  fair(place: Place, rule: Rule, answers: string[] = []): Rule {
    if (rule.type !== "calls") return rule;
    let known: string | undefined;
    const isUnknown = (name: string, value: unknown): boolean => {
      if (!isDetail(name, value)) return false;
      known ??= [this.textBefore(place), ...answers, ...this.lookups(place).flatMap(Object.values)].join("\n");
      return !isGiven(known, value);
    };
    const said = this.run.index.transcript
      .slice(0, place.turn)
      .map(({ prompt }) => prompt)
      .join("\n");
    const [subject] = subjectOf(rule.tool, rule.arguments) ?? [];
    const isUnchosen = (name: string, value: unknown): boolean =>
      OF_PAYMENT.test(name) &&
      !OF_PAYMENT.test(said) &&
      !leavesOf(value).some(([, id]) =>
        toolWords(id).some((word) => word.length > 2 && said.toLowerCase().includes(word)),
      );
    const isLeftOut = (name: string, value: unknown): boolean =>
      name !== subject && (isUnchosen(name, value) || isUnknown(name, value));
    return { ...rule, arguments: without(rule.arguments, isLeftOut) };
  }

  /** What the user could still tell, in their words: the ids that they gave for lookups in other runs of the task. */
  untold(place: Place): string {
    const known = this.textBefore(place);
    const given = this.others.flatMap(({ index: { calls, transcript } }) =>
      calls
        .filter(({ succeeded }) => succeeded)
        .flatMap((call) => idsIn(argumentsIn(call.arguments)))
        .filter(([, id]) => !known.includes(id) && transcript.some(({ prompt }) => prompt.includes(id))),
    );
    return [...new Map(given)]
      .slice(0, MOST_TOLD)
      .map(([name, id]) => `My ${toolWords(name).join(" ")} is ${id}. `)
      .join("");
  }

  private textBefore({ at }: Place): string {
    return this.run.conversation.messages
      .slice(0, at)
      .map(({ text }) => `${text}\n`)
      .join("");
  }
}

/** How a user asks for these actions, where the run ended or was cut before they had. */
export function wishOf(actions: ExpectedAction[]): string {
  const wishes = new Set(actions.map(({ name }) => toolWords(name).join(" ")));
  return wishes.size > 0 ? `I would like you to ${[...wishes].join(" and ")}. ` : "";
}

/** What a user who wants these actions would say of them, such as a new name. Ids and figures are left for the model to find. */
export function detailsOf(actions: ExpectedAction[]): string {
  const given = actions
    .flatMap((action) => leavesOf(argumentsIn(action.arguments ?? "")))
    .filter(([name, value]) => !NAMES_AN_ID.test(name) && !isFreeText(name, value) && Number.isNaN(Number(value)))
    // Written so, a password that is a plain word would not be known for one when the test is exported.
    .filter(([name, value]) => !isCredential(name, value))
    .map(([name, value]) => `${toolWords(name).join(" ")} ${value}`);
  return given.length > 0 ? ` If you need them: ${given.join(", ")}.` : "";
}
