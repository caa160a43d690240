import "./runs.css";
import { type ReactNode, useMemo, useState } from "react";
import { type MarksByCall, markCalls, marksByCall } from "../../../analysis/signals/marks.ts";
import { countOf } from "../../../query/grouping.ts";
import { bothSides } from "../../../stats/compare/design.ts";
import type { Sides } from "../../../stats/compare/result.ts";
import { count, counted } from "../../../stats/wording.ts";
import type { Opened } from "../../../store/workspace.ts";
import type { Scope } from "../../../transcript/signals.ts";
import { splitTurns } from "../../../transcript/turns.ts";
import { MarksContext } from "../../../views/transcript/Marks.tsx";
import { Segmented } from "../../ui/controls.tsx";
import { SIDES } from "../address.ts";
import { AlignedLine } from "./AlignedLine.tsx";
import { align, differs, firstDifference, type Line, type Regard } from "./align.ts";

interface Props {
  runs: Sides<Opened>;
  /** What the comparison holds each run to. */
  scopes: Sides<Scope | null | undefined> | undefined;
  /** A heading for each column. */
  children: ReactNode;
}

const REGARDS = [
  ["calls", "Tool calls"],
  ["anything", "Any wording"],
] as const;
const FIRST_LINES = 10;
const MORE_LINES = 100;

function describe({ baseline, candidate, difference }: Line): string {
  const [before, after] = [baseline?.call?.name, candidate?.call?.name];
  if (difference === "result") return `the same call to ${before} gets another result`;
  if (difference === "arguments") return `${before} is called with other arguments`;
  if (before && after) return `the baseline calls ${before}, and the candidate ${after}`;
  if (before || after) return `only the ${before ? "baseline" : "candidate"} calls ${before ?? after} here`;
  if (difference !== "wording") return "one run has a message that the other lacks";
  return `the ${baseline?.kind} message is not the same`;
}

export function AlignedRuns({ runs, scopes, children }: Props): ReactNode {
  const conversations = useMemo(() => bothSides(runs, ({ conversation }) => conversation), [runs]);
  const lines = useMemo(
    () => align(conversations.baseline.messages, conversations.candidate.messages),
    [conversations],
  );
  const marks = useMemo((): MarksByCall => {
    const marked = SIDES.flatMap((side) => {
      const { messages, metadata } = conversations[side];
      return [...marksByCall(markCalls(splitTurns(messages).turns, metadata, scopes?.[side]))];
    });
    return new Map(marked);
  }, [conversations, scopes]);
  const [asked, setAsked] = useState<Regard>();
  const [showsStart, setShowsStart] = useState(false);
  const [reach, setReach] = useState(FIRST_LINES);
  const regard = asked ?? (lines.some((line) => differs(line, "calls")) ? "calls" : "anything");
  const first = firstDifference(lines, regard);
  const parting = lines[first];
  const reworded = countOf(lines.slice(0, first), ({ difference }) => difference !== "none");
  const rest = lines.length - first - reach;
  const drawn = (from: number, to: number): ReactNode =>
    lines
      .slice(from, to)
      .map((line, at) => <AlignedLine key={from + at} lines={lines} at={from + at} differs={differs(line, regard)} />);
  return (
    <section aria-label="Aligned runs">
      <div className="row wrapping about">
        <span className="muted">Like steps stand level, and shaded ones differ. Look for differences in</span>
        <Segmented<Regard> label="Look for differences in" value={regard} options={REGARDS} onChange={setAsked} />
      </div>
      <div className="aligned-line heads">{children}</div>
      <MarksContext value={marks}>
        {first > 0 && (
          <button
            type="button"
            className="common-start"
            aria-expanded={showsStart}
            onClick={() => setShowsStart(!showsStart)}
          >
            {showsStart ? "Hide" : "Show"} the common start: {counted(first, "step")}
            {reworded > 0 && `, ${count(reworded)} of them worded differently`}
          </button>
        )}
        {showsStart && drawn(0, first)}
        <h3 className="parting">
          {parting
            ? `First difference: ${describe(parting)}.`
            : `These runs do not differ${regard === "calls" ? " in their tool calls" : ""}.`}
        </h3>
        {drawn(first, first + reach)}
      </MarksContext>
      {rest > 0 && (
        <button type="button" className="common-start" onClick={() => setReach(reach + MORE_LINES)}>
          Show more ({counted(rest, "step")} left)
        </button>
      )}
    </section>
  );
}
