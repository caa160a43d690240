import { Paperclip, TriangleAlert, Wrench } from "lucide-react";
import { Fragment, type ReactNode, use, useMemo } from "react";
import { callFailed } from "../../analysis/tools/failure.ts";
import { isObject } from "../../formats/fields.ts";
import { tryParseJson } from "../../formats/json/parse.ts";
import type { Message, ToolCall } from "../../transcript/conversation.ts";
import { Attachments } from "./Attachments.tsx";
import { Fold, Preview } from "./Fold.tsx";
import { hitsInPieces, NO_HITS, type PlacedHit, useHits } from "./hits.ts";
import { indentJson } from "./indent-json.ts";
import { Passage } from "./Passage.tsx";
import { ReadingContext } from "./reading.ts";

/** A tool call, folded with its result. */
export function Exchange({ call, result }: { call: ToolCall; result?: Message }): ReactNode {
  const named = useMemo(() => namedArguments(call.arguments), [call]);
  const [inArguments, inResult] = [useHits(call, call.arguments), useHits(result, result?.text)];
  const summary = (
    <>
      <Wrench size={13} />
      <Passage code text={call.name || "(unnamed tool)"} hits={useHits(call, call.name)} />
      {result && callFailed(call, result) && (
        <span className="badge failed">
          <TriangleAlert size={11} /> Error
        </span>
      )}
      {result?.attachments && <Paperclip size={13} aria-label="The result has an attachment" />}
      <Preview text={named?.map(([name, value]) => `${name}: ${value}`).join(" · ") ?? call.arguments} />
    </>
  );
  return (
    <Fold
      summary={summary}
      texts={[call.name, call.arguments, result?.text ?? ""]}
      hits={[...inArguments, ...inResult]}
    >
      <Arguments written={call.arguments} hits={inArguments} />
      <p className="result-label muted small">{result ? "Result" : "The transcript holds no result."}</p>
      {result && <ToolResult result={result} />}
    </Fold>
  );
}

export function Arguments({ written, hits = NO_HITS }: { written: string; hits?: PlacedHit[] }): ReactNode {
  const named = useMemo(() => namedArguments(written), [written]);
  const placed = useMemo(
    () =>
      named &&
      hitsInPieces(
        hits,
        written,
        named.map(([, value]) => value),
      ),
    [hits, written, named],
  );
  if (useAsWritten(written) || !named || !placed) return <Passage code text={written} hits={hits} />;
  return (
    <dl className="arguments">
      {named.map(([name, value], at) => (
        <Fragment key={name}>
          <dt>{name}</dt>
          <dd>
            <Passage code text={value} hits={placed[at]} />
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}

export function ToolResult({ result }: { result: Message }): ReactNode {
  const { text, attachments } = result;
  const asWritten = useAsWritten(text);
  const indented = useMemo(() => (/^[[{]/.test(text) && tryParseJson(text) ? indentJson(text) : text), [text]);
  const hits = useHits(result, text);
  const placed = useMemo(() => hitsInPieces(hits, text, [indented])?.[0], [hits, text, indented]);
  const shown = asWritten || !placed ? { text, hits } : { text: indented, hits: placed };
  return (
    <>
      {(text !== "" || !attachments) && <Passage code text={shown.text || "(empty)"} hits={shown.hits} />}
      <Attachments message={result} />
    </>
  );
}

/** Evidence is quoted from the text as it was written, so a text that holds some is not laid out afresh. */
function useAsWritten(text: string): boolean {
  const { plain, quotes, sought } = use(ReadingContext);
  return plain || quotes.some((quote) => text.includes(quote.text)) || (sought !== null && text.includes(sought.quote));
}

/** Text arguments lose their JSON escapes, so that a file or a script reads as one. */
function namedArguments(written: string): [name: string, value: string][] | null {
  const parsed = tryParseJson(written);
  if (!isObject(parsed)) return null;
  return Object.entries(parsed).map(([name, value]) => [
    name,
    typeof value === "string" && value !== "" ? value : JSON.stringify(value, null, 2),
  ]);
}
