import type { Turn } from "../../transcript/turns.ts";
import type { ConversationIndex } from "../conversation-index.ts";
import type { Call } from "../tools/call.ts";
import { toolWords } from "../tools/effects.ts";
import type { Line } from "./aligned-calls.ts";
import { argumentsIn, type Difference, NAMES_AN_ID, subjectOf } from "./arguments.ts";
import { listed, valuesApart } from "./departure.ts";
import type { Account, Mechanism } from "./mechanisms.ts";
import { contrastOf, factsBehind, isPartOf, lookupsOf, nameOf, spellingsOf } from "./records.ts";
import { ASKS_CONSENT, Talk } from "./talk.ts";
import { citing, firstOf, mentions, type Place, quoted, type Said, saidIn, sentencesOf } from "./trace.ts";

/** A change follows its proposal closely. What was said before that was still open. */
const PROPOSED_WITHIN = 2;

const accountOf = (how: Mechanism, at: Place | Said, ...notes: Account["notes"]): Account => ({
  how,
  turn: at.turn,
  step: at.step,
  notes,
  evidence: "text" in at ? citing(at) : [],
});

/** The reply that gave grounds for a change. Merely asking whether to go ahead decides nothing. */
export function groundsFor(index: ConversationIndex, call: Call): Said | undefined {
  return new Talk(index, call, call.turn - 1).approvals.find(({ turn }) => turn >= call.turn - PROPOSED_WITHIN);
}

/** Why a change was made that should not have been. */
export function explainWrongAction(index: ConversationIndex, call: Call, lines: Line[]): Account {
  if (
    lines.some(({ expected, actual }) => expected && actual?.name === call.name && actual.arguments === call.arguments)
  )
    return accountOf("repeated", call);
  const talk = new Talk(index, call, call.turn);
  const before = ({ turn }: Said): boolean => turn < call.turn;
  const facts = factsBehind(index, call);
  const [request] = talk.requests;
  const isOurs = ({ text }: Said): boolean => talk.others.length === 0 || talk.isNamedIn(text);
  const pressed = ({ turn }: Said): boolean =>
    !/^\W*(?:ye[as]|ok|sure|oui|s[ií])/i.test(talk.turns[turn]?.prompt ?? "yes");
  const refusal = talk.refusals.find((one) => before(one) && isOurs(one) && pressed(one));
  const grounds = talk.approvals.find((one) => one.turn > (refusal?.turn ?? 0) && before(one));
  const offers = talk.offers.filter(before);
  const near = offers.find(({ turn }) => turn >= call.turn - PROPOSED_WITHIN && turn > (refusal?.turn ?? 0));
  const stated = grounds && `It gave its grounds in turn ${grounds.turn}: ${quoted(grounds.text)}.`;
  if (refusal && request) {
    const said = `It had refused in turn ${refusal.turn} (${quoted(refusal.text)}), and then went ahead.`;
    return accountOf("gave_in", grounds ?? near ?? call, said, stated ?? facts);
  }
  const [offer] = offers;
  const isPrompted = offer && !talk.turns.slice(0, offer.turn).some(({ prompt }) => talk.hasVerb(prompt));
  // A passing mention, long before the user asked, is no reason for the change.
  if (isPrompted && request && request.turn > offer.turn + PROPOSED_WITHIN && !grounds)
    return accountOf("user_asked", request, `The user asked for it in turn ${request.turn}: ${quoted(request.text)}.`);
  if (isPrompted) {
    const note = `The agent raised this itself in turn ${offer.turn}, before the user had asked for it: ${quoted(offer.text)}.`;
    return accountOf("suggested", offer, note, facts);
  }
  if (grounds) return accountOf("misjudged", grounds, stated, facts);
  const asked = talk.turns.at(-2)?.reply ?? "";
  if (!near && (request?.turn === call.turn || !(talk.hasVerb(asked) && ASKS_CONSENT.test(asked)))) {
    const next = index.transcript[call.turn];
    const doubt = sentencesOf(next?.prompt ?? "").find((text) =>
      /\b(?:wait|before|didn['’]t|cost|how much)\b/i.test(text),
    );
    const note = "It made the call without first putting the change to the user.";
    return accountOf("unconfirmed", call, note, doubt && `The user then said: ${quoted(doubt)}.`, facts);
  }
  const opened = index.calls.find(
    (one) => one.turn <= call.turn && one.effect === "read" && one.arguments.includes(talk.subject ?? ""),
  );
  // Among several records, the choice is made where this one is first listed for the change.
  const listing =
    talk.others.length > 1
      ? offers.find(({ turn }) => turn >= (opened?.turn ?? 0) && talk.isNamedIn(talk.turns[turn - 1]?.reply ?? ""))
      : undefined;
  const agreed = listing ?? near;
  const asking = talk.requests.findLast(({ turn }) => turn <= (agreed?.turn ?? call.turn));
  const note = asking
    ? `The user asked in turn ${asking.turn} (${quoted(asking.text)}), and it agreed${agreed ? ` in turn ${agreed.turn}` : ""}.`
    : agreed && `It put that to the user in turn ${agreed.turn}.`;
  return accountOf(
    "unchecked",
    agreed ?? call,
    note,
    talk.subject && !opened ? `It had not looked ${talk.subject} up.` : facts,
  );
}

const isFigure = (value: string): boolean => /^-?\d{1,5}(?:\.\d+)?$/.test(value);
const isDate = (value: string): boolean => /^\d{4}-\d\d/.test(value);

/** A list lacks some of what it should hold. */
function explainOmission(index: ConversationIndex, call: Call, field: string, right: string[]): Account {
  if (!NAMES_AN_ID.test(field)) return accountOf("left_out", call);
  const names = right.map((value) => nameOf(index, value));
  const words = [...right, ...names.flatMap((name) => toolWords(name ?? "").slice(-1))];
  const raises = (text: string): boolean => words.some((word) => mentions(text, word) || mentions(text, `${word}s`));
  const what = listed(right.map((value, at) => (names[at] ? `${value} (${names[at]})` : value)));
  const asked = index.transcript.filter(({ prompt }) => raises(prompt));
  const [first] = asked;
  if (first && first.index > call.turn) {
    const note = `The user brought up ${what} only in turn ${first.index}, when the change was already made.`;
    return accountOf("too_soon", call, note);
  }
  if (!first) {
    const proposal = new Talk(index, call, call.turn - 1).offers.at(-1);
    return accountOf(
      "left_out",
      proposal ?? call,
      `It left out ${what}${proposal ? ` from its proposal in turn ${proposal.turn}` : ""}.`,
    );
  }
  const answer = firstOf(index.transcript.slice(first.index - 1, call.turn - 1), (turn) =>
    saidIn(turn, (text) => raises(text) && /\b(?:not|cannot|no|only|however)\b|n['’]t/i.test(text)),
  );
  const note = `The user had raised ${what} in turn ${first.index}.`;
  return accountOf(
    "left_out",
    answer ?? call,
    note,
    answer && `It answered in turn ${answer.turn}: ${quoted(answer.text)}.`,
  );
}

/** A count or an amount is wrong. It is known in a reply only beside a word for what it counts. */
function explainFigure(turns: Turn[], call: Call, { name }: Difference, wrong: string): Account {
  const counted = new RegExp(`\\b${toolWords(name).at(-1)?.slice(0, 3)}`, "i");
  const states = (text: string): boolean =>
    wrong.length > 1
      ? mentions(text.replace(/(?<=\d),(?=\d)|\.00\b/g, ""), wrong)
      : counted.test(text) && mentions(text.replace(/^\W*\d+\./, ""), wrong) && !/current|exist/i.test(text);
  const said = firstOf(turns.slice(-PROPOSED_WITHIN - 1, -1), (turn) => saidIn(turn, states));
  if (
    !said &&
    !turns.slice(0, -1).some(({ prompt, reply }) => counted.test(prompt + reply)) &&
    !counted.test(turns.at(-1)?.prompt ?? "") &&
    wrong === "0"
  )
    return accountOf("unasked", call, "It had never asked the user about that.");
  const note = said
    ? `It put that figure to the user in turn ${said.turn}: ${quoted(said.text)}.`
    : "It set that figure itself in the call.";
  return accountOf("miscounted", said ?? call, note);
}

/** Where a wrong value came from, and what became of the right one. */
export function explainWrongArgument(index: ConversationIndex, call: Call, main: Difference): Account | undefined {
  const apart = valuesApart(main);
  const telling = (values: string[]): string[] => {
    const ids = values.filter((value) => !isFigure(value) && !isDate(value));
    return ids.length > 0 ? ids : values;
  };
  const [[wrong], [right = ""]] = [telling(apart.wrong), telling(apart.right)];
  const turns = index.transcript.slice(0, call.turn);
  if (wrong === undefined) return right ? explainOmission(index, call, main.name, telling(apart.right)) : undefined;
  if (isFigure(wrong)) return explainFigure(turns, call, main, wrong);
  const finder = (value: string, rival: string): ((text: string) => boolean) => {
    const spellings = value ? spellingsOf(index, value, rival, call) : [];
    return (text) => spellings.some((one) => mentions(text.replace(/(?<=\d),(?=\d)/g, ""), one));
  };
  const [hasWrong, hasRight] = [finder(wrong, right), finder(right, wrong)];
  const replies = turns.slice(0, -1);
  const talk = new Talk(index, call, call.turn);
  const isElsewhere = (text: string): boolean => !talk.isNamedIn(text) && talk.others.some((id) => mentions(text, id));
  const userOn = (has: (text: string) => boolean): Said | undefined =>
    firstOf(turns.toReversed(), ({ index: turn, prompt }) => {
      const text = prompt
        .split(/(?<=[.?!])\s+|, and |\n/)
        .find((one) => has(one) && !isElsewhere(one) && !/^\W*(?:could you tell|how|what|is|are|do)\b/i.test(one));
      return text ? { turn, step: 1, text } : undefined;
    });
  const [chose, wanted] = [
    userOn((text) => hasWrong(text) && !hasRight(text)),
    userOn((text) => hasRight(text) && !hasWrong(text)),
  ];
  const since = Math.max(0, (lookupsOf(index, right || wrong, call)[0]?.turn ?? 1) - 1);
  const proposal = firstOf(replies.slice(since), (turn) =>
    hasRight(turn.reply)
      ? undefined
      : saidIn(turn, (text) => hasWrong(text) && !/\b(?:current|existing|is for|was)\b/i.test(text)),
  );
  const near = proposal && proposal.turn >= call.turn - PROPOSED_WITHIN ? proposal : undefined;
  const proposed = proposal && `It proposed ${wrong} in turn ${proposal.turn}: ${quoted(proposal.text)}.`;
  const isId = !isDate(wrong) && (NAMES_AN_ID.test(main.name) || /\d/.test(wrong));
  const contrast = isId && right ? contrastOf(index, wrong, right, call) : undefined;
  const [shown] = right && isId ? lookupsOf(index, right, call) : [];
  const isOffered = replies.some(({ reply }) => hasRight(reply));
  const raised = [right, ...toolWords(nameOf(index, right) ?? "").slice(-1)].filter(Boolean);
  const later = index.transcript.slice(call.turn).find(({ prompt }) => raised.some((word) => mentions(prompt, word)));
  if (isId && later && nameOf(index, right) !== nameOf(index, wrong))
    return accountOf(
      "too_soon",
      call,
      `The user came to ${nameOf(index, right) ?? right} in turn ${later.index}, when the change was already made.`,
    );
  if (wanted && wanted.turn >= (chose?.turn ?? 0))
    return accountOf("ignored", call, `The user had said in turn ${wanted.turn}: ${quoted(wanted.text)}.`);
  if (isId && !chose && lookupsOf(index, wrong, call).length === 0)
    return accountOf(
      "invented",
      near ?? call,
      `Neither the user nor any result had given ${wrong}.`,
      shown && `${shown.name} had shown ${right} in turn ${shown.turn}.`,
    );
  const refusal = firstOf(talk.requests, ({ turn }) => (turn < call.turn ? talk.blockIn(turn) : undefined));
  if (isId && right && !shown && refusal && !/pay/i.test(main.name))
    return accountOf(
      "refused_other",
      refusal,
      `It had refused the user's first request in turn ${refusal.turn} (${quoted(refusal.text)}), and never searched for ${right}.`,
    );
  if (isId && right && !shown && !isOffered)
    return accountOf(
      "never_seen",
      near ?? call,
      `None of its lookups had returned ${right}, so the user was never offered it.`,
      proposed,
    );
  if (chose && (isOffered || !replies.slice(0, chose.turn - 1).some(({ reply }) => hasWrong(reply))))
    return accountOf(
      "user_chose",
      { turn: chose.turn, step: turns[chose.turn - 1]?.steps.length || 1 },
      `The user chose that in turn ${chose.turn}: ${quoted(chose.text)}.`,
      contrast,
    );
  const menu = replies.findLast(({ reply }) => hasRight(reply) && hasWrong(reply));
  const pick =
    menu &&
    sentencesOf(turns[menu.index]?.prompt ?? "").find(
      (text) => /go with|choose|prefer|take|pick|like the/i.test(text) && !/[a-z]{3}est\b/.test(text),
    );
  if (menu && pick && !/pay/i.test(main.name)) {
    const note = `It offered both in turn ${menu.index}, and the user picked: ${quoted(pick)}.`;
    return accountOf("user_chose", { turn: menu.index, step: menu.steps.length }, note, contrast);
  }
  const [field, subject] = subjectOf(call.name, argumentsIn(call.arguments)) ?? [];
  const isSubject = main.name === field;
  const isList = Array.isArray(argumentsIn(call.arguments)[main.name]);
  if (
    isList &&
    isId &&
    !/pay/i.test(main.name) &&
    isPartOf(index, right, subject, call) &&
    !isPartOf(index, wrong, subject, call)
  )
    return accountOf(
      "overwrote",
      proposal ?? call,
      `${right} was already part of ${subject}, and was to stay.`,
      proposed,
    );
  if (!proposal && !isSubject && !isList) {
    const then = sentencesOf(index.transcript[call.turn]?.prompt ?? "").find(hasRight);
    return accountOf(
      "unasked",
      call,
      isOffered ? `The user had not picked ${wrong} by name.` : "No reply had put that choice to the user.",
      then && `The user then said: ${quoted(then)}.`,
    );
  }
  const missed =
    shown &&
    `${shown.name} had returned ${right} in turn ${shown.turn}${isOffered ? "" : ", and no reply offered it"}.`;
  if (!missed) return { ...accountOf("overlooked", near ?? call, proposed), how: undefined };
  return accountOf("overlooked", proposal ?? call, missed, contrast, proposed);
}
