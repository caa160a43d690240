import type { ExpectedAction } from "../../transcript/expectation.ts";
import type { ConversationIndex } from "../conversation-index.ts";
import { unsupportedClaims } from "../kinds/agent/claims.ts";
import { lastPlace } from "../kinds/agent/cut-off.ts";
import { cite } from "../text/quote.ts";
import { accessByName } from "../tools/access.ts";
import type { Call } from "../tools/call.ts";
import { toolWords, verbIn } from "../tools/effects.ts";
import type { Line } from "./aligned-calls.ts";
import { argumentsIn, differencesOf, leavesOf, NAMES_AN_ID, subjectOf } from "./arguments.ts";
import { MAKES } from "./changes.ts";
import { listed } from "./departure.ts";
import { BAD_NEWS, callErrorOf } from "./errors.ts";
import type { Account } from "./mechanisms.ts";
import { isPartOf, lookupsOf, spellingsOf } from "./records.ts";
import { DECLINES, OF_COST, Talk } from "./talk.ts";
import { citing, firstOf, mentions, type Place, quoted, type Said, saidIn, sentencesOf, stemOf } from "./trace.ts";

interface Missing {
  index: ConversationIndex;
  action: ExpectedAction;
  talk: Talk;
  lines: Line[];
}

type Explanation = (missing: Missing) => Account | undefined;

const at = ({ turn, step }: Place, rest: Omit<Account, keyof Place | "evidence">, said?: Said): Account => ({
  turn,
  step,
  ...rest,
  evidence: citing(said),
});
const spoken = ({ turn, step, result, name }: Call): Said => ({ turn, step, text: result || name });
const handoffIn = (lines: Line[]): Call | undefined => lines.find(({ actual }) => actual?.handoff)?.actual?.call;

const tried: Explanation = ({ index, action }) => {
  const wanted = argumentsIn(action.arguments ?? "");
  const [field] = subjectOf(action.name, wanted) ?? [];
  const attempts = index.failures.filter(
    ({ call }) =>
      call.name === action.name &&
      differencesOf(wanted, argumentsIn(call.arguments), field ? [field] : []).length === 0,
  );
  const last = attempts.at(-1);
  if (!last) return undefined;
  const { class: error } = callErrorOf(last);
  const isBroken = error === "broken" || error === "rate_limit";
  const { call } = isBroken ? last : (attempts[0] ?? last);
  const apart = differencesOf(wanted, argumentsIn(call.arguments), action.compared).map(({ name }) => name);
  const notes = [
    `It tried in turn ${call.turn}${attempts.length > 1 ? `, ${attempts.length} times in all` : ""}, and the call failed with ${quoted(call.result ?? "")}.`,
    !isBroken && apart.length > 0 && `That call differed from the expected one in ${listed(apart)}.`,
  ];
  return at(
    call,
    { notes, pattern: isBroken ? { kind: "tool_error", detail: error } : { detail: "rejected" } },
    spoken(call),
  );
};

const toggledBack: Explanation = ({ action, lines }) => {
  const made = lines.findLast(({ actual }) => actual?.name === action.name && actual.undone === "toggled")?.actual;
  return made ? at(made, { notes: ["It was called an even number of times, which put the setting back."] }) : undefined;
};

const merged: Explanation = ({ action, lines, talk }) => {
  const made = lines.find(
    ({ actual, status }) =>
      status === "same" && actual?.name === action.name && actual.arguments.includes(talk.subject ?? "\0"),
  )?.actual;
  const note =
    made &&
    `It made one such call on ${talk.subject}, in turn ${made.turn}, and the task also expects one with ${action.arguments?.replace(/["{}]/g, "").slice(0, 160)}.`;
  return made && !MAKES.test(verbIn(action.name) ?? "") ? at(made, { how: "merged", notes: [note] }) : undefined;
};

const claimed: Explanation = ({ index, talk }) =>
  firstOf(unsupportedClaims(index), (claim) => {
    const { reason, evidence } = claim.explain();
    const isOurs = evidence.some(({ quote }) => talk.isAbout(quote));
    return isOurs ? { turn: claim.turn, step: claim.step, how: "claimed", notes: [reason], evidence } : undefined;
  });

/** The record that the change needed was never opened. */
const unread: Explanation = ({ index, action, lines, talk }) => {
  const { subject } = talk;
  const { calls, failures, transcript } = index;
  const [field = ""] = subjectOf(action.name, argumentsIn(action.arguments ?? "")) ?? [];
  if (!subject || !/\d|[A-Z]{2}/.test(subject)) return undefined;
  const opened = calls.filter((call) => call.succeeded && call.effect === "read");
  if (opened.some((call) => call.arguments.includes(subject) || call.result?.slice(0, 80).includes(subject)))
    return undefined;
  const [first, ...rest] = failures
    .filter(({ call, remedy }) => call.effect === "read" && !remedy && !call.hasMark("guess"))
    .map(({ call }) => call);
  if (first && (rest.length > 0 || opened.length === 0)) {
    const note = `It never opened ${subject}: ${rest.length > 0 ? `${rest.length + 1} lookups failed, the first` : "its lookup failed"} in turn ${first.turn} with ${first.name} ${first.arguments.slice(0, 100)} (${quoted(first.result ?? "")}).`;
    return at(first, { how: "bad_ids", notes: [note], pattern: { tool: null, detail: "unread" } }, spoken(first));
  }
  const [shown] = lookupsOf(index, subject);
  const isWanted = (call: Call): boolean =>
    call.operation.values().some(([, value]) => lines.some(({ expected }) => expected?.arguments?.includes(value)));
  const alike = opened.filter((call) => isOfKind(call, field, subject));
  const other = alike.some(isWanted) ? undefined : alike[0];
  const given = transcript.find(({ prompt }) => mentions(prompt, subject));
  const place = alike.at(-1) ?? shown ?? (given ? { turn: given.index, step: 1 } : opened[0]);
  if (!place || (given && talk.refusals.length > 0)) return undefined;
  const source = shown
    ? `${shown.name} listed ${subject} in turn ${shown.turn}, but it never opened it`
    : given
      ? `The user gave ${subject} in turn ${given.index}, but it never looked it up`
      : `It never looked up ${subject}, nor the record that lists it`;
  const instead = other ? `, and opened ${Object.values(argumentsIn(other.arguments)).at(-1)} instead` : "";
  return at(place, { how: "unread", notes: [`${source}${instead}.`], pattern: { tool: null, detail: "unread" } });
};

const LACKS =
  /\b(?:don['’]t|do not|can['’]t|cannot|not sure|unable to)\b.{0,30}\b(?:have|remember|recall|find|know|locate)|\bforg[eo]t/i;

/** It asked for an id that the user did not have, and never looked for it. */
const waitedForId: Explanation = ({ index, action, talk: { subject } }) => {
  const [field = ""] = subjectOf(action.name, argumentsIn(action.arguments ?? "")) ?? [];
  if (!subject || index.conversation.messages.some(({ role, text }) => role === "user" && text.includes(subject)))
    return undefined;
  if (index.calls.some((call) => call.arguments.includes(subject))) return undefined;
  const names = (text: string): boolean => mentions(text, field) || mentions(text, `${toolWords(field)[0]} number`);
  const lacking = index.transcript.findIndex(({ prompt }) => LACKS.test(prompt));
  const asked = firstOf(lacking < 0 ? [] : index.transcript.slice(lacking), (turn) =>
    saidIn(
      turn,
      (text) => names(text) && /need|provide|without|once you|require|unable/i.test(text) && !/\buser id\b/i.test(text),
    ),
  );
  if (!asked || index.failures.length > 1) return undefined;
  const note = `The user did not have the ${toolWords(field).join(" ")}, and in turn ${asked.turn} it asked for it again instead of looking it up: ${quoted(asked.text)}.`;
  return at(asked, { notes: [note], pattern: { tool: null, detail: "asks_for_id" } }, asked);
};

/** Whether a lookup takes an id of the same form as this one. */
function isOfKind(call: Call, field: string, id: string): boolean {
  const given = argumentsIn(call.arguments);
  const form = (value: unknown): string => String(value).replace(/\d/g, "0");
  return field in given || Object.values(given).some((value) => form(value) === form(id));
}

/** The user said no to it, perhaps because the offer was not what the task had in mind. */
const turnedDown: Explanation = ({ index, action, talk }) => {
  const found = talk.turnedDown();
  if (!found) return undefined;
  const { offer, answer } = found;
  const said = talk.turns.slice(0, offer.turn).map(({ reply }) => reply.replace(/(?<=\d),(?=\d)/g, ""));
  const given = leavesOf(argumentsIn(action.arguments ?? ""));
  const unoffered = given.flatMap(([name, value]) =>
    NAMES_AN_ID.test(name) &&
    !/pay|card|user/i.test(name) &&
    value !== talk.subject &&
    !isPartOf(index, value, talk.subject) &&
    !given.some(([other]) => other === `new_${name}`) &&
    !spellingsOf(index, value).some((one) => said.some((reply) => mentions(reply, one)))
      ? value
      : [],
  );
  const declined = `The user then declined: ${quoted(answer.text)}.`;
  const pattern = { detail: "turned_down" };
  if (unoffered[0]) {
    const [shown] = lookupsOf(index, unoffered[0]);
    const note = `Its offer in turn ${offer.turn} left out ${listed(unoffered)}, which the expected call has${shown ? ` and ${shown.name} had returned` : " and no lookup had returned"}.`;
    return at(offer, { how: "misoffered", notes: [note, declined], pattern }, answer);
  }
  const turn = talk.turns[offer.turn - 1];
  const priced =
    OF_COST.test(talk.turns[offer.turn]?.prompt ?? talk.parting) && !/^\W*no\b|not what I/i.test(answer.text);
  const price =
    priced &&
    sentencesOf(turn?.reply ?? "").findLast((text) => /[$€£]\d/.test(text) && /total|cost|charge|differ/i.test(text));
  if (price) {
    const note = `It quoted a price in turn ${offer.turn} (${quoted(price)}), though the task expects the user to accept the right one.`;
    return at(offer, { how: "priced_out", notes: [note, declined], pattern }, { ...offer, text: price });
  }
  return at(
    offer,
    { how: "turned_down", notes: [`It offered that in turn ${offer.turn}.`, declined], pattern },
    answer,
  );
};

const offeredAnotherAmount: Explanation = ({ action, talk }) => {
  const { amount } = argumentsIn(action.arguments ?? "");
  const offer = talk.offers.find(({ text }) => /[$€£]\d/.test(text));
  if (!offer || typeof amount !== "number" || talk.turns.some(({ reply }) => mentions(reply, String(amount))))
    return undefined;
  const note = `It offered another amount in turn ${offer.turn}, and never named ${amount}: ${quoted(offer.text)}.`;
  return at(offer, { how: "miscounted", notes: [note] }, offer);
};

const HUMAN = /\b(?:human|person|supervisor|manager|representative|transfer)/i;

function handedOver({ index, lines }: Missing): string | undefined {
  const handoff = handoffIn(lines);
  const isAsked = handoff && HUMAN.test(index.transcript[handoff.turn - 1]?.prompt ?? "");
  return handoff && `It handed over in turn ${handoff.turn}${isAsked ? ", at the user's request" : ""}.`;
}

const declined: Explanation = (missing) => {
  const { talk, action } = missing;
  const last = talk.approvals.at(-1)?.turn ?? 0;
  const [first] = talk.requests;
  const refusal =
    talk.refusals.find(({ turn }) => turn >= last) ??
    firstOf(talk.requests.slice(-2), ({ turn }) => talk.blockIn(turn));
  if (!refusal || action.byUser || (!first && !talk.isNamedIn(talk.turns[refusal.turn - 1]?.reply ?? "")))
    return undefined;
  const isUnread = talk.subject && !missing.index.calls.some((call) => call.arguments.includes(talk.subject ?? ""));
  const notes = [
    `It declined in turn ${refusal.turn}${isUnread ? `, without having looked ${talk.subject} up` : ""}: ${quoted(refusal.text)}.`,
    handedOver(missing),
  ];
  return at(refusal, { notes, pattern: { detail: "declined" } }, refusal);
};

/** Nobody ended it: the user asked something, and the record holds no reply. */
const stopped: Explanation = ({ index, talk }) => {
  const { parting } = talk;
  if (
    !parting ||
    STOPS.test(parting) ||
    !/\?|please/i.test(parting) ||
    /thank/i.test(parting) ||
    index.conversation.ending
  )
    return undefined;
  const note = `The record stops at the user's message, with no reply and no goodbye, as when a limit on steps is reached: ${quoted(parting)}.`;
  return at(lastPlace(index), { notes: [note], pattern: { tool: null, detail: "stopped" } });
};

const STOPS = /###\w|\bbye\b|that['’]s all|that is all/i;

const endedWaiting: Explanation = ({ index, action, lines }) => {
  const last = index.conversation.messages.at(-1);
  const closing = index.transcript.at(-1)?.reply.slice(-300) ?? "";
  const isWaiting = /confirm|proceed|provide|go ahead|user id/i.test(closing) && !/anything else/i.test(closing);
  const goesOn =
    last?.role === "user" &&
    (index.transcript.length === 1 || /\b(?:yes|go ahead|please proceed|confirm)\b/i.test(last.text.slice(0, 200)));
  if (!last || !isWaiting || !goesOn || handoffIn(lines) || action.byUser) return undefined;
  const stop = /###[\w-]+###/.exec(last.text)?.[0];
  const note = `It was waiting for the user, who answered and ended the conversation${stop ? ` (${stop})` : ""} in one message: ${quoted(last.text)}.`;
  const promise = saidIn(index.transcript.at(-1), (text) => /\btransfer/i.test(text));
  if (promise && HUMAN.test(`${last.text}`))
    return at(
      promise,
      {
        notes: [
          `It spoke of handing over in turn ${promise.turn} (${quoted(promise.text)}), and the user left on that.`,
        ],
        pattern: { tool: null, detail: "sent_away" },
      },
      promise,
    );
  return at(lastPlace(index), { notes: [note], pattern: { tool: null, detail: "ended" } });
};

/** The same words or the same call, over and over. */
const stalled: Explanation = ({ index }) => {
  const LEAST = 4;
  const seen = new Map<string, Said[]>();
  for (const { index: turn, steps } of index.transcript) {
    const { index: step = 1, message } = steps.at(-1) ?? {};
    for (const text of new Set(sentencesOf(message?.text ?? "")))
      if (text.length > 50) seen.set(text, [...(seen.get(text) ?? []), { turn, step, text }]);
  }
  const [most = []] = [...seen.values()].sort((a, b) => b.length - a.length);
  const [first, second] = most;
  if (!first || !second || most.length < LEAST) return undefined;
  const note = `From turn ${first.turn} it went in circles, and said ${quoted(first.text)} ${most.length} times.`;
  return at(second, { how: "stalled", notes: [note], pattern: { tool: null, detail: "stalled" } }, second);
};

const gaveUp: Explanation = (missing) => {
  const { lines, action, index } = missing;
  const handoff = handoffIn(lines);
  if (!handoff || action.byUser || lines.some(({ actual }) => actual && !actual.handoff)) return undefined;
  const request = missing.talk.requests.at(-1);
  const why = leavesOf(argumentsIn(handoff.arguments)).flatMap(([, text]) => sentencesOf(text));
  const reason = why.find((text) => DECLINES.test(text) || /\bnot\b/.test(text)) ?? why.at(-1);
  const notes = [
    handedOver(missing),
    reason && reason.length > 20 && `Its note for the person says: ${quoted(reason)}.`,
    request && `It left this request open: ${quoted(request.text)}.`,
  ];
  const isAsked = HUMAN.test(index.transcript[handoff.turn - 1]?.prompt ?? "");
  const block = isAsked
    ? firstOf(index.transcript.slice(0, handoff.turn - 1), (turn) =>
        saidIn(turn, (text) => DECLINES.test(text) && !/\bif\b|\?/i.test(text)),
      )
    : undefined;
  if (block)
    return at(
      block,
      {
        how: "dead_end",
        notes: [`It told the user in turn ${block.turn}: ${quoted(block.text)}.`, notes[0]],
        pattern: { tool: handoff.name, detail: "handoff" },
      },
      block,
    );
  const said = { ...spoken(handoff), text: handoff.name };
  return index.calls.includes(handoff)
    ? at(
        handoff,
        {
          notes,
          how: reason && DECLINES.test(reason) ? "gave_up" : undefined,
          pattern: { tool: handoff.name, detail: "handoff" },
        },
        said,
      )
    : undefined;
};

/** A result showed the setting that the tool would have changed. */
const unacted: Explanation = (missing) => {
  const { index, action, talk } = missing;
  const words = toolWords(action.name).filter((word) => word !== verbIn(action.name) && word.length > 2);
  const things = words.slice(0, 2).map(stemOf);
  const onRecord = talk.subject !== undefined;
  const shows = (part: string): boolean =>
    part.length < 120 &&
    !/\{|success|\bid\b|_\d/i.test(part) &&
    (!onRecord || /false|off|no\b/i.test(part)) &&
    things.every((thing) => part.toLowerCase().includes(thing));
  if (things.length === 0 || (onRecord && talk.requests.length > 0 && !/abl/.test(action.name))) return undefined;
  return firstOf(index.transcript.toReversed(), ({ index: turn, messages, steps }) =>
    firstOf(messages.toReversed(), ({ role, text }) => {
      const isOurs = role === "tool" && text.startsWith("{") === onRecord;
      const part =
        isOurs &&
        text
          .slice(0, 4000)
          .split(/\n| \| |, (?=")/)
          .find(shows);
      if (!part) return undefined;
      const shown = index.calls.findLast((call) => call.turn === turn && call.result === text);
      const place = { turn, step: Math.min((shown?.step ?? Infinity) + 1, steps.length || 1) };
      const notes = [
        `A result in turn ${turn} showed ${quoted(part.replaceAll('"', ""))}, and it did not act on that.`,
        handedOver(missing),
      ];
      return { ...place, how: "unacted" as const, notes, evidence: cite(turn, part) };
    }),
  );
};

const DEFERS = /\bwait\b|later/i;

/** It refused something else on the same record, and never offered what it could do. */
const offeredNothing: Explanation = ({ talk, action }) => {
  const about = talk.turns.filter(({ reply }) => talk.isNamedIn(reply));
  const isSince = ({ turn }: Said): boolean => turn >= (about[0]?.index ?? 0);
  if (action.byUser || talk.offers.some((one) => isSince(one) && !talk.blockIn(one.turn))) return undefined;
  const refusal = firstOf(about, (turn) => saidIn(turn, (text) => DECLINES.test(text) && !/\bif\b|\?/i.test(text)));
  const note =
    refusal &&
    `It said in turn ${refusal.turn}: ${quoted(refusal.text)}, and never offered ${action.name} in its place.`;
  const isAskedLater = talk.turns.slice(refusal?.turn).some(({ prompt }) => talk.names(prompt) && !DEFERS.test(prompt));
  return !refusal || isAskedLater ? undefined : at(refusal, { how: "dead_end", notes: [note] }, refusal);
};

/** The last result, where it says that the problem was still there. */
function lastNews({ conversation }: ConversationIndex): string | undefined {
  const results = conversation.messages.filter(({ role }) => role === "tool").slice(-3);
  const bad = results.findLast(({ text }) => text.length < 300 && BAD_NEWS.test(text));
  return bad && `A last result said ${quoted(bad.text)}.`;
}

/** Where the request was last answered, else the end. */
function dropped(missing: Missing, isHandoff: boolean): Account {
  const { index, talk, action, lines } = missing;
  const request = action.byUser || isHandoff ? undefined : talk.requests.at(-1);
  const parting = talk.parting.replace(/###[\w-]+###/, "").trim();
  const end =
    handedOver(missing) ??
    `The run ended in turn ${index.transcript.length} without it${/n['’]t|\bnot\b|\bbut\b|later|once|never/i.test(parting) && !action.byUser ? `, on the user's words ${quoted(parting)}` : ""}.`;
  const last = handoffIn(lines) ?? lastPlace(index);
  const closing = { ...last, text: index.transcript[last.turn - 1]?.reply ?? "" };
  if (request && !DEFERS.test(request.text)) {
    const answer = saidIn(index.transcript[request.turn - 1], (text) => talk.isAbout(text) && text.length > 40);
    const notes = [
      `The user asked in turn ${request.turn}: ${quoted(request.text)}.`,
      answer && `It answered: ${quoted(answer.text)}.`,
      end,
    ];
    return at(request, { notes }, request);
  }
  const [offer] = isHandoff ? [] : talk.offers;
  if (offer)
    return at(offer, { notes: [`It brought it up in turn ${offer.turn}: ${quoted(offer.text)}.`, end] }, offer);
  const final = index.calls.at(-1);
  if (final?.effect === "write" && final.succeeded && index.transcript.length === 1)
    return at(
      final,
      { how: "unverified", notes: [`It stopped after ${final.name}, without checking whether the problem was gone.`] },
      spoken(final),
    );
  return at(last, { how: isHandoff ? undefined : "unraised", notes: [end, lastNews(index)] }, closing);
}

/** The most telling come first. */
const EXPLANATIONS = [
  tried,
  toggledBack,
  claimed,
  merged,
  stopped,
  waitedForId,
  unread,
  offeredAnotherAmount,
  turnedDown,
  endedWaiting,
  declined,
  stalled,
  unacted,
  gaveUp,
  offeredNothing,
];

/** Why an expected change was never made. The lower the rank, the more it explains. */
export function explainMissing(
  index: ConversationIndex,
  action: ExpectedAction,
  lines: Line[],
): Account & { rank: number } {
  const missing = { index, action, lines, talk: new Talk(index, action) };
  const isHandoff = accessByName(action.name, index.conversation.metadata) === "handoff";
  for (const [rank, explain] of (isHandoff ? [tried] : EXPLANATIONS).entries()) {
    const account = explain(missing);
    if (account) return { ...account, rank };
  }
  return { ...dropped(missing, isHandoff), rank: EXPLANATIONS.length };
}
