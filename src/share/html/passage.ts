import { count } from "../../stats/wording.ts";
import { type Content, html } from "./markup.ts";

/** A passage to highlight: a finding's evidence, or with no mode a reviewer's quote. */
export interface Quote {
  quote: string;
  mode?: string;
}

interface Span {
  from: number;
  to: number;
  mode?: string;
}

const CONTEXT = 110;
const LONGEST_QUOTE = 320;
/** A gap shorter than this would save less room than its notice takes. */
const SHORTEST_GAP = 60;

/** In order and without overlaps. */
function spansOf(text: string, quotes: Quote[]): Span[] {
  let end = 0;
  return quotes
    .map(({ quote, mode }) => ({ from: text.indexOf(quote), to: text.indexOf(quote) + quote.length, mode }))
    .filter(({ from }) => from >= 0)
    .sort((a, b) => a.from - b.from || b.to - a.to)
    .flatMap((span) => {
      const from = Math.max(span.from, end);
      end = Math.max(end, span.to);
      return from < span.to ? { ...span, from } : [];
    });
}

export function isQuoted(text: string, quotes: Quote[]): boolean {
  return spansOf(text, quotes).length > 0;
}

function marked(text: string, spans: Span[], part: Span): Content {
  let at = part.from;
  const pieces = spans
    .filter(({ from, to }) => to > part.from && from < part.to)
    .map(({ from, to, mode }) => {
      const start = Math.max(from, at);
      const before = text.slice(at, start);
      at = Math.min(to, part.to);
      return html`${before}<mark class="${mode}">${text.slice(start, at)}</mark>`;
    });
  return [pieces, text.slice(at, part.to)];
}

export function whole(text: string, quotes: Quote[]): Content {
  return marked(text, spansOf(text, quotes), { from: 0, to: text.length });
}

/** The opening and the surroundings of each quote, with what lies between them counted. */
export function excerpt(source: string, quotes: Quote[]): Content {
  const text = source.trimEnd();
  const spans = spansOf(text, quotes);
  const boundary = (at: number): number => {
    if (at > text.length - SHORTEST_GAP) return text.length;
    const space = text.slice(at, at + 20).search(/\s/);
    return space >= 0 ? at + space : at + Number(/[\udc00-\udfff]/.test(text.charAt(at)));
  };
  let last: Span = { from: 0, to: boundary(spans.length > 0 ? CONTEXT : 2 * CONTEXT) };
  const parts = [last];
  for (const span of spans) {
    const to = boundary(Math.min(span.to, span.from + LONGEST_QUOTE) + CONTEXT);
    if (span.from - CONTEXT - last.to < SHORTEST_GAP) last.to = Math.max(last.to, to);
    else {
      last = { from: boundary(span.from - CONTEXT), to };
      parts.push(last);
    }
  }
  return parts.map((part, at) => {
    const left = (parts[at + 1]?.from ?? text.length) - part.to;
    return [marked(text, spans, part), left > 0 && html` <small>[… ${count(left)} characters left out]</small> `];
  });
}
