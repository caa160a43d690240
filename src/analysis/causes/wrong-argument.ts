import type { Turn } from "../../transcript/turns.ts";
import type { ConversationIndex } from "../conversation-index.ts";
import type { Call } from "../tools/call.ts";
import { toolWords, verbIn } from "../tools/effects.ts";
import { argumentsIn, type Difference, NAMES_AN_ID, OF_PAYMENT, subjectOf } from "./arguments.ts";
import { MAKES } from "./changes.ts";
import { listed, valuesApart } from "./departure.ts";
import { changedUnopened, unopenedRecord } from "./knowledge.ts";
import { type Account, accountOf } from "./mechanisms.ts";
import { contrastOf, isPartOf, lookupsOf, nameOf, spellingsOf, traitsOf } from "./records.ts";
import { PROPOSED_WITHIN, Talk } from "./talk.ts";
import { firstOf, mentions, mentionsAmount, quoted, type Said, saidIn, sentencesOf } from "./trace.ts";
import { explainWrongAction } from "./wrong-action.ts";

const isFigure = (value: string): boolean => /^-?\d{1,5}(?:\.\d+)?$/.test(value);
/** Such a number names something, and counts nothing. */
const isLabel = (field: string): boolean => NAMES_AN_ID.test(field) || /zip|postal|phone|year/i.test(field);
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
      names.every(Boolean) ? "unnamed" : "left_out",
      proposal ?? call,
      `It left out ${what}${proposal ? ` from its proposal in turn ${proposal.turn}` : ""}.`,
      names.every(Boolean) && "The user had never named that.",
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
      ? mentionsAmount(text, Number(wrong))
      : counted.test(text) && mentions(text.replace(/^\W*\d+\./, ""), wrong) && !/current|exist/i.test(text);
  const said = firstOf(turns.slice(-PROPOSED_WITHIN - 1, -1), (turn) => saidIn(turn, states));
  if (
    !said &&
    !turns.slice(0, -1).some(({ prompt, reply }) => counted.test(prompt + reply)) &&
    !counted.test(turns.at(-1)?.prompt ?? "") &&
    wrong === "0"
  )
    return accountOf("unasked", call, "It had never asked the user about that.");
  const given = said ? undefined : firstOf(turns.toReversed(), ({ prompt }) => sentencesOf(prompt).find(states));
  if (given) return accountOf("user_chose", call, `The user had said: ${quoted(given)}.`);
  const note = said ? `It put that figure to the user in turn ${said.turn}: ${quoted(said.text)}.` : undefined;
  return accountOf("miscounted", said ?? call, note);
}

/** One wrong value beside the right one, and where each had come up before the call. */
class Choice {
  readonly talk: Talk;
  readonly replies: Turn[];
  readonly isId: boolean;
  readonly isPayment: boolean;
  readonly hasWrong: (text: string) => boolean;
  readonly hasRight: (text: string) => boolean;
  /** The first lookup that returned the right value. */
  readonly shown: Call | undefined;
  /** A reply named the right value, or what sets it apart. */
  readonly isOffered: boolean;
  /** The user's last words for the wrong value, and for the right one. */
  readonly chose: Said | undefined;
  readonly wanted: Said | undefined;
  /** The first reply that put the wrong value forward without the right one. */
  readonly proposal: Said | undefined;

  constructor(
    readonly index: ConversationIndex,
    readonly call: Call,
    readonly field: string,
    readonly wrong: string,
    readonly right: string,
  ) {
    const finder = (value: string, rival: string): ((text: string) => boolean) => {
      const spellings = value ? spellingsOf(index, value, rival, call) : [];
      return (text) => spellings.some((one) => mentions(text, one));
    };
    this.talk = new Talk(index, call, call.turn);
    this.replies = this.talk.turns.slice(0, -1);
    this.isId = !isDate(wrong) && (NAMES_AN_ID.test(field) || /\d/.test(wrong));
    this.isPayment = OF_PAYMENT.test(field);
    this.hasWrong = finder(wrong, right);
    this.hasRight = finder(right, wrong);
    this.shown = right && this.isId ? lookupsOf(index, right, call)[0] : undefined;
    const since = this.replies.slice((this.shown?.turn ?? 1) - 1);
    const traits = this.shown && !this.isPayment ? traitsOf(index, right, wrong, call) : [];
    const describes = ({ reply }: Turn): boolean =>
      this.hasRight(reply) || (traits.length > 0 && traits.every((trait) => mentions(reply, trait)));
    this.isOffered = this.replies.some(({ reply }) => this.hasRight(reply)) || since.some(describes);
    this.chose = this.userOn((text) => this.hasWrong(text) && !this.hasRight(text));
    this.wanted = this.userOn((text) => this.hasRight(text) && !this.hasWrong(text));
    this.proposal = firstOf(since, (turn) =>
      describes(turn)
        ? undefined
        : saidIn(turn, (text) => this.hasWrong(text) && !/\b(?:current|existing|is for|was)\b/i.test(text)),
    );
  }

  private userOn(has: (text: string) => boolean): Said | undefined {
    const isOurs = (text: string): boolean => !this.talk.isElsewhere(text) && !ASKS.test(text);
    return firstOf(this.talk.turns.toReversed(), ({ index: turn, prompt }) => {
      const text = prompt.split(/(?<=[.?!])\s+|, and |\n/).find((one) => has(one) && isOurs(one));
      return text ? { turn, step: 1, text } : undefined;
    });
  }

  /** The proposal, where it came shortly before the call, else the call. */
  get entry(): Said | Call {
    return this.proposal && this.proposal.turn >= this.call.turn - PROPOSED_WITHIN ? this.proposal : this.call;
  }

  get proposed(): string | undefined {
    const { proposal } = this;
    // Long before the call, a reply may only have shown it.
    const verb = this.entry === proposal ? "proposed" : "first named";
    return proposal && `It ${verb} ${this.wrong} in turn ${proposal.turn}: ${quoted(proposal.text)}.`;
  }

  /** The user named the wrong value before any reply had. */
  get isOwnIdea(): boolean {
    const { chose } = this;
    return chose !== undefined && !this.replies.slice(0, chose.turn - 1).some(({ reply }) => this.hasWrong(reply));
  }

  get contrast(): string | undefined {
    return this.isId && this.right ? contrastOf(this.index, this.wrong, this.right, this.call) : undefined;
  }
}

const ASKS = /^\W*(?:could you tell|how|what|is|are|do)\b/i;
const PICKS = /go with|choose|prefer|I['’]ll take|pick|I['’]d like the/i;
/** Which is the cheapest or the earliest is the agent's to say, so such a choice is not the user's. */
const SUPERLATIVE = /[a-z]{3}est\b/;

type Explanation = (choice: Choice) => Account | false | undefined;

const cameLater: Explanation = ({ index, call, wrong, right, isId }) => {
  const name = isId ? nameOf(index, right) : undefined;
  if (!name || name === nameOf(index, wrong)) return undefined;
  const later = index.transcript.find(({ prompt }) => mentions(prompt, toolWords(name).at(-1) ?? name));
  return (
    later &&
    later.index > call.turn &&
    accountOf("too_soon", call, `The user came to ${name} in turn ${later.index}, when the change was already made.`)
  );
};

const ignored: Explanation = ({ call, wanted, chose }) =>
  wanted &&
  wanted.turn >= (chose?.turn ?? 0) &&
  accountOf("ignored", call, `The user had said in turn ${wanted.turn}: ${quoted(wanted.text)}.`);

/** A date may be said in many ways, but not without its year where that differs. */
const unknowable: Explanation = ({ index, call, wrong, right, entry }) => {
  const [source] = isDate(wrong) && isDate(right) ? lookupsOf(index, wrong, call) : [];
  const year = right.slice(0, 4);
  if (!source || index.conversation.messages.some(({ role, text }) => role !== "log" && mentions(text, year)))
    return undefined;
  return accountOf("unknowable", entry, `${source.name} had given ${wrong}, and nothing in the run gives ${right}.`);
};

const invented: Explanation = ({ index, call, wrong, right, isId, talk, hasWrong, shown, entry }) =>
  isId &&
  !talk.turns.some(({ prompt }) => hasWrong(prompt)) &&
  lookupsOf(index, wrong, call).length === 0 &&
  accountOf(
    "invented",
    entry,
    `Neither the user nor any result had given ${wrong}.`,
    shown && `${shown.name} had shown ${right} in turn ${shown.turn}.`,
  );

const neverSeen: Explanation = ({
  index,
  call,
  talk,
  right,
  isId,
  isPayment,
  isOffered,
  isOwnIdea,
  entry,
  proposed,
}) => {
  const isCode = /^[A-Z]{3,}$/.test(right);
  const isSought = index.calls.some((one) => one.arguments.includes(right));
  if (!right || isOffered || (isId ? lookupsOf(index, right, call).length > 0 : !isCode || isSought)) return undefined;
  const refusal = isPayment
    ? undefined
    : firstOf(talk.requests, ({ turn }) => (turn < call.turn ? talk.blockIn(turn) : undefined));
  const note = isId ? `None of its lookups had returned ${right}.` : `It never searched for ${right}.`;
  return refusal
    ? accountOf(
        "refused_other",
        refusal,
        `It had refused the user's first request in turn ${refusal.turn}: ${quoted(refusal.text)}.`,
        note,
      )
    : !isOwnIdea && accountOf("never_seen", entry, note, proposed);
};

/** Placed at the reply that the user chose from, since that is where they may have been misled. */
const userChose: Explanation = ({
  call,
  replies,
  talk,
  chose,
  hasWrong,
  isId,
  isPayment,
  isOffered,
  isOwnIdea,
  proposal,
  contrast,
}) => {
  const picked = firstOf(isId && isOffered && !isPayment ? talk.turns.slice(1) : [], ({ index: turn, prompt }) => {
    const text = sentencesOf(prompt).find((one) => PICKS.test(one) && !SUPERLATIVE.test(one));
    return text && hasWrong(replies[turn - 2]?.reply ?? "") ? { turn, step: 1, text } : undefined;
  });
  const said = (isOffered || isOwnIdea ? chose : undefined) ?? picked;
  if (!said || (proposal && proposal.turn < said.turn && !isOwnIdea && !isPayment)) return undefined;
  const before = replies[said.turn - 2];
  const place = before ? { turn: before.index, step: before.steps.length || 1 } : call;
  return accountOf("user_chose", place, `The user chose that in turn ${said.turn}: ${quoted(said.text)}.`, contrast);
};

const overwrote: Explanation = ({
  index,
  call,
  field,
  wrong,
  right,
  isId,
  isPayment,
  talk: { subject },
  proposal,
  proposed,
}) =>
  isId &&
  !isPayment &&
  Array.isArray(argumentsIn(call.arguments)[field]) &&
  isPartOf(index, right, subject, call) &&
  !isPartOf(index, wrong, subject, call) &&
  accountOf("overwrote", proposal ?? call, `${right} was already part of ${subject}, and was to stay.`, proposed);

const unasked: Explanation = ({ index, call, talk, isPayment, proposal, hasRight }) => {
  if (talk.turns.some(({ prompt }) => /\bpay|card|visa|original/i.test(prompt))) return undefined;
  const then = sentencesOf(index.transcript[call.turn]?.prompt ?? "").find(hasRight);
  const note = "The user had not said how to pay.";
  return isPayment && !proposal && accountOf("unasked", call, note, then && `The user then said: ${quoted(then)}.`);
};

const overlooked: Explanation = ({ call, right, shown, isOffered, proposal, contrast, proposed }) =>
  shown &&
  accountOf(
    "overlooked",
    proposal ?? call,
    `${shown.name} had returned ${right} in turn ${shown.turn}${isOffered ? "" : ", and no reply offered it"}.`,
    contrast,
    proposed,
  );

/** The most telling come first. */
const EXPLANATIONS = [cameLater, ignored, unknowable, invented, neverSeen, userChose, overwrote, unasked, overlooked];

/** Where a wrong value came from, and what became of the right one. */
export function explainWrongArgument(index: ConversationIndex, call: Call, main: Difference): Account | undefined {
  const telling = (values: string[]): string[] => {
    const ids = values.filter((value) => !isFigure(value) && !isDate(value));
    return ids.length > 0 ? ids : values;
  };
  const apart = valuesApart(main);
  const [[wrong], rights] = [telling(apart.wrong), telling(apart.right)];
  const blind = changedUnopened(index, call);
  if (blind) return blind;
  if (wrong !== undefined && isFigure(wrong) && !isLabel(main.name))
    return explainFigure(index.transcript.slice(0, call.turn), call, main, wrong);
  // A way to pay is chosen, where other values are copied from a record.
  const unopened = !OF_PAYMENT.test(main.name) && unopenedRecord(index, call);
  if (unopened) return unopened;
  if (wrong === undefined) return rights.length > 0 ? explainOmission(index, call, main.name, rights) : undefined;
  const choice = new Choice(index, call, main.name, wrong, rights[0] ?? "");
  // The user asked for this one, so no mix-up is to blame: it should not have been done at all.
  const isNew = MAKES.test(verbIn(call.name) ?? "");
  if (choice.chose && !isNew && main.name === subjectOf(call.name, argumentsIn(call.arguments))?.[0])
    return explainWrongAction(index, call);
  const found = firstOf(EXPLANATIONS, (explain) => explain(choice) || undefined);
  return found ?? accountOf(undefined, choice.entry, choice.entry !== call && choice.proposed);
}
