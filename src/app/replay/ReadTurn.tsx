import { GitCompare } from "lucide-react";
import { type ReactNode, useLayoutEffect, useMemo, useRef, useState } from "react";
import { type Reading, ReadingContext } from "../../views/transcript/reading.ts";
import type { ShownTurn } from "../../views/transcript/shown-turns.ts";
import { TurnView } from "../../views/transcript/TurnView.tsx";
import { useLabelButtons } from "../review/LabelButtons.tsx";
import { Boundary } from "../ui/Boundary.tsx";
import { Explained } from "../ui/Explained.tsx";
import { AttemptDiff } from "./AttemptDiff.tsx";
import { TurnMenu } from "./TurnMenu.tsx";

/** The list draws itself again as it scrolls. A turn can have hundreds of steps, which must not follow it. */
export function ReadTurn({
  turn,
  plain,
  hits,
  hit,
  editable,
  sought,
  seek,
  cause,
  visited,
}: { turn: ShownTurn } & Omit<Reading, "quotes">): ReactNode {
  const latestSeek = useRef(seek);
  useLayoutEffect(() => {
    latestSeek.current = seek;
  });
  return useMemo(
    () => (
      <ReadingContext
        value={{
          plain,
          hits,
          hit,
          editable,
          sought,
          cause,
          visited,
          quotes: turn.quotes,
          seek: (evidence) => latestSeek.current(evidence),
        }}
      >
        <Boundary>
          <TurnWithActions turn={turn} editable={editable} />
        </Boundary>
      </ReadingContext>
    ),
    [turn, plain, hits, hit, editable, sought, cause, visited],
  );
}

function TurnWithActions({ turn, editable }: { turn: ShownTurn; editable: string | null }): ReactNode {
  const { analysis, log, previous } = turn;
  const [diffed, setDiffed] = useState(false);
  const actions = (
    <>
      {log.shards && (
        <span className="muted">
          <Explained>Reveals shard {log.shards.join(", ")}</Explained>
        </span>
      )}
      {previous && (
        <button type="button" className="link row" aria-expanded={diffed} onClick={() => setDiffed(!diffed)}>
          <GitCompare size={13} /> Changes since turn {previous.turn}
        </button>
      )}
      {editable !== null && <TurnMenu owner={editable} turn={analysis?.index} />}
    </>
  );
  return (
    <TurnView turn={turn} actions={actions} buttons={useLabelButtons(editable, turn)}>
      {diffed && previous && <AttemptDiff before={previous.before} after={previous.after} />}
    </TurnView>
  );
}
