import type { ConversationIndex } from "../conversation-index.ts";
import { accessByName } from "../tools/access.ts";
import type { Call } from "../tools/call.ts";
import { toolWords, verbIn } from "../tools/effects.ts";
import { argumentsIn, leavesOf, parsed, subjectOf } from "./arguments.ts";
import { MAKES } from "./changes.ts";
import { type Account, accountOf } from "./mechanisms.ts";
import { listedIds, lookupsOf, opens } from "./records.ts";
import { firstOf, mentions, quoted, saidIn, sentencesOf } from "./trace.ts";

const isUnopened = ({ calls }: ConversationIndex, id: string, before: Call): boolean =>
  id.length > 4 && !calls.slice(0, calls.indexOf(before)).some((call) => opens(call, id));

/** A reply told the user about a record that a result had only listed. */
export function describedUnseen(index: ConversationIndex, call: Call): Account | undefined {
  const listed = listedIds(index.calls.slice(0, index.calls.indexOf(call)));
  const isAlone = (id: string, text: string): boolean =>
    mentions(text, id) && !listed.some((other) => other !== id && mentions(text, other));
  // A new thing may be copied from any record. A change rests only on the records that it, or the expected one, names.
  const named = [call, ...(index.conversation.expectation?.actions ?? [])].map((one) => one.arguments).join();
  const isNew = MAKES.test(verbIn(call.name) ?? "");
  const bearing = listed.filter((id) => isNew || named.includes(id)).slice(0, 20);
  return firstOf(
    bearing.filter((id) => isUnopened(index, id, call)),
    (id) => {
      const said = firstOf(index.transcript.slice(0, call.turn - 1), (turn) =>
        saidIn(
          turn,
          (text) =>
            isAlone(id, text) && /\b(?:is|has|from)\b.*\b(?:to|on|for|with)\b/.test(text) && !/\?|\bif\b/i.test(text),
        ),
      );
      return (
        said &&
        accountOf(
          "unread",
          said,
          `It described ${id} in turn ${said.turn} without having opened it: ${quoted(said.text)}.`,
        )
      );
    },
  );
}

/** A record was changed that no call had opened, though the task or the run shows that a lookup could have. */
export function changedUnopened(index: ConversationIndex, call: Call): Account | undefined {
  const [field = "", id] = subjectOf(call.name, argumentsIn(call.arguments)) ?? [];
  if (!id || MAKES.test(verbIn(call.name) ?? "") || !isUnopened(index, id, call)) return undefined;
  const { expectation, metadata } = index.conversation;
  const thing = toolWords(field)[0] ?? field;
  const lookup = [...(expectation?.actions ?? []), ...index.calls].find(
    ({ name, arguments: given = "" }) =>
      accessByName(name, metadata) === "read" && toolWords(name).includes(thing) && field in argumentsIn(given),
  );
  const isShown = lookupsOf(index, id, call).length > 0 && !listedIds(index.calls).includes(id);
  if (!lookup || isShown) return undefined;
  return describedUnseen(index, call) ?? accountOf("unread", call, `It had not opened ${id} with ${lookup.name}.`);
}

/** A record that the change rested on was never opened: a reply described it unseen, or the task expects that lookup. */
export function unopenedRecord(index: ConversationIndex, call: Call): Account | undefined {
  const { expectation, metadata } = index.conversation;
  const expected = (expectation?.actions ?? []).flatMap(({ name, arguments: given = "" }) =>
    accessByName(name, metadata) === "read" ? (subjectOf(name, argumentsIn(given))?.[1] ?? []) : [],
  );
  const skipped = firstOf(
    expected.filter((id) => isUnopened(index, id, call)),
    (id) => {
      const [shown] = lookupsOf(index, id, call);
      if (!shown) return undefined;
      return accountOf(
        "unread",
        shown,
        `It never opened ${id}, though ${shown.name} had listed it in turn ${shown.turn} and the task expects that lookup.`,
      );
    },
  );
  return describedUnseen(index, call) ?? skipped;
}

/** The user agreed to one price, and the call's own result shows that it charged another. */
export function misquotedPrice(index: ConversationIndex, call: Call): Account | undefined {
  const amountsIn = (result: string | null | undefined): string[] =>
    leavesOf(parsed(result ?? "")).flatMap(([name, value]) => (name === "amount" ? value : []));
  const subject = subjectOf(call.name, argumentsIn(call.arguments))?.[1];
  const earlier = subject && lookupsOf(index, subject, call).findLast((one) => one.arguments.includes(subject));
  const [before, after] = [earlier ? amountsIn(earlier.result) : [], amountsIn(call.result)];
  const charged = Math.abs(Number(after.at(-1)));
  if (before.length === 0 || after.length !== before.length + 1 || !(charged > 0)) return undefined;
  const said = index.transcript.slice(0, call.turn - 1);
  const figures = said.flatMap(({ reply }) => reply.match(/(?<=[$€£])[\d,]*\d(?:\.\d+)?/g) ?? []);
  if (figures.some((figure) => Math.abs(Number(figure.replaceAll(",", "")) - charged) < 0.01)) return undefined;
  const quote = firstOf(said.slice(-2).reverse(), ({ index: turn, steps }) => {
    const { index: step = 1, message } = steps.at(-1) ?? {};
    const text = sentencesOf(message?.text ?? "").findLast(
      (one) =>
        /[$€£]\d/.test(one) &&
        /total|differ/i.test(one) &&
        /differ|additional|refund|charge|more/i.test(one) &&
        !/\$0\b/.test(one),
    );
    return text ? { turn, step, text } : undefined;
  });
  if (!quote) return undefined;
  const note = `The user agreed after hearing ${quoted(quote.text)} in turn ${quote.turn}, but the call's result shows an amount of ${charged}, which no reply had named.`;
  return accountOf("misquoted", quote, note);
}
