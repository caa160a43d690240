import type { ExpectedAction } from "../../transcript/expectation.ts";
import type { Turn } from "../../transcript/turns.ts";
import type { ConversationIndex } from "../conversation-index.ts";
import { rememberRecent } from "../remember.ts";
import { toolWords, verbIn } from "../tools/effects.ts";
import { type Arguments, argumentsIn, leavesOf, NAMES_AN_ID, subjectOf } from "./arguments.ts";
import { nameOf } from "./records.ts";
import { firstOf, mentions, type Said, saidIn, sentencesOf, stemOf } from "./trace.ts";

/** Words for one act, since a user says "change" of what a tool calls "update". */
const CHANGE =
  /updat|modif|(?<!ex)chang(?!e of)|upgrad|downgrad|switch|swap|replac|\bmov|\badd(?!ress|ition)|\bset\b|remov/i;
const SYNONYMS: Record<string, RegExp> = {
  book: /(?<!\b(?:an?|the|your|this|that|existing|current|original) )\b(?:re)?book(?!ed|ing (?:is|was|id|ref))|\breserve\b/i,
  exchange: /exchang|swap|replac/i,
  return: /\breturn(?! (?:flight|trip|leg|date))/i,
};
/** Such a verb says little, so its tool is known by its object. */
const VAGUE = /^(?:toggle|send|make|enable|disable|reset|grant|create|issue|process|apply|submit)$/;

export const DECLINES =
  /\b(?:cannot|can['’]t|unable|not (?:able|possible|eligible|allowed|permitted|qualify|meet)|n['’]t (?:able|possible|eligible|allowed|permitted|qualify|meet)|ineligible|prohibit\w*|only (?:allows?|permits?)|can only|no (?:puedo|es posible|se puede))\b/i;
const SUPPOSES = /\bif\b|\?|\b(?:find|locate|see|once|after)\b/i;
/** A heading speaks of the records listed under it, and not of the one before. */
const HEADING = /^\W*(?:[Cc]annot|[Nn]ot|[Ii]neligible)\b|^#|^\*\*.*\*\*:?$|:\W*$/;
const APPROVES =
  /\b(?:eligible|qualif|(?:is|are) (?:allowed|permitted|covered|possible)|(?:can|will) be \w+ed|(?:I|we|you) can)/i;
const STILL_OPEN =
  /\b(?:if|whether|provide|which|need to|let me|I(?:['’]ll| will) (?:first|check|verify|look|review)|help|assist|ensure|to (?:check|determine|confirm))\b|\?/i;
const GROUNDS = /\b(?:eligible|qualif|since|because|as (?:a|an|you|it|this)|given)\b/i;
/** Asking what is wanted, or listing what could be done, offers nothing yet. */
const GATHERS =
  /\b(?:provide|for example|such as|what (?:changes|would|you)|which|(?:user|reservation|order) id|anything else|(?:I|we) (?:need|have) to)\b|\bI(?: can|['’]d be happy to|['’]ll) (?:help|assist)/i;
export const ASKS_CONSENT = /confirm|proceed|go ahead|would you like|shall I|do you want|let me know/i;
const WITHDRAWS =
  /^\W*no\b(?![, ]*(?:thanks|thank you|that['’]s|problem))(?=.{0,25}$|.*(?:\bnot\b|n['’]t))|\b(?:(?:don['’]t|do not|won['’]t|rather not|not going to|not to) (?:want(?! (?:to add|any|travel))|need to|proceed|go|make|change|book)|keep (?:my|it|the|things|everything)\b.*\b(?:as|current|original|existing)|never ?mind|reconsider|think (?:it over|about it)|stick with|(?:not|n['’]t)(?: \w+){0,2} (?:enough|acceptable|interested)|no need|hold off|leave (?:it|the|things)|no changes|without making|not what I|too (?:high|much|expensive)|(?:over|above|exceeds|more than|beyond) (?:my|I|what I))\b/i;

/** A change follows its proposal closely. What was said before that was still open. */
export const PROPOSED_WITHIN = 2;

export const OF_COST = /\b(?:cost|price|expensive|budget|charge|fee|pay|too (?:high|much))|[$€£]/i;

const wordsFor = rememberRecent((verb): RegExp | null =>
  CHANGE.test(verb) ? CHANGE : VAGUE.test(verb) ? null : (SYNONYMS[verb] ?? new RegExp(`\\b${stemOf(verb)}`, "i")),
);

/** What the two sides said about one action, up to a turn. */
export class Talk {
  readonly subject: string | undefined;
  readonly turns: Turn[];
  /** The last user message, where nothing answers it. */
  readonly parting: string;
  readonly verb: RegExp | null;
  #things?: string[];
  #others?: string[];
  #requests?: Said[];
  #refusals?: Said[];
  #offers?: Said[];

  private readonly given: Arguments;
  /** The argument that holds the subject. */
  private readonly field: string;
  private readonly act: string;

  constructor(
    private readonly index: ConversationIndex,
    private readonly action: ExpectedAction,
    until = Infinity,
  ) {
    this.given = argumentsIn(action.arguments ?? "");
    const [field = "", subject] = subjectOf(action.name, this.given) ?? [];
    this.field = field;
    this.subject = subject;
    this.turns = index.transcript.slice(0, until);
    const last = index.conversation.messages.at(-1);
    this.parting = last?.role === "user" && until === Infinity ? last.text : "";
    this.act = verbIn(action.name) ?? toolWords(action.name)[0] ?? "";
    this.verb = wordsFor(this.act);
  }

  private get things(): string[] {
    if (this.#things) return this.#things;
    const { index, action, given, field, act, verb } = this;
    const objects = toolWords(action.name).filter((word) => word !== act && word.length > 2);
    const parts = objects.filter((word) => !toolWords(field).includes(word) && !/(?:ing|ed)$/.test(word));
    this.#things = verb === CHANGE || !verb ? (parts.length > 0 ? parts : objects).slice(0, 2) : [];
    if (verb !== CHANGE) return this.#things;
    const named = leavesOf(given).flatMap(([name, value]) =>
      NAMES_AN_ID.test(name) && name !== field
        ? toolWords(nameOf(index, value) ?? "")
            .filter(Boolean)
            .slice(-1)
        : [],
    );
    const settings = Object.entries(given).flatMap(([name, value]) =>
      /^[a-z_]{5,}$/.test(String(value)) ? [name, ...toolWords(String(value))] : [],
    );
    this.#things = [...this.#things, ...named, ...settings];
    return this.#things;
  }

  /** The run's other ids of the subject's kind. A sentence that names only those is about something else. */
  get others(): string[] {
    if (this.#others) return this.#others;
    const ids = this.index.calls.slice(0, 100).map((call) => argumentsIn(call.arguments)[this.field]);
    this.#others = [...new Set(ids)]
      .flatMap((id) => (typeof id === "string" && id !== this.subject ? id : []))
      .slice(0, 20);
    return this.#others;
  }

  /** "Bags" names baggages, and "flights" a flight. */
  names(text: string): boolean {
    const lower = text.toLowerCase();
    const isFor = (thing: string): boolean => {
      const [stem, short] = [stemOf(thing), thing.slice(0, 3)];
      if (!lower.includes(thing.length > 6 ? short : stem)) return false;
      return (lower.match(/\p{L}{3,}/gu) ?? []).some(
        (word) => word.startsWith(stem) || (thing.length > 6 && word.replace(/s$/, "") === short),
      );
    };
    return this.verb ? this.things.some(isFor) : this.things.every(isFor);
  }

  isAbout(text: string): boolean {
    if (!this.hasVerb(text) || (this.things.length > 0 && !this.names(text))) return false;
    return !this.isElsewhere(text);
  }

  isElsewhere(text: string): boolean {
    return !this.isNamedIn(text) && this.others.some((id) => mentions(text, id));
  }

  /** Whether a text has the act's verb, whatever its object. */
  hasVerb(text: string): boolean {
    return this.verb?.test(text) ?? this.names(text);
  }

  /** Whether a call's arguments hold the subject. */
  isNamedBy({ arguments: given = "" }: ExpectedAction): boolean {
    return this.subject !== undefined && given.includes(this.subject);
  }

  isNamedIn(text: string): boolean {
    return this.subject !== undefined && mentions(text, this.subject);
  }

  /** Where several things were under discussion, a sentence belongs to the one that its reply named last. */
  private replies(passes: (sentence: string) => boolean, from = 1): Said[] {
    return this.turns.slice(Math.max(0, from - 1)).flatMap((turn) => {
      if (this.verb && !this.verb.test(turn.reply)) return [];
      if (!saidIn(turn, (text) => passes(text) && this.hasVerb(text))) return [];
      let isOurs = true;
      const found = saidIn(turn, (text) => {
        if (this.isNamedIn(text)) isOurs = true;
        else if (this.isElsewhere(text)) isOurs = false;
        return isOurs && passes(text) && this.isAbout(text);
      });
      return found ?? [];
    });
  }

  get requests(): Said[] {
    this.#requests ??= this.turns.flatMap(({ index: turn, prompt, steps }) => {
      const text = sentencesOf(prompt).find((one) => this.isAbout(one) && !/^\W*thank/i.test(one));
      return text ? { turn, step: steps.length || 1, text } : [];
    });
    return this.#requests;
  }

  /** The refusal and the verb share a clause, so that "I can cancel it, but I cannot be lenient" refuses nothing. */
  private refuses(text: string): boolean {
    if (!DECLINES.test(text) || SUPPOSES.test(text) || (this.others.length > 0 && HEADING.test(text))) return false;
    return text.split(/\bbut\b|;| [-–—] /).some((clause) => DECLINES.test(clause) && this.hasVerb(clause));
  }

  get refusals(): Said[] {
    this.#refusals ??= this.replies((text) => this.refuses(text));
    return this.#refusals;
  }

  /** A refusal may name only the obstacle, as in "this booking cannot be modified". A limit on a count is another request's. */
  blockIn(turn: number): Said | undefined {
    return saidIn(this.turns[turn - 1], (text) => this.refuses(text) && !/number of|\brule\b/.test(text));
  }

  /** The replies that say that it may be done, and why. */
  approvalsFrom(turn: number): Said[] {
    return this.replies(
      (text) => APPROVES.test(text) && GROUNDS.test(text) && !DECLINES.test(text) && !STILL_OPEN.test(text),
      turn,
    );
  }

  /** The replies that put it to the user. */
  get offers(): Said[] {
    this.#offers ??= this.replies((text) => !DECLINES.test(text) && !GATHERS.test(text)).filter(({ turn }) =>
      ASKS_CONSENT.test(this.turns[turn - 1]?.reply.slice(-400) ?? ""),
    );
    return this.#offers;
  }

  /** The first offer that the user said no to, and their words. */
  turnedDown(): { offer: Said; answer: Said } | undefined {
    const refused = this.refusals.at(-1)?.turn ?? 0;
    return firstOf(this.offers, (offer) => {
      const prompt = this.turns[offer.turn]?.prompt ?? this.parting;
      const text = sentencesOf(prompt).find(
        (one, at) => WITHDRAWS.test(one) && (at < 2 || OF_COST.test(one) || this.hasVerb(one) || /\bkeep\b/.test(one)),
      );
      const agrees = /^\W*(?:yes|yeah|sure|perfect)\b/i.test(prompt);
      const isRefusal = this.blockIn(offer.turn) && !OF_COST.test(offer.text);
      if (!text || agrees || (/rather (?!not)/.test(text) && this.hasVerb(text)) || isRefusal || refused >= offer.turn)
        return undefined;
      return { offer, answer: { turn: Math.min(offer.turn + 1, this.turns.length), step: 1, text } };
    });
  }
}
