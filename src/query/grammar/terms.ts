/** A stretch of the query. `text` is without its quotes. */
export interface Word {
  text: string;
  start: number;
  end: number;
  quoted: boolean;
  unclosed: boolean;
}

/** `-name:a,b`, or else a word or phrase. Whether the name is that of a field is for the reader to say. */
export interface Term {
  negated: boolean;
  /** All of it but the minus, read as text. */
  whole: Word;
  field?: { name: Word; sign: string; values: Word[]; end: number };
}

/** A quote inside is doubled. Keyboards that curl their quotes are taken at their word. */
const QUOTED = /"((?:[^"]|"")*)("?)|“([^”]*)(”?)/y;
/** Not in `-5`, `->` or `--verbose`. */
const MINUS = /-(?=[\p{L}_"“])/uy;
const NAME = /meta\."((?:[^"]|"")*)"|[\p{L}_][\p{L}\p{N}_.-]*/uy;
const SIGN = /:?[<>]=?|:|=(?!=)/y;
const SPACED_COMPARISON = / *[<>]=? *(?=[-+.]?\d)/y;

function matchAt(pattern: RegExp, query: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(query);
}

/** A quote counts only round a whole word, so `5"` and `"key":1` are plain text. */
function wordAt(query: string, start: number, bare: RegExp): Word {
  const quoted = matchAt(QUOTED, query, start);
  if (quoted) {
    const [all, straight, closed, curled = "", curledClosed] = quoted;
    const end = start + all.length;
    const text = straight?.replaceAll('""', '"') ?? curled;
    if (!matchAt(bare, query, end)) return { text, start, end, quoted: true, unclosed: !closed && !curledClosed };
  }
  const text = matchAt(bare, query, start)?.[0] ?? "";
  return { text, start, end: start + text.length, quoted: false, unclosed: false };
}

function fieldAt(query: string, start: number, isField: (name: string) => boolean): Term["field"] {
  const [written, key] = matchAt(NAME, query, start) ?? [];
  if (!written) return undefined;
  const text = key === undefined ? written : `meta.${key.replaceAll('""', '"')}`;
  const name = { text, start, end: start + written.length, quoted: key !== undefined, unclosed: false };
  const [sign] = (isField(text) && matchAt(SPACED_COMPARISON, query, name.end)) || matchAt(SIGN, query, name.end) || [];
  if (!sign) return undefined;
  const values: Word[] = [];
  let end = name.end + sign.length - 1;
  do {
    const value = wordAt(query, end + 1, /[^\s,]+/y);
    values.push(value);
    end = value.end;
  } while (query[end] === ",");
  return { name, sign: /[<>]=?/.exec(sign)?.[0] ?? sign, values, end };
}

export function termsOf(query: string, isField: (name: string) => boolean): Term[] {
  const terms: Term[] = [];
  for (let at = 0; ; ) {
    at += matchAt(/\s*/y, query, at)?.[0].length ?? 0;
    if (at >= query.length) return terms;
    const negated = matchAt(MINUS, query, at) !== null;
    if (negated) at++;
    const term = { negated, whole: wordAt(query, at, /\S+/y), field: fieldAt(query, at, isField) };
    terms.push(term);
    at = term.field && isField(term.field.name.text) ? term.field.end : term.whole.end;
  }
}
