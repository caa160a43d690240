import { type ClauseKey, writeKey } from "../clause-key.ts";
import { METADATA_PREFIX } from "../fields.ts";
import { COMPARISONS } from "../quantities.ts";
import { nearest } from "./nearest.ts";
import { OPERATORS, printName, printValue, type Query, quoted } from "./print.ts";
import { type Term, termsOf, type Word } from "./terms.ts";
import { readLimit, readValue } from "./values.ts";
import { FLAGS, Vocabulary } from "./vocabulary.ts";

export interface Place {
  start: number;
  end: number;
}

export interface Problem extends Place {
  message: string;
  /** Each with the whole query as it would then be. */
  fixes: { label: string; query: string }[];
}

/** A query with problems must not be applied. Its notes say how a doubtful term was taken. */
export interface ReadQuery extends Query {
  problems: Problem[];
  notes: string[];
}

type FieldTerm = NonNullable<Term["field"]>;

/** With `allowsAbsent`, a value that no conversation has is noted and matches nothing. Otherwise it is a problem. */
export function readQuery(text: string, vocabulary: Vocabulary, allowsAbsent = false): ReadQuery {
  const reader = new Reader(text, vocabulary, allowsAbsent);
  for (const term of termsOf(text, (name) => vocabulary.nameFor(name) !== undefined)) reader.take(term);
  return reader.read;
}

/** Every phrase that a query can turn out to hold. Whether `a:b` is one depends on fields that may not be read yet. */
export function possiblePhrases(query: string): string[] {
  const builtIn = new Vocabulary([], [], []);
  const [phrases, starts] = [new Set<string>(), new Set([0])];
  for (const start of starts) {
    const [{ whole, field } = {}] = termsOf(query.slice(start), () => true);
    if (field) starts.add(start + field.end);
    if (!whole || (field && builtIn.nameFor(field.name.text))) continue;
    phrases.add(whole.text);
    starts.add(start + whole.end);
  }
  return [...phrases];
}

class Reader {
  readonly read: ReadQuery = { filter: {}, phrases: [], problems: [], notes: [] };

  constructor(
    private readonly text: string,
    private readonly vocabulary: Vocabulary,
    private readonly allowsAbsent: boolean,
  ) {}

  take({ negated, whole, field }: Term): void {
    const name = field && this.vocabulary.nameFor(field.name.text);
    if (field && name) {
      this.takeField(name, negated, field);
      return;
    }
    if (whole.unclosed) this.refuseUnclosed(whole);
    // `TypeError: x`, `https://…`, `std::map` and `a<b` are plainly text.
    else if (field && (field.sign === ":" ? /^[^/\\:]/ : /^[-.]?\d/).test(field.values[0]?.text ?? ""))
      this.doubtName(field.name, whole);
    else if (!whole.quoted && OPERATORS.includes(whole.text))
      this.read.notes.push(
        `${whole.text} is searched for as a word. All terms must hold; write model:a,b for either value and -word to leave one out.`,
      );
    if (whole.text !== "") this.read.phrases.push({ text: whole.text, negated });
  }

  private doubtName(name: Word, whole: Word): void {
    const { offered } = this.vocabulary;
    const meant = nearest(name.text, [...offered, ...offered.map((one) => one.replace(METADATA_PREFIX, ""))]);
    const known = meant && this.vocabulary.nameFor(meant);
    const message = `There is no field “${name.text}”`;
    if (known) this.refuse(name, `${message}.`, [this.fix(name, printName(known), "Use"), this.asText(whole)]);
    else if (name.text.startsWith(METADATA_PREFIX)) this.refuse(name, `${message}.`, [this.asText(whole)]);
    else this.read.notes.push(`${message}, so ${whole.text} is searched for as text.`);
  }

  private takeField(name: string, negated: boolean, field: FieldTerm): void {
    const comparison = COMPARISONS.has(field.sign) ? field.sign : "";
    const term = { start: field.name.start, end: field.end };
    const words = field.values.filter(({ text, quoted }) => comparison || text !== "" || quoted);
    const unclosed = words.find((word) => word.unclosed);
    if (unclosed) this.refuseUnclosed(unclosed);
    else if (words.length === 0)
      this.refuse(term, `${field.name.text}${field.sign} needs a value, with no space before it.`, [this.asText(term)]);
    else if (comparison && words.length > 1)
      this.refuse(term, "A comparison takes one number, with a point for decimals.", []);
    else for (const word of words) this.takeValue({ negated, name, comparison }, word, term);
  }

  private takeValue({ negated, name, comparison }: ClauseKey, word: Word, term: Place): void {
    const { vocabulary, read } = this;
    const reading = comparison
      ? readLimit(name, comparison, word.text, vocabulary)
      : readValue(name, word.text, vocabulary);
    if ("fault" in reading) {
      const fixes = reading.meant === undefined ? [] : [this.fix(word, printValue(reading.meant), "Use")];
      if (!(reading.isAbsent && this.allowsAbsent)) {
        this.refuse(word.end > word.start ? word : term, reading.fault, [...fixes, this.asText(term)]);
        return;
      }
      read.notes.push([reading.fault, ...fixes.map(({ query }) => `Try: ${query}`)].join(" "));
    }
    const value = "value" in reading ? reading.value : word.text;
    const isNo = FLAGS.includes(name) && value === "no";
    const key = writeKey({ negated: negated !== isNo, name, comparison });
    read.filter[key] = [...new Set([...(read.filter[key] ?? []), isNo ? "yes" : value])];
  }

  private refuseUnclosed(word: Word): void {
    const query = this.text.trimEnd() + (this.text[word.start] === '"' ? '"' : "”");
    this.refuse(word, "This quote is not closed.", [{ label: "Close it at the end", query }]);
  }

  private refuse({ start, end }: Place, message: string, fixes: Problem["fixes"]): void {
    this.read.problems.push({ start, end, message, fixes });
  }

  private asText(place: Place): Problem["fixes"][number] {
    return this.fix(place, quoted(this.text.slice(place.start, place.end)), "Search for the text");
  }

  private fix({ start, end }: Place, written: string, verb: string): Problem["fixes"][number] {
    return { label: `${verb} ${written}`, query: this.text.slice(0, start) + written + this.text.slice(end) };
  }
}
