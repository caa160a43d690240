import { memo, type ReactNode, use, useEffect, useMemo, useRef, useState } from "react";
import Markdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { count } from "../../stats/wording.ts";
import { InFile } from "../in-file.ts";
import { type Highlight, highlightsIn, rehypeHighlights } from "./highlights.ts";
import { NO_HITS, type PlacedHit } from "./hits.ts";
import { ReadingContext } from "./reading.ts";
import { Written } from "./Written.tsx";

/** A transcript can link anywhere and embed anything. Both stay text, so that reading one fetches nothing. */
const INERT: Components = {
  a: ({ href, children }) => (
    <span>
      {children}
      {href && !href.endsWith(String(children)) && <span className="muted"> ({href})</span>}
    </span>
  ),
  img: ({ alt, src }) => <span className="muted">{`![${alt ?? ""}](${src ?? ""})`}</span>,
  input: ({ checked }) => (checked ? "[x]" : "[ ]"),
  ...Object.fromEntries(
    ["h1", "h2", "h3", "h4", "h5", "h6"].map((tag) => [
      tag,
      ({ children }: { children?: ReactNode }) => <p className="heading">{children}</p>,
    ]),
  ),
};

/** What Markdown would eat: backslashes (LaTeX, paths), the stars of `a*b`, `__init__`, a `[1]: source` line. */
const NOT_MARKDOWN = /\\[^\sA-Za-z\d]|[\w)]\*[\w(]|__\w+__|^ {0,3}\[[^\]\n]+\]:|^[> ]{40}/m;
/** It would also flatten code that has no fence: an indented line that belongs to no list. */
const BARE_CODE = /^[^\s*+\d>-].*\n(?: {2,}|\t)(?![-*+] |\d+[.)] )\S/m;
const FIRST_PART = 2400;
const MORE = 50_000;
const MAX_MARKDOWN = 30_000;
/** A hit further into a text than this is unfolded only while the reader is at it. */
const MAX_UNFOLDED = 300_000;
/** Time for the turn to be laid out, and for the list to scroll to it. */
export const SETTLE_MS = 120;

interface PassageProps {
  text: string;
  markdown?: boolean;
  code?: boolean;
  hits?: PlacedHit[];
}

/** Transcript text with its evidence highlighted. A long one shows its start, and more on request. */
export function Passage({ text, markdown, code, hits = NO_HITS }: PassageProps): ReactNode {
  const { plain, quotes, hit, sought } = use(ReadingContext);
  const current = hits.find((own) => own.hit === hit);
  const highlights = useMemo(() => {
    const marked = (own: PlacedHit): Highlight => ({ ...own, kind: null, sought: false, current: own === current });
    return [...(current ? [marked(current)] : []), ...highlightsIn(text, quotes, sought?.quote), ...hits.map(marked)];
  }, [text, quotes, sought, hits, current]);
  const [asked, setAsked] = useState(use(InFile) ? text.length : FIRST_PART);
  const root = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!sought) return;
    const timer = setTimeout(
      () => root.current?.querySelector("mark.sought")?.scrollIntoView({ block: "center" }),
      SETTLE_MS,
    );
    return () => clearTimeout(timer);
  }, [sought]);
  const reach = Math.max(
    asked,
    ...highlights.filter((one) => one.sought || one.current || one.end < MAX_MARKDOWN).map(({ end }) => end + 200),
    ...hits.filter(({ end }) => end < MAX_UNFOLDED).map(({ end }) => end + 200),
  );
  const shown = text.length > reach + FIRST_PART / 4 ? text.slice(0, reach) : text;
  const style = code ? "code" : markdown && !plain ? styleOf(shown) : "written";
  return (
    <div ref={root} className={`passage ${style}`} dir="auto">
      {style === "markdown" ? (
        <Rendered source={shown} highlights={highlights} />
      ) : (
        <Written text={shown} highlights={highlights} fenced={!code && !plain} />
      )}
      {shown.length < text.length && (
        <button type="button" className="link more" onClick={() => setAsked(reach * 2 + MORE)}>
          Show more ({count(text.length - shown.length)} characters)
        </button>
      )}
    </div>
  );
}

function styleOf(reply: string): "markdown" | "written" | "code" {
  if (reply.length > MAX_MARKDOWN) return "written";
  const prose = reply.replace(/```[\s\S]*?(```|$)/g, "");
  return NOT_MARKDOWN.test(prose.replace(/`[^`\n]+`/g, "")) ? "written" : BARE_CODE.test(prose) ? "code" : "markdown";
}

/** Parses a little of everything and drops it, so that the first reply shown need not wait for the parser's compiling. */
export function warmUpMarkdown(): void {
  const children =
    "# A\n\nSome **bold**, `code` and [a link](b).\n\n- one\n1. two\n\n```js\nx\n```\n\n| a |\n| - |\n| b |\n";
  Markdown({ children: children.repeat(5), remarkPlugins: [remarkGfm] });
}

const Rendered = memo(function Rendered({
  source,
  highlights,
}: {
  source: string;
  highlights: Highlight[];
}): ReactNode {
  return (
    <Markdown
      remarkPlugins={[[remarkGfm, { singleTilde: false }]]}
      rehypePlugins={[[rehypeHighlights, { source, highlights }]]}
      components={INERT}
      urlTransform={(url) => url}
    >
      {source}
    </Markdown>
  );
});
