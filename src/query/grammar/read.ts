import { writeKey } from "../clause-key.ts";
import { METADATA_PREFIX } from "../fields.ts";
import { patternFault } from "../match/finder.ts";
import { COMPARISONS } from "../quantities.ts";
import { type Condition, isPlain, joined, negatedIf, PARTS, type Part, TOOL } from "./condition.ts";
import { nearest } from "./nearest.ts";
import { Parser, type Within } from "./parse.ts";
import { printCondition, printName, printValue, type Query } from "./print.ts";
import { QueryError, type QueryProblem, Remarks } from "./problems.ts";
import { OPERATORS, type Place, partOf, type Term, termsOf, type Word } from "./terms.ts";
import { readLimit, readValue } from "./values.ts";
import { FLAGS, Vocabulary } from "./vocabulary.ts";

/** A query with problems must not be applied. Its notes say how a doubtful term was taken. */
export interface ReadQuery extends Query {
  problems: QueryProblem[];
  notes: string[];
}

type FieldTerm = NonNullable<Term["field"]>;

interface Rules {
  /** A value that no conversation has is noted and matches nothing. Otherwise it is a problem. */
  allowsAbsent?: boolean;
  /** No conversations are at hand to say whether a name is a field of the records. */
  isAlone?: boolean;
  /** Why a field cannot be used here. */
  forbids?(name: string): string | undefined;
}

export function readCondition(
  text: string,
  vocabulary: Vocabulary,
  rules: Rules = {},
): { condition: Condition; problems: QueryProblem[]; notes: string[] } {
  const remarks = new Remarks(text);
  const reader = new TermReader(remarks, vocabulary, rules);
  const terms = termsOf(text, (name) => vocabulary.nameFor(name) !== undefined);
  const condition = new Parser(terms, remarks, (term, within) => reader.read(term, within)).parse();
  return { condition, problems: remarks.problems, notes: remarks.notes };
}

/** The plain field terms go to the filter, which the facets share and which needs no text to be read. */
export function readQuery(text: string, vocabulary: Vocabulary, allowsAbsent = false): ReadQuery {
  const { condition, problems, notes } = readCondition(text, vocabulary, { allowsAbsent });
  const read: ReadQuery = { filter: {}, phrases: [], problems, notes };
  for (const term of condition.type === "and" ? condition.terms : [condition]) {
    const [negated, own] = term.type === "not" ? [true, term.of] : [false, term];
    const key = own.type === "field" ? writeKey({ ...own, negated }) : "";
    if (own.type === "field" && (negated || own.comparison || !read.filter[key]))
      read.filter[key] = [...new Set([...(read.filter[key] ?? []), ...own.values])];
    else if (own.type === "text" && isPlain(own)) read.phrases.push({ text: own.text, negated });
    else {
      // Brackets keep a second term of a field from being taken for another of its values.
      const written = own.type === "field" ? `(${printCondition(term)})` : printCondition(term);
      read.phrases.push({ text: written, negated: false, isExpression: true });
    }
  }
  return read;
}

/** The names in a query that no built-in field has. */
export function ownNamesIn(text: string): string[] {
  const builtIn = new Vocabulary([], [], []);
  const names = [true, false].flatMap((is) => termsOf(text, () => is).flatMap(({ field }) => field?.name.text ?? []));
  return [...new Set(names)].filter((name) => !builtIn.nameFor(name));
}

/** Reads a query with no conversations at hand, and throws at its first problem. */
export function conditionOf(text: string, forbids?: Rules["forbids"]): Condition {
  const keys = ownNamesIn(text).flatMap((name) =>
    name.startsWith(METADATA_PREFIX) ? name.slice(METADATA_PREFIX.length) : [],
  );
  const rules = { allowsAbsent: true, isAlone: true, forbids };
  const { condition, problems } = readCondition(text, new Vocabulary([], [], keys), rules);
  if (problems[0]) throw new QueryError(text, problems[0]);
  return condition;
}

const PARTS_OF_A_CALL: Part[] = [TOOL, "args", "result", "text"];

class TermReader {
  constructor(
    private readonly remarks: Remarks,
    private readonly vocabulary: Vocabulary,
    private readonly rules: Rules,
  ) {}

  read(term: Term, within: Within): Condition[] {
    const { negated, whole, field } = term;
    const part = partOf(term);
    if (field && part && (within.unit || !this.isRecorded(field))) {
      if (within.unit === "call" && !PARTS_OF_A_CALL.includes(part))
        this.remarks.refuse(field.name, "A call has tool:, args: and result:. For what is said near it, use turn:( ).");
      const words = field.values.filter(({ text, quoted }) => text !== "" || quoted);
      return this.said(part, words, negated, { start: field.name.start, end: field.end });
    }
    const name = field && this.vocabulary.nameFor(field.name.text);
    if (field && name) return this.field(name, negated, field, within);
    // `TypeError: x`, `https://…`, `std::map` and `a<b` are plainly text.
    if (field && !whole.unclosed && (field.sign === ":" ? /^[^/\\:]/ : /^[-.]?\d/).test(field.values[0]?.text ?? ""))
      this.doubtName(field.name, whole);
    else if (!whole.quoted && !within.part) this.noteDoubt(whole.text);
    return whole.text === "" && !whole.unclosed ? [] : this.said(within.part ?? "text", [whole], negated, whole);
  }

  /** `user:alice` means a field of the records where they have that field with that value. */
  private isRecorded({ name, values }: FieldTerm): boolean {
    const own = this.vocabulary.nameFor(name.text);
    if (!own?.startsWith(METADATA_PREFIX)) return false;
    const isValue = (word: Word): boolean =>
      (word.flags === undefined || word.unclosed) && "value" in readValue(own, word.text, this.vocabulary);
    if (!values.every(isValue)) return false;
    this.remarks.notes.push(
      `${name.text}: is a field of these records. For the transcript, write ${name.text}:(word).`,
    );
    return true;
  }

  /** Any of the words, in that part of the transcript. */
  private said(part: Part, words: Word[], negated: boolean, term: Place): Condition[] {
    const isName = ({ flags }: Word): boolean => part === TOOL && flags === undefined;
    const sound = words.filter((word) => this.isSound(word));
    const values = sound.filter(isName).flatMap((word) => this.value(TOOL, "", word, term) ?? []);
    const options = sound
      .filter((word) => !isName(word))
      .map(({ text, flags }): Condition => ({ type: "text", part, text, flags }));
    if (values.length > 0) options.unshift({ type: "field", name: TOOL, comparison: "", values: [...new Set(values)] });
    return options.length > 0 ? [negatedIf(negated, joined("or", options))] : [];
  }

  private isSound(word: Word): boolean {
    const { remarks } = this;
    const { text, flags, unclosed, start } = word;
    const fault = flags === undefined || unclosed ? undefined : patternFault(text, flags);
    if (fault) {
      const at = fault.part ? text.indexOf(fault.part) : -1;
      remarks.refuse(at < 0 ? word : { start: start + 1 + at, end: start + 1 + at + fault.part.length }, fault.message);
    } else if (unclosed && flags !== undefined)
      remarks.refuse(word, "A pattern ends with /, and has \\/ for a slash inside it.", remarks.asText(word));
    else if (unclosed)
      remarks.refuse(word, "This quote is not closed.", remarks.closedBy(remarks.text[start] === '"' ? '"' : "”"));
    else if (text === "") remarks.refuse(word, "These quotes hold nothing to find.");
    return !fault && !unclosed && text !== "";
  }

  private noteDoubt(word: string): void {
    const { notes } = this.remarks;
    if (OPERATORS.includes(word))
      notes.push(
        `${word} is searched for as a word here. It joins fields, roles and brackets, as in ${word} text:refund.`,
      );
    else if (/^\/.*[\\|[*+?].*\/i?$/.test(word))
      notes.push(`${word} is searched for as it stands. For a pattern, write text:${word}.`);
  }

  private doubtName(name: Word, whole: Word): void {
    const { remarks, vocabulary } = this;
    const names = [...vocabulary.offered, ...vocabulary.offered.map((one) => one.replace(METADATA_PREFIX, ""))];
    const meant = nearest(name.text, names);
    const known = meant && vocabulary.nameFor(meant);
    // Short words are too easily one slip from a role: `test:unit` and `next:page` are text.
    const role = name.text.length > 5 ? nearest(name.text, Object.keys(PARTS)) : undefined;
    const other = known ? printName(known) : (role ?? (this.rules.isAlone && printName(METADATA_PREFIX + name.text)));
    const message = `There is no field “${name.text}”`;
    if (other && other !== name.text)
      remarks.refuse(name, `${message}.`, remarks.fix(name, other), remarks.asText(whole));
    else if (name.text.startsWith(METADATA_PREFIX)) remarks.refuse(name, `${message}.`, remarks.asText(whole));
    else remarks.notes.push(`${message}, so ${whole.text} is searched for as text.`);
  }

  private field(name: string, negated: boolean, field: FieldTerm, { unit }: Within): Condition[] {
    const { remarks } = this;
    const comparison = COMPARISONS.has(field.sign) ? field.sign : "";
    const term = { start: field.name.start, end: field.end };
    const words = field.values.filter(({ text, quoted }) => comparison || text !== "" || quoted);
    const unclosed = words.find((word) => word.unclosed && word.quoted);
    if (unclosed) this.isSound(unclosed);
    else if (words.length === 0)
      remarks.refuse(
        term,
        `${field.name.text}${field.sign} needs a value, with no space before it.`,
        remarks.asText(term),
      );
    else if (comparison && words.length > 1)
      remarks.refuse(term, "A comparison takes one number, with a point for decimals.");
    else if (unit && name !== TOOL)
      remarks.refuse(term, `${printName(name)} belongs to the whole run. Put it outside ${unit}:( ).`);
    else {
      const values = [...new Set(words.flatMap((word) => this.value(name, comparison, word, term) ?? []))];
      const having = (own: string[], isNo = false): Condition =>
        negatedIf(negated !== isNo, { type: "field", name, comparison, values: own });
      if (FLAGS.includes(name)) return values.map((value) => having(["yes"], value === "no"));
      return values.length > 0 ? [having(values)] : [];
    }
    return [];
  }

  private value(name: string, comparison: string, word: Word, term: Place): string | undefined {
    const { remarks, vocabulary, rules } = this;
    const forbidden = rules.forbids?.(name);
    if (forbidden) return void remarks.refuse(term, forbidden);
    const reading = comparison
      ? readLimit(name, comparison, word.text, vocabulary)
      : readValue(name, word.text, vocabulary);
    if ("value" in reading) return reading.value;
    const fixes = reading.meant === undefined ? [] : [remarks.fix(word, printValue(reading.meant))];
    if (!(reading.isAbsent && rules.allowsAbsent))
      return void remarks.refuse(word.end > word.start ? word : term, reading.fault, ...fixes, remarks.asText(term));
    remarks.notes.push([reading.fault, ...fixes.map(({ query }) => `Try: ${query}`)].join(" "));
    return word.text;
  }
}
