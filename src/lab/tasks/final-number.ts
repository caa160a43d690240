// Finds the number that a math reply gives as its answer. It can be misled by a conclusion that states several results,
// and by a stray or repeated number in a reply that gives no answer.

import { greatest } from "d3-array";
import { lastNumber, numbersIn } from "./math.ts";

/** A number in a sentence, with the words round it. */
interface Mention {
  written: string;
  value: number | null;
  before: string;
  after: string;
  /** The next word, which is its unit if it has one, or `MONEY`. */
  unit: string;
}

interface Sentence {
  text: string;
  /** Its numbers that could be an answer. */
  mentions: Mention[];
}

/** What stands before something that a reply denies. */
export const DENIES = /(\bnot|n['’]t|\bnever|\binstead of|\brather than|≠)( (be|equal|equal to|just))?[\s*$€£\\]*$/i;
const DENIED = /^[\s*]*(\w+ )?(is|was|would be) (not\b|wrong|incorrect|a mistake)/i;
/** A step's number, a list's, an exponent. */
const LABELS = /(\b(step|option|part) |\^\{?)$/i;
const OPERATOR = String.raw`[+×÷*x]|\\times|\\div|\\cdot`;
const AFTER_OPERATOR = new RegExp(String.raw`[\w)] (${OPERATOR}|[-−/]) \\?\$?$`);
const BEFORE_OPERATOR = new RegExp(String.raw`^ (${OPERATOR}|[-−/]) \\?\$?\d`);
/** Such a number is a circumstance of the answer: "with 6 boxes of 7". */
const CIRCUMSTANCE =
  /(\b(with|for|per|at|in|by|from|over|on|after|(?<!(total|sum|cost|price|profit|area|distance|average) )of)( (the|her|his|their|all|your))? \W*|\b(after|since|because|if|given|assuming|when|to ensure|so that)\b[^,=]*|\([^)]*)$/i;

const BOXED = /\\boxed\{(?:[^{}]|\{[^{}]*\})*$/;
const ANNOUNCED = /(####|\b(answer|final number)( in bold)?( is\b|\W{0,3}:))[^\n]*$/i;
const CONCLUDES = /^\W*(so|therefore|thus|hence|in total|altogether)\b/i;
const CHECKS =
  /^\W*((let['’]s|let (me|us)|to|we can|you can|as a|quick|sanity|double)[ -])*(check|verif|confirm|proof)/i;
const CORRECTS = /^\W*(wait|actually|oops|correction|that['’]s (wrong|not))\b/i;
const DECLINES =
  /(\bnot|n['’]t)( \w+)? (enough|sufficient) (information|details|data)|\b(cannot|can['’]t|(unable|not able|impossible|not possible) to) (be )?(determin|calculat|answer|provid|tell|say)/i;
/** What follows a number that is itself the subject: "2 is a prime number". */
const DESCRIBED = /^ is (an?|another|the only|also)\b[^.\d]*\bnumber\b/;
const RATE = /\b(each|per|every|an? (hour|day|week|month|year))\b/i;
const ASKS_MONEY = /\bhow much\b.*\b(money|pay|cost|earn|spend|owe)/i;
const NO_UNIT = /^(|in|of|total|altogether|left|now|each)$/;
/** The unit of a sum in any currency. */
const MONEY = "$";

const stem = (word: string): string => word.toLowerCase().replace(/s$/, "");
const wordsOf = (text: string): string[] => (text.match(/\p{L}+/gu) ?? []).map(stem);
const ASKING = new Set(
  wordsOf("how many much what which is are was were do does did the a an of in on for to i my you have has there it"),
);

function mentionsIn(text: string): Mention[] {
  return numbersIn(text).map(({ 0: written, index }) => {
    // A degenerate reply can be one endless sentence, so only what is near is read.
    const [before, after] = [text.slice(Math.max(0, index - 200), index), text.substr(index + written.length, 200)];
    const word = stem(/^\W{0,4}(\p{L}+)/u.exec(after)?.[1] ?? "");
    const unit = /[$€£]$/.test(before) || /^(dollar|cent|euro|pound|rupee|yen)$/.test(word) ? MONEY : word;
    return { written, value: lastNumber(written), before, after, unit };
  });
}

function couldAnswer({ written, before, after }: Mention): boolean {
  const isListed = /^\W*$/.test(before) && /^[.)]\**\s+\S/.test(after);
  const isOperand = AFTER_OPERATOR.test(before) || BEFORE_OPERATOR.test(after);
  const isPronoun = /^one$/i.test(written) && !/\b(is|has|have|are|only|just) \W*$/.test(before);
  const isDenied = DENIES.test(before) || DENIED.test(after);
  return !(isListed || isOperand || isPronoun || isDenied || LABELS.test(before) || DESCRIBED.test(after));
}

function sentencesOf(reply: string): Sentence[] {
  return reply
    .replace(/(answer(?: is)?\W{0,3}:[\s*]*?)\n[\s\\[$]*/gi, "$1 ")
    .split(/\n|(?<=[^\d\s][.!?]\**|\S ?\S*\d[.!?]\**) (?=[\p{Lu}*(])/u)
    .map((text) => {
      // In a calculation only the result counts.
      const result = text.split("=").findLast((side) => /\d/.test(side)) ?? text;
      const mentions = text.trimEnd().endsWith("?") ? [] : mentionsIn(text.includes("=") ? `= ${result}` : text);
      return { text, mentions: mentions.filter(couldAnswer) };
    });
}

/** Bold type that ends in a colon is a heading. */
function isBold({ before, after }: Mention): boolean {
  return (
    before.split("**").length % 2 === 0 &&
    /^[^*]*(?<!:)\*\*(?!:)/.test(after) &&
    !/\*\*(step|\d+\. )[^*]*$/i.test(before)
  );
}

const leadOf = (before: string): string => wordsOf(before).slice(-2).join();

/** A fact's number says something new once it has lost its rate, or is said of another thing. */
function isRecast({ before, after }: Mention, sentence: string): boolean {
  if (RATE.test(before + after) && !RATE.test(sentence)) return true;
  const subject = /^(?:the|an?) (\p{L}+)/iu.exec(before)?.[1];
  return subject !== undefined && !wordsOf(sentence).some((word) => ["it", "they", stem(subject)].includes(word));
}

/** What the user said, to tell a result from a fact that is only repeated. */
class Request {
  private readonly given: Mention[];
  /** As in "how many apples". */
  readonly unit: string | undefined;
  /** The words that the question turns on. */
  private readonly topic: string[];
  /** Those that none of the facts has. */
  private readonly asked: Set<string>;

  constructor(text: string) {
    const sentences = text.split(/\n|(?<=[.!?]) /);
    const question = sentences.find((one) => one.includes("?")) ?? sentences[0] ?? "";
    const told = new Set(wordsOf(sentences.filter((one) => one !== question || /\d/.test(one)).join(" ")));
    this.given = sentences.flatMap(mentionsIn);
    this.unit = wordsOf(/how many (\p{L}+)/iu.exec(question)?.[1] ?? "")[0];
    if (ASKS_MONEY.test(question)) this.unit ??= MONEY;
    this.topic = wordsOf(question).filter((word) => !ASKING.has(word));
    this.asked = new Set(this.topic.filter((word) => !told.has(word)));
  }

  gives({ value }: Mention): boolean {
    return this.given.some((one) => one.value === value);
  }

  isEchoedBy(sentence: string): boolean {
    const words = wordsOf(sentence);
    return this.topic.length > 0 && this.topic.every((word) => words.includes(word));
  }

  /** "5 pens" is no answer to what they cost. */
  rulesOut({ unit }: Mention): boolean {
    return this.unit === MONEY && unit !== MONEY && !NO_UNIT.test(unit) && this.given.some((one) => one.unit === unit);
  }

  /** "There are 14 girls" repeats a fact. "Each child gets 12 sweets" answers with one. */
  isRepeatedBy({ value, unit, before }: Mention, sentence: string): boolean {
    const same = this.given.filter((one) => one.value === value);
    if (same.length > 0 && unit !== this.unit && CIRCUMSTANCE.test(before)) return true;
    const fact = same.find(
      (one) => one.unit === unit || (leadOf(before) !== "" && leadOf(one.before) === leadOf(before)),
    );
    if (!fact) return false;
    if (this.unit !== undefined && unit !== this.unit) return true;
    if (isRecast(fact, sentence)) return false;
    return !/\b(total|altogether)\b/i.test(sentence) && !wordsOf(sentence).some((word) => this.asked.has(word));
  }
}

/** Leaves out a check of an answer, which runs on until the reply corrects itself or concludes again. */
function withoutChecks(sentences: Sentence[]): Sentence[] {
  let hasAnswered = false;
  let isChecking = false;
  return sentences.filter(({ text, mentions }) => {
    if (hasAnswered && CHECKS.test(text)) isChecking = true;
    else if (CORRECTS.test(text) || ANNOUNCED.test(text) || text.includes("\\boxed")) isChecking = false;
    hasAnswered ||= mentions.length > 0;
    return !isChecking;
  });
}

/**
 * The number that a reply gives as its answer to the request, as it is written there. Null where it gives none, or
 * only repeats what it was told.
 */
export function extractNumber(reply: string, requestText = ""): string | null {
  const request = new Request(requestText);
  const all = withoutChecks(sentencesOf(reply));
  const results = all.flatMap(({ text, mentions }) => (text.includes("=") && mentions[0]) || []);
  const lateness = new Map(results.map(({ value }, at) => [value, at + 1]));
  const isMarked = (one: Mention, text: string): boolean =>
    isBold(one) || BOXED.test(one.before) || ANNOUNCED.test(text.includes("=") ? text : one.before);

  const sentences = all.flatMap(({ text, mentions }) => {
    const marked = mentions.filter((one) => isMarked(one, text));
    const isOwn = (one: Mention): boolean =>
      lateness.has(one.value) || CONCLUDES.test(text) || !(request.isRepeatedBy(one, text) || request.rulesOut(one));
    const rank = (one: Mention): number =>
      8 * Number(BOXED.test(one.before)) +
      4 * Number(one.unit === request.unit && !request.gives(one)) +
      (lateness.has(one.value)
        ? 3 + (lateness.get(one.value) ?? 0) / (results.length + 1)
        : Number(!request.gives(one))) -
      3 * Number(CIRCUMSTANCE.test(one.before));
    // "20 cows and 30 hens" lists the parts, and gives no whole.
    const listsParts =
      mentions.length > 1 &&
      /\band \W*$/.test(mentions.at(-1)?.before ?? "") &&
      request.unit !== undefined &&
      !mentions.some(({ unit, value }) => unit === request.unit || lateness.has(value));
    const own = listsParts ? [] : mentions.filter(isOwn).reverse();
    const best = greatest(marked.length > 0 ? marked : own, rank);
    return best ? { text, best, isMarked: marked.length > 0, isWorking: text.includes("=") } : [];
  });

  // What is set apart stands, unless the reply goes on to work out something new.
  const lastMarked = sentences.findLastIndex((one) => one.isMarked);
  const [marked, ...later] = lastMarked < 0 ? [] : sentences.slice(lastMarked);
  const isFinal =
    marked && [BOXED.test(marked.best.before), ANNOUNCED.test(marked.text), CONCLUDES.test(marked.text)].includes(true);
  const goesOn = later.some(
    ({ text, best, isWorking }) =>
      CORRECTS.test(text) ||
      (isWorking && !request.gives(best) && (isFinal ? CONCLUDES.test(text) : !/\b(since|because)\b/.test(text))),
  );
  if (marked && !goesOn) return marked.best.written;
  const afterWorking = sentences.slice(
    Math.max(
      0,
      sentences.findLastIndex(({ isWorking }) => isWorking),
    ),
  );
  const concluded = afterWorking.findLast(({ text }) => CONCLUDES.test(text));
  if (concluded) return concluded.best.written;
  // Once the question is answered in its own words, a count of something else is an aside.
  if (afterWorking.some(({ text, best }) => best.unit === request.unit && request.isEchoedBy(text)))
    return (
      sentences.findLast(({ best }) => best.unit === request.unit || NO_UNIT.test(best.unit))?.best.written ?? null
    );
  // A reply that declines, or ends by putting the question itself, has only stray numbers.
  const last = all.findLast(({ text }) => /\w/.test(text))?.text ?? "";
  const isOpen =
    DECLINES.test(reply) || (/\bhow (many|much)\b/i.test(last) && /\?\W*$/.test(last) && request.isEchoedBy(last));
  return isOpen && results.length === 0 ? null : (sentences.at(-1)?.best.written ?? null);
}
