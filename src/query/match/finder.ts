import { RE2JS, RE2JSSyntaxException } from "re2js";
import type { TextCondition } from "../grammar/condition.ts";

export interface Span {
  start: number;
  end: number;
}

/** Looks for one word, phrase or pattern in a text. */
export interface Finder {
  test(text: string): boolean;
  spans(text: string): Span[];
  /** A text that holds it holds one of these as it stands, but for letter case. Empty where nothing is known. */
  literals: string[];
}

/** In one text. */
const MAX_SPANS = 500;

export function finderOf({ text, flags }: Pick<TextCondition, "text" | "flags">): Finder {
  if (flags !== undefined) return new Pattern(text, flags);
  const [one, all] = ["i", "gi"].map((own) => new RegExp(phraseSource(text), own)) as [RegExp, RegExp];
  return { test: (own) => one.test(own), spans: (own) => spansOf(own.matchAll(all)), literals: [text] };
}

function spansOf(matches: Iterable<RegExpMatchArray>): Span[] {
  const spans: Span[] = [];
  for (const { index = 0, 0: found } of matches)
    if (spans.push({ start: index, end: index + found.length }) === MAX_SPANS) break;
  return spans;
}

export function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

const [EMPHASIS, IN_WORD] = [/[*_`~]/, /[\p{L}\p{N}\p{M}\p{Cs}]/u];

/** Of a pattern for the text itself, with each unit as `spell` writes it. Markdown's marks may stand between the words of a phrase. */
export function phraseSource(text: string, spell = escaped, isPhrase = text.includes(" ")): string {
  const mayPart = (before: string, after: string): boolean =>
    isPhrase && before !== "" && !EMPHASIS.test(before + after) && !(IN_WORD.test(before) && IN_WORD.test(after));
  return text
    .split("")
    .map((unit, at) => (mayPart(text[at - 1] ?? "", unit) ? `${EMPHASIS.source}{0,4}` : "") + spell(unit))
    .join("");
}

export class SlowPatternError extends Error {
  override name = "SlowPatternError";
}

const SIMPLER = "Give it a word to look for, or lower its counts such as {500}.";
/** Instructions of the compiled pattern. The time for a character grows with them. */
const MAX_PROGRAM = 3000;
/** A pattern may take this long, and a further allowance for each character. An ordinary one needs a fiftieth of that. */
const [GRACE_MS, MS_A_CHARACTER] = [3000, 0.002];
/** One run cannot be stopped, so a long text is first tried on pieces that double from this length. */
const FIRST_TRIAL = 20_000;

function compiled(source: string, flags: string, anyCase = true): RE2JS {
  const options =
    (anyCase ? RE2JS.CASE_INSENSITIVE : 0) |
    (flags.includes("s") ? RE2JS.DOTALL : 0) |
    (flags.includes("m") ? RE2JS.MULTILINE : 0) |
    (/\(\?<[=!]/.test(source) ? RE2JS.LOOKBEHINDS : 0);
  return RE2JS.compile(RE2JS.translateRegExp(source), options);
}

/** Why a pattern cannot be used, and the part of it at fault where that is known. */
export function patternFault(source: string, flags: string): { message: string; part: string } | undefined {
  try {
    if (compiled(source, flags).programSize() <= MAX_PROGRAM) return undefined;
    return { message: `This pattern is too large to run in good time. ${SIMPLER}`, part: "" };
  } catch (error) {
    if (!(error instanceof RE2JSSyntaxException)) throw error;
    const [unsupported] = /\(\?[=!]|(?<!\\)\\[1-9k]/.exec(source) ?? [];
    if (unsupported)
      return { message: "A pattern has no lookahead or backreference. Use two terms, or -term.", part: unsupported };
    return { message: `This pattern has a mistake: ${error.getDescription()}.`, part: error.getPattern() ?? "" };
  }
}

/** What RE2JS works out that every match must hold. `subs` must all be there, or with `type` 3 any of them. */
interface Prefilter {
  type: number;
  str: string;
  subs: Prefilter[];
}

const ANY_OF = 3;
const MIN_LITERAL = 3;

function literalsOf({ type, str, subs }: Prefilter): string[] {
  if (str) return [str];
  const options = subs.map(literalsOf);
  if (type === ANY_OF) return options.every(({ length }) => length > 0) ? options.flat() : [];
  const shortest = (literals: string[]): number => Math.min(...literals.map(({ length }) => length));
  return options.filter(({ length }) => length > 0).sort((a, b) => shortest(b) - shortest(a))[0] ?? [];
}

/** RE2 takes time in proportion to the text, whatever the pattern. One that is slow even so is stopped. */
class Pattern implements Finder {
  readonly literals: string[];
  private readonly engine: RE2JS;
  /** The platform's own engine rules most texts out many times faster, and cannot backtrack on plain alternatives. */
  private readonly sieve: RegExp | undefined;
  private allowance = GRACE_MS;

  constructor(
    private readonly source: string,
    flags: string,
  ) {
    this.engine = compiled(source, flags);
    const prefilter: Prefilter | null = compiled(source, flags, false).re2().prefilter;
    const literals = prefilter ? literalsOf(prefilter) : [];
    this.sieve = literals.length > 0 ? new RegExp(literals.map(escaped).join("|"), "iu") : undefined;
    this.literals = literals.every(({ length }) => length >= MIN_LITERAL) ? literals : [];
  }

  test(text: string): boolean {
    if (this.sieve?.test(text) === false) return false;
    for (let length = FIRST_TRIAL; length * 2 < text.length; length *= 2)
      this.timed(length, () => this.engine.test(text.slice(0, length)));
    return this.timed(text.length, () => this.engine.test(text));
  }

  spans(text: string): Span[] {
    if (!this.test(text)) return [];
    const matcher = this.engine.matcher(text);
    const spans: Span[] = [];
    while (spans.length < MAX_SPANS && this.timed(spans.length > 0 ? 0 : text.length, () => matcher.find()))
      spans.push({ start: matcher.start(), end: matcher.end() });
    return spans;
  }

  private timed(characters: number, run: () => boolean): boolean {
    const start = Date.now();
    const result = run();
    // What is not used is not saved up, or a slow stretch could run for minutes after a fast one.
    this.allowance = Math.min(GRACE_MS, this.allowance + characters * MS_A_CHARACTER - (Date.now() - start));
    if (this.allowance >= 0) return result;
    this.allowance = GRACE_MS;
    throw new SlowPatternError(`The pattern /${this.source}/ is too slow, and was stopped. ${SIMPLER}`);
  }
}
