import { PARTS, partNamed, TOOL } from "./condition.ts";

export interface Place {
  start: number;
  end: number;
}

/** A stretch of the query. `text` is without its quotes or slashes. */
export interface Word extends Place {
  text: string;
  quoted: boolean;
  unclosed: boolean;
  /** Present on a pattern. */
  flags?: string;
}

export const OPERATORS = ["AND", "OR", "NOT", "AFTER", "BEFORE"];

/** `-name:a,b`, a bracket, an operator, or else a word or phrase. Whether a name is known is for the reader to say. */
export interface Term {
  negated: boolean;
  /** All of it but the minus, read as text. */
  whole: Word;
  field?: { name: Word; sign: string; values: Word[]; end: number };
  /** A bracket or an operator. What stands before an opening bracket, such as `turn:`, is in `whole`. */
  mark?: string;
}

type IsField = (name: string) => boolean;

/** A quote inside is doubled. Keyboards that curl their quotes are taken at their word. */
const QUOTED = /"((?:[^"]|"")*)("?)|“([^”]*)(”?)/y;
const PATTERN = /\/((?:\\.|\[(?:\\.|[^\]\\])*\]|\[(?![^\]]*\])|[^\\/[])+)\/([gimsu]*)(?![^\s,)])/y;
/** Not in `-5`, `->` or `--verbose`. */
const MINUS = /-(?=[\p{L}_"“])/uy;
const NAME = /meta\."((?:[^"]|"")*)"|[\p{L}_][\p{L}\p{N}_.-]*/uy;
const SIGN = /:?[<>]=?|:|=(?!=)/y;
const SPACED_COMPARISON = / *[<>]=? *(?=[-+.]?\d)/y;
const OPENING = new RegExp(
  String.raw`(-?)((?:(?:${[...Object.keys(PARTS), TOOL, "call"].join("|")}):|turn(?::(?:last|\d+)?|:?[<>]=?\d+))?\()`,
  "iy",
);
const [WORD, VALUE] = [/\S+/y, /[^\s,]+/y];
/** A comma parts the words of a role too, but not the digits of a number. */
const SAID = /(?:[^\s,]|(?<=\d),(?=\d))+/y;

function matchAt(pattern: RegExp, query: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(query);
}

/** The part of the transcript that a term is held to. `user: hello` and `system::call` are plain text. */
export function partOf({ field }: Term): ReturnType<typeof partNamed> {
  const [first] = field?.values ?? [];
  const isSaid = field?.sign === ":" && first && (first.quoted || /^[^:]/.test(first.text));
  return isSaid ? partNamed(field.name.text) : undefined;
}

class Scanner {
  constructor(
    private readonly query: string,
    private readonly isField: IsField,
    private readonly isCompound: boolean,
  ) {}

  terms(): Term[] {
    const terms: Term[] = [];
    // For each open bracket, whether it is that of a role, in which a bare pattern may stand.
    const inRole: boolean[] = [];
    for (let at = 0; ; ) {
      at += matchAt(/\s*/y, this.query, at)?.[0].length ?? 0;
      if (at >= this.query.length) return terms;
      const term = this.bracketAt(at) ?? this.termAt(at, inRole.includes(true));
      if (term.mark === "(") inRole.push(partNamed(term.whole.text.slice(0, -2)) !== undefined);
      if (term.mark === ")") inRole.pop();
      terms.push(term);
      at = term.field && (partOf(term) || this.isField(term.field.name.text)) ? term.field.end : term.whole.end;
    }
  }

  private bracketAt(at: number): Term | undefined {
    if (!this.isCompound) return undefined;
    const [, minus = "", text = this.query[at] === ")" ? ")" : ""] = matchAt(OPENING, this.query, at) ?? [];
    const whole = plainWord(text, at + minus.length);
    return text ? { negated: minus !== "", whole, mark: text.slice(-1) } : undefined;
  }

  private termAt(at: number, takesPattern: boolean): Term {
    const negated = matchAt(MINUS, this.query, at) !== null || (takesPattern && this.query.startsWith("-/", at));
    const start = at + Number(negated);
    const whole = this.wordAt(start, WORD, takesPattern);
    const isOperator = this.isCompound && !negated && !whole.quoted && OPERATORS.includes(whole.text);
    return isOperator ? { negated, whole, mark: whole.text } : { negated, whole, field: this.fieldAt(start) };
  }

  /** Where brackets group, a word ends at one that it did not open. */
  private bareAt(start: number, bare: RegExp): string {
    const text = matchAt(bare, this.query, start)?.[0] ?? "";
    for (let at = 0, open = 0; this.isCompound && at < text.length; at++) {
      if (text[at] === "(") open++;
      else if (text[at] === ")" && open-- === 0) return text.slice(0, at);
    }
    return text;
  }

  /** A quote counts only round a whole word, so `5"` and `"key":1` are plain text. */
  private wordAt(start: number, bare: RegExp, takesPattern: boolean): Word {
    if (takesPattern && this.query[start] === "/") {
      const [all, text = "", flags = ""] = matchAt(PATTERN, this.query, start) ?? [];
      if (all) return { text, start, end: start + all.length, quoted: true, unclosed: false, flags };
      return { ...plainWord(this.bareAt(start, bare), start), unclosed: true, flags };
    }
    const quoted = matchAt(QUOTED, this.query, start);
    if (quoted) {
      const [all, straight, closed, curled = "", curledClosed] = quoted;
      const end = start + all.length;
      const text = straight?.replaceAll('""', '"') ?? curled;
      if (!this.bareAt(end, bare)) return { text, start, end, quoted: true, unclosed: !closed && !curledClosed };
    }
    return plainWord(this.bareAt(start, bare), start);
  }

  private fieldAt(start: number): Term["field"] {
    const { query } = this;
    const [written, key] = matchAt(NAME, query, start) ?? [];
    if (!written) return undefined;
    const text = key === undefined ? written : `meta.${key.replaceAll('""', '"')}`;
    const name = { text, start, end: start + written.length, quoted: key !== undefined, unclosed: false };
    const spaced = this.isField(text) && matchAt(SPACED_COMPARISON, query, name.end);
    const [sign] = spaced || matchAt(SIGN, query, name.end) || [];
    // `Departure: 07:00` is a label in pasted text.
    if (!sign || (sign === ":" && /^\p{Lu}/u.test(text) && /\s/.test(query[name.end + 1] ?? " "))) return undefined;
    const part = sign === ":" ? partNamed(text) : undefined;
    const values: Word[] = [];
    let end = name.end + sign.length - 1;
    do {
      const value = this.wordAt(end + 1, part && part !== TOOL ? SAID : VALUE, part !== undefined);
      values.push(value);
      end = value.end;
    } while (query[end] === ",");
    return { name, sign: /[<>]=?/.exec(sign)?.[0] ?? sign, values, end };
  }
}

function plainWord(text: string, start: number): Word {
  return { text, start, end: start + text.length, quoted: false, unclosed: false };
}

/**
 * Brackets and capital words are common in pasted text, such as `404 NOT FOUND (see log)`. They group and join only in
 * a query that shows the intent: by `OR`, a role, `-(`, `turn:(`, or a field that follows one of them.
 */
export function termsOf(query: string, isField: IsField): Term[] {
  const terms = new Scanner(query, isField, true).terms();
  const isNamed = (term?: Term): boolean => term?.field !== undefined && isField(term.field.name.text);
  let depth = 0;
  const depths = terms.map(({ mark }) => (depth += Number(mark === "(") - Number(mark === ")")));
  const isBalanced = depth === 0 && depths.every((one) => one >= 0);
  const isCompound = terms.some((term, at) => {
    const [{ mark, negated, whole }, next] = [term, terms[at + 1]];
    if (!mark) return (partOf(term) ?? TOOL) !== TOOL || (isBalanced && depths[at] !== 0 && isNamed(term));
    if (mark === "(") return (isBalanced && negated) || whole.text !== "(";
    if (mark === ")" || !next) return false;
    return (mark === "OR" && at > 0) || isNamed(next) || next.mark === "(";
  });
  return isCompound ? terms : new Scanner(query, isField, false).terms();
}
