import type { Message } from "../../transcript/conversation.ts";
import { LONGEST_PROMPT } from "../reading.ts";
import { rememberRecent } from "../remember.ts";
import { PLAIN_LEXICON } from "../text/lexicon.ts";
import { NumberSet } from "../text/number-set.ts";
import { type Scan, scan, termsOf } from "../text/scan.ts";
import { stemOf, wordsOf } from "../text/words.ts";
import type { Reading } from "../turn-reading.ts";

const MONTHS = wordsOf(`january/jan/enero february/feb/febrero march/marzo april/abril mayo june/junio july/julio
  august/aug/agosto september/sept october/oct november/nov/noviembre december/dec/diciembre`);
const QUANTITIES = {
  month: 30,
  mes: 30,
  week: 7,
  semana: 7,
  fortnight: 14,
  triple: 3,
  thrice: 3,
  third: 3,
  quarter: 4,
  decade: 10,
  pair: 2,
  couple: 2,
  noon: 12,
};

/** Words that give a number without being one. */
const IMPLIED = new Map([
  ...MONTHS.flatMap((names, at) => names.split("/").map((name) => [stemOf(name), at + 1] as const)),
  ...Object.entries(QUANTITIES).map(([word, value]) => [stemOf(word), value] as const),
]);

type Read = (message: Message, reading: Reading) => number[];

/** A set that is filled a turn at a time, and only as far as a question needs. */
class LazySet {
  private readonly items = new NumberSet(60);
  /** How many items there were after each turn that has been read. */
  private readonly sizes: number[] = [];
  private readonly readings: Reading[];
  private readonly read: Read;

  constructor(readings: Reading[], read: Read) {
    this.readings = readings;
    this.read = read;
  }

  has(key: number, turn: number): boolean {
    const { items, sizes } = this;
    let position = items.positionOf(key);
    while (position < 0 && sizes.length < turn) {
      this.readNextTurn();
      position = items.positionOf(key);
    }
    return position >= 0 && (sizes.length <= turn || position < (sizes[turn - 1] ?? 0));
  }

  private readNextTurn(): void {
    const reading = this.readings[this.sizes.length];
    if (!reading) throw new RangeError("There is no such turn.");
    for (const message of reading.turn.messages) {
      if (message.role !== "assistant" && message.role !== "log") this.items.addAll(this.read(message, reading));
    }
    this.sizes.push(this.items.size);
  }
}

/** Most messages are a whole prompt, which has been scanned already. */
function scanOf({ text }: Message, { turn, prompt }: Reading): Scan {
  return text === turn.prompt && text.length <= LONGEST_PROMPT ? prompt : scan(text, PLAIN_LEXICON);
}

const SHORT_SYSTEM_PROMPT = 600;

function numbersIn(message: Message, reading: Reading): number[] {
  const { role, text } = message;
  if (role === "user") return spokenNumbers(scanOf(message, reading));
  return role === "system" ? systemNumbers(text) : writtenNumbers(text);
}

function spokenNumbers({ sentences }: Scan): number[] {
  const numbers: number[] = [];
  for (const sentence of sentences) {
    for (const number of sentence.numbers) numbers.push(number);
    for (const term of sentence.terms) if (IMPLIED.has(term)) numbers.push(IMPLIED.get(term) ?? 0);
  }
  return numbers;
}

/** Tool results and policies are most of a transcript, and give their numbers in digits. */
function writtenNumbers(text: string): number[] {
  return text.match(DIGITS)?.map((digits) => Number(digits.includes(",") ? digits.replaceAll(",", "") : digits)) ?? [];
}

/** One system prompt usually serves a whole file of conversations. */
const systemNumbers = rememberRecent((text: string) =>
  text.length < SHORT_SYSTEM_PROMPT ? spokenNumbers(scan(text, PLAIN_LEXICON)) : writtenNumbers(text),
);
const systemTerms = rememberRecent((text: string) => termsOf(scan(text, PLAIN_LEXICON)));

const termsIn: Read = (message, reading) =>
  message.role === "system" ? systemTerms(message.text) : termsOf(scanOf(message, reading));

const DIGITS = /\d+(?:,\d{3}(?!\d)){0,20}(?:\.\d+)?/g;

const BUSINESS = /\b(?:support|customer|shop|store|airline|hotel|bank|atenci[oó]n al cliente|tienda|soporte)\b/i;

/** All that the assistant was told, by the system, the user or a tool. */
export class Sources {
  /** The system prompt makes the assistant the voice of a business. */
  readonly speaksForBusiness: boolean;
  private readonly numbers: LazySet;
  private readonly terms: LazySet;

  constructor(readings: Reading[]) {
    const system = readings[0]?.turn.messages.find(({ role }) => role === "system")?.text ?? "";
    this.speaksForBusiness = BUSINESS.test(system.slice(0, 200));
    this.numbers = new LazySet(readings, numbersIn);
    this.terms = new LazySet(readings, termsIn);
  }

  /** The numbers given up to and including a turn. */
  numbersBy(turn: number): { has(value: number): boolean } {
    return { has: (value) => this.numbers.has(value, turn) };
  }

  hasTerm(term: number, turn: number): boolean {
    return this.terms.has(term, turn);
  }

  /** Whether every word of an e-mail address has been given. */
  hasAddress(address: string, turn: number): boolean {
    return termsOf(scan(address, PLAIN_LEXICON)).every((term) => this.hasTerm(term, turn));
  }
}
