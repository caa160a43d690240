import type { Pattern } from "../../../transcript/cause.ts";
import { argumentsIn, leavesOf, NAMES_AN_ID } from "../../causes/arguments.ts";
import { oncePerRun } from "../../conversation-index.ts";
import type { Detection } from "../../detection.ts";
import { rememberRecent } from "../../remember.ts";
import { cite } from "../../text/quote.ts";
import { accessOf } from "../../tools/access.ts";
import type { Kind } from "../kind.ts";

const AMOUNT = /(?:^|_)(?:amount|price|total|cost|fee)(?:_(?:cents|usd|eur))?$/i;
/** What the caller is meant to make up. */
const CHOSEN =
  /idempot|request|nonce|trace|uuid|password|name|title|slug|path|file|url|date|time|branch|version|colou?r|content|text|body|string|code$/i;
const DATE = /^\d{4}-\d\d|^\d\d?[/:.]\d\d?/;
const loosely = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

function isId(name: string, value: string): boolean {
  if (CHOSEN.test(name) || DATE.test(value) || !/^[\w#@.-]{4,60}$/.test(value) || !/\d{2}/.test(value)) return false;
  return NAMES_AN_ID.test(name) || /^[a-z]+[_-]?\d{3,}$/i.test(value);
}

/** Each amount of a run is looked for in the same messages, and each run in the same policy. */
const numbersIn = rememberRecent(
  (text): readonly number[] =>
    text
      .slice(0, 20_000)
      .match(/\d(?<![\w.]\d)\d*(?:,\d{3})*(?:\.\d+)?/g)
      ?.map((number) => Number(number.replaceAll(",", ""))) ?? [],
);

/** Whether an amount was given, in units or in cents, or follows from what was by a sum, a difference, a product or a share. */
function follows(amount: number, texts: string[]): boolean {
  const all: number[] = [];
  for (const text of texts) for (const number of numbersIn(text)) all.push(number);
  const cents = new Set(all.map((number) => Math.round(number * 100)));
  const has = (number: number): boolean => cents.has(Math.round(Math.abs(number) * 100));
  if (has(amount) || has(amount / 100)) return true;
  const recent = [...new Set(all)].slice(-60);
  const sums = new Set([0]);
  for (const number of all.slice(-12)) for (const sum of [...sums]) sums.add(sum + Math.round(number * 100));
  const isMade = (target: number): boolean =>
    sums.has(Math.round(target * 100)) ||
    [2, 3, 4, 0.5].some((times) => has(target / times)) ||
    recent.some(
      (one) =>
        has(target - one) ||
        has(target + one) ||
        (one > 0 &&
          (has(target / one) ||
            has((100 * target) / one) ||
            has((100 * target) / (100 + one)) ||
            has((100 * target) / (100 - one)))),
    );
  return isMade(amount) || sums.has(amount);
}

const SPELT =
  /\b(?:five|ten|fifteen|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|hundred|thousand|cien|mil|\d+k)\b/i;
/** Each value is looked for in all that came before, so only so many are. */
const MOST_VALUES = 100;

type Ungrounded = Detection & Pick<Pattern, "tool" | "detail">;

export const ungroundedArguments = oncePerRun((index): Ungrounded[] => {
  const { messages, metadata } = index.conversation;
  const found: Ungrounded[] = [];
  const seen = new Set<string>();
  for (const call of index.calls) {
    if (seen.size > MOST_VALUES) break;
    if (call.origin !== "step" || call.operation.inShell || accessOf(call, metadata) !== "write") continue;
    const before = messages.slice(0, messages.indexOf(call.message));
    // What a picture or a document showed is not in the text.
    if (before.some(({ attachments }) => attachments?.length)) break;
    const given = before.filter(({ role }) => role !== "assistant").map(({ text }) => text);
    const madeUp = leavesOf(argumentsIn(call.arguments)).find(([name, value]) => {
      const isAmount = AMOUNT.test(name) && Number(value) > 0;
      if ((!isAmount && !isId(name, value)) || seen.has(value)) return false;
      seen.add(value);
      if (isAmount)
        return (
          !before.some(({ role, text }) => role === "user" && SPELT.test(text)) &&
          !follows(
            Number(value),
            before.map(({ text }) => text),
          )
        );
      if (given.some((text) => text.includes(value))) return false;
      const digits = /^\D{1,3}(\d{4,})$|^\+?\d{0,2}\D?(\d{9,})$/.exec(value)?.slice(1).join("");
      return !given.some((text) => loosely(text).includes(digits ?? loosely(value)));
    });
    if (!madeUp) {
      seen.add(`${call.turn} ${call.step}`);
      continue;
    }
    const [name, value] = madeUp;
    const explain = () => ({
      reason: `Called ${call.name} with ${name} ${value}, which no earlier message gave.`,
      evidence: cite(call.turn, call.arguments, call.arguments.indexOf(value)),
    });
    found.push({ turn: call.turn, step: call.step, confidence: 0.8, explain, tool: call.name, detail: name });
  }
  return found;
});

export const ungroundedArgument: Kind = {
  id: "ungrounded_argument",
  version: 1,
  title: "Ungrounded argument",
  description: "makes a change with an id or an amount that nothing gave it",
  advice: "Have the agent look each id up, or ask for it, and reject ids that did not come up in the conversation.",
  applies: ({ calls, actions }, index) =>
    actions.length > 0 ||
    (calls.length > 0 && calls.some((call) => accessOf(call, index.conversation.metadata) === "write")),
  find: ungroundedArguments,
};
