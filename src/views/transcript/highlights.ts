import type { Element, ElementContent, Root, Text } from "hast";
import { kindNamed } from "../../analysis/kinds/registry.ts";
import type { Quote } from "./reading.ts";

export interface Highlight {
  start: number;
  end: number;
  kind: string | null;
  sought: boolean;
  /** The hit of a search that the reader has stepped to. */
  current?: boolean;
}

/** Where the quotes stand in a text. The sought one comes first, and so wins where they overlap. */
export function highlightsIn(text: string, quotes: Quote[], sought: string | undefined): Highlight[] {
  const wanted =
    sought === undefined ? [] : [quotes.find((quote) => quote.text === sought) ?? { text: sought, kind: null }];
  return [...wanted, ...quotes].flatMap(({ text: quote, kind }) => {
    // A reply that is cut off has often been going round in a loop, and only its last words are the evidence.
    const start = quote === "" ? -1 : kind === "cut_off" ? text.lastIndexOf(quote) : text.indexOf(quote);
    return start < 0 ? [] : { start, end: start + quote.length, kind, sought: quote === sought };
  });
}

interface Span {
  start: number;
  text: string;
  highlight?: Highlight;
}

/** Cuts a piece of text, which starts at `offset` of the whole, at the edges of the highlights. */
export function spansOf(text: string, offset: number, highlights: Highlight[]): Span[] {
  const edges = highlights
    .flatMap(({ start, end }) => [start - offset, end - offset])
    .filter((at) => at > 0 && at < text.length);
  const starts = [...new Set([0, ...edges])].sort((a, b) => a - b);
  return starts.map((start, at) => ({
    start,
    text: text.slice(start, starts[at + 1]),
    highlight: highlights.find((one) => one.start <= offset + start && offset + start < one.end),
  }));
}

export function highlightClass({ kind, sought, current }: Highlight): string {
  return [kind && (kindNamed(kind).group === "modes" ? kind : "other-kind"), sought && "sought", current && "current"]
    .filter(Boolean)
    .join(" ");
}

/**
 * A rehype plugin. Quotes are cut from the Markdown source, marks and all, so each rendered text is first placed in
 * that source. It goes line by line, since a list or a quotation indents its lines.
 */
export function rehypeHighlights({
  source,
  highlights,
}: {
  source: string;
  highlights: Highlight[];
}): (tree: Root) => void {
  let cursor = 0;
  const markLine = (line: string, limit: number): ElementContent[] => {
    const found = line.trim() === "" ? -1 : source.indexOf(line, cursor);
    // Escapes and entities make a line differ from its source. It then lies about where the last one ended.
    const offset = found >= 0 && found < limit ? found : cursor;
    if (line.trim() === "") return [{ type: "text", value: line }];
    cursor = offset + line.length;
    return spansOf(line, offset, highlights).map(({ text, highlight }) => {
      const node: Text = { type: "text", value: text };
      return highlight
        ? {
            type: "element",
            tagName: "mark",
            properties: { className: highlightClass(highlight).split(" ") },
            children: [node],
          }
        : node;
    });
  };
  const visit = (parent: Root | Element): void => {
    parent.children = parent.children.flatMap((node): ElementContent[] => {
      cursor = node.position?.start.offset ?? cursor;
      if (node.type === "element") {
        visit(node);
        return [node];
      }
      const limit = (node.position ?? parent.position)?.end.offset ?? source.length;
      // Raw HTML in a reply is text too.
      return "value" in node ? node.value.split(/(\n)/).flatMap((line) => markLine(line, limit)) : [];
    });
  };
  return visit;
}
