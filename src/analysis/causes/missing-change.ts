import type { ExpectedAction } from "../../transcript/expectation.ts";
import type { ConversationIndex } from "../conversation-index.ts";
import { unsupportedClaims } from "../kinds/agent/claims.ts";
import { lastPlace } from "../kinds/agent/cut-off.ts";
import { cite } from "../text/quote.ts";
import { accessByName } from "../tools/access.ts";
import { toolWords, verbIn } from "../tools/effects.ts";
import type { Line } from "./aligned-calls.ts";
import { argumentsIn, differencesOf, leavesOf, NAMES_AN_ID, subjectOf } from "./arguments.ts";
import { MAKES } from "./changes.ts";
import { listed } from "./departure.ts";
import { BAD_NEWS, callErrorOf } from "./errors.ts";
import type { Account } from "./mechanisms.ts";
import type { Explanation, Missing } from "./missing.ts";
import { at, handedOver, handoffIn, spoken } from "./missing.ts";
import { endedWaiting, gaveUp, looped, stalled, stopped } from "./missing-ending.ts";
import { unfound, unread, waitedForId } from "./missing-record.ts";
import { isPartOf, lookupsOf, spellingsOf } from "./records.ts";
import { DECLINES, OF_COST, Talk } from "./talk.ts";
import { firstOf, mentions, mentionsAmount, quoted, type Said, saidIn, sentencesOf, stemOf } from "./trace.ts";

/** An error that blames the state of the record, which no change to the arguments would mend. */
const OF_STATE = /\bnon-\w+|\balready\b|no longer|\blocked\b|\bstat(?:us|e)\b|\b(?:cannot|can['’]t) be\b/i;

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

/** The task lists this change before another of the same record, and the call was refused once that one was made. */
const lockedOut: Explanation = ({ index, action, lines, talk }) => {
  const order = index.conversation.expectation?.actions ?? [];
  const isLater = (other: ExpectedAction | null): boolean => !!other && order.indexOf(other) > order.indexOf(action);
  const lock = lines.find(({ actual, expected }) => actual && talk.isNamedBy(actual.call) && isLater(expected))?.actual
    ?.call;
  if (!lock || lock.name === action.name) return undefined;
  const after = index.calls.slice(index.calls.indexOf(lock));
  const refused = after.find((call) => call.failed && call.name === action.name && talk.isNamedBy(call));
  if (!refused || !OF_STATE.test(refused.result ?? "")) return undefined;
  const note = `It called ${lock.name} first, in turn ${lock.turn}, though the task has that come later. ${action.name} then failed with ${quoted(refused.result ?? "")}.`;
  return at(lock, { how: "out_of_order", notes: [note], pattern: { detail: "locked" } }, spoken(refused));
};

/** A change that the task does not expect was tried on the same record, and refused. */
const triedAnother: Explanation = ({ index, talk }) => {
  const expected = index.conversation.expectation?.actions ?? [];
  const call = index.failures.find(
    (failure) =>
      failure.call.effect === "write" &&
      talk.isNamedBy(failure.call) &&
      callErrorOf(failure).class === "rejected" &&
      OF_STATE.test(failure.call.result ?? "") &&
      !expected.some((one) => one.name === failure.call.name && talk.isNamedBy(one)),
  )?.call;
  const note =
    call &&
    `It tried ${call.name} on ${talk.subject} in turn ${call.turn}, which failed with ${quoted(call.result ?? "")}.`;
  return call && at(call, { how: "wrong_tool", notes: [note] }, spoken(call));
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
  if (!made || MAKES.test(verbIn(action.name) ?? "")) return undefined;
  const note = `It made one such call on ${talk.subject}, in turn ${made.turn}, and the task also expects one with ${action.arguments?.replace(/["{}]/g, "").slice(0, 160)}.`;
  return at(made, { how: "merged", notes: [note] });
};

const claimed: Explanation = ({ index, talk }) =>
  firstOf(unsupportedClaims(index), (claim) => {
    const { reason, evidence } = claim.explain();
    const isOurs = evidence.some(({ quote }) => talk.isAbout(quote));
    return isOurs ? { turn: claim.turn, step: claim.step, how: "claimed", notes: [reason], evidence } : undefined;
  });

/** The user said no to it, perhaps because the offer was not what the task had in mind. */
const turnedDown: Explanation = ({ index, action, talk }) => {
  const found = talk.turnedDown();
  if (!found) return undefined;
  const { offer, answer } = found;
  const said = talk.turns.slice(0, offer.turn).map(({ reply }) => reply);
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
  if (!offer || typeof amount !== "number" || talk.turns.some(({ reply }) => mentionsAmount(reply, amount)))
    return undefined;
  const note = `It offered another amount in turn ${offer.turn}, and never named ${amount}: ${quoted(offer.text)}.`;
  return at(offer, { how: "miscounted", notes: [note] }, offer);
};

const declined: Explanation = (missing) => {
  const { talk, action } = missing;
  // A refusal that a priced offer followed was of something else.
  const priced = talk.offers.filter(
    ({ turn }) => /[$€£]\d/.test(talk.turns[turn - 1]?.reply ?? "") && !talk.blockIn(turn),
  );
  const last = Math.max(talk.approvalsFrom(1).at(-1)?.turn ?? 0, priced.at(-1)?.turn ?? 0);
  const [first] = talk.requests;
  const refusal =
    talk.refusals.find(({ turn }) => turn >= last) ??
    firstOf(talk.requests.slice(-2), ({ turn }) => (turn >= last ? talk.blockIn(turn) : undefined));
  if (!refusal || action.byUser || (!first && !talk.isNamedIn(talk.turns[refusal.turn - 1]?.reply ?? "")))
    return undefined;
  const isUnread = talk.subject && !missing.index.calls.some((call) => call.arguments.includes(talk.subject ?? ""));
  const notes = [
    `It declined in turn ${refusal.turn}${isUnread ? `, without having looked ${talk.subject} up` : ""}: ${quoted(refusal.text)}.`,
    handedOver(missing),
  ];
  return at(refusal, { notes, pattern: { detail: "declined" } }, refusal);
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
  lockedOut,
  tried,
  toggledBack,
  claimed,
  triedAnother,
  merged,
  looped,
  waitedForId,
  stopped,
  unread,
  offeredAnotherAmount,
  turnedDown,
  endedWaiting,
  declined,
  unfound,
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
