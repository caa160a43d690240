import { useVirtualizer } from "@tanstack/react-virtual";
import { max } from "d3-array";
import { type ReactNode, useDeferredValue, useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import type { Hit } from "../../query/match/match.ts";
import { toRuleOn } from "../../query/reviews.ts";
import type { Opened } from "../../store/workspace.ts";
import type { Message } from "../../transcript/conversation.ts";
import type { Evidence } from "../../transcript/finding.ts";
import type { Scope } from "../../transcript/signals.ts";
import { shownTurns, stepOf } from "../../views/transcript/shown-turns.ts";
import { CausePanel, showsCause } from "../causes/CausePanel.tsx";
import { PortraitSide } from "../plan/entries.tsx";
import { ReviewBar } from "../review/ReviewBar.tsx";
import { useView } from "../state/view.ts";
import { Empty } from "../ui/states.tsx";
import { flaggedByTurn } from "../ui/TurnStrip.tsx";
import { useCurrentTurn } from "./current-turn.ts";
import { HitSteps, useHitInView, useSearchHits } from "./Hits.tsx";
import { Player } from "./Player.tsx";
import { type Place, placeAskedFor } from "./place.ts";
import { ReadTurn } from "./ReadTurn.tsx";
import { RunFacts } from "./ReplayHead.tsx";

const LONG_RUN = 100;
/** The first steps of a turn show with its heading. */
const STEPS_IN_SIGHT = 3;

interface TranscriptProps {
  runs: [Opened] | [Opened, Opened];
  readOnly?: boolean;
  /** What baseline runs kept to. The last run's calls are marked against it, in place of what its task declares. */
  inScope?: Scope | null;
  /** Leads to the next conversation. */
  onward?: () => void;
}

/** One run, or two side by side with their turns level. */
export function Transcript({ runs, readOnly, inScope, onward }: TranscriptProps): ReactNode {
  const { scope, listing, option, update } = useView();
  const [first, second] = runs;
  const columns = useMemo(
    () => (second ? [shownTurns(first), shownTurns(second, inScope)] : [shownTurns(first, inScope)]),
    [first, second, inScope],
  );
  const turns = max(runs, ({ analysis }) => analysis.turns.length) ?? 0;
  const filter = useMemo(() => ({ ...scope.filter, ...listing.pick }), [scope, listing.pick]);
  const { hits, byOwner } = useSearchHits(scope.search, filter, first, second);
  const firstHit = scope.search ? hits[0]?.turn : undefined;
  const target = useMemo(() => placeAskedFor(first, filter), [first, filter]);
  const hasPanel = !readOnly && showsCause(first, filter);
  const cause = hasPanel ? first.row.cause : null;
  const start = firstHit ? null : (target ?? cause);
  const asked = Math.min(
    Math.max(1, Math.trunc(Number(option("turn"))) || firstHit || (start?.turn ?? 1)),
    Math.max(1, turns),
  );
  const opening = hits.findIndex(({ turn }) => turn === asked);
  const [place, setPlace] = useState<Place | null>(
    opening < 0 && start?.turn === asked && (start === cause || start.step > STEPS_IN_SIGHT) ? start : null,
  );
  const messageAt = (at: Place | null): Message | undefined => {
    const turn = at && columns[0]?.[at.turn - 1];
    return turn ? stepOf(turn, at.step) : undefined;
  };
  const [causeMessage, placeMessage] = [messageAt(cause), messageAt(place)];
  // A run set alongside moves everything, so the step is sought again.
  const visited = useMemo(
    () => (place && placeMessage ? { message: placeMessage, second } : undefined),
    [place, placeMessage, second],
  );
  const [current, setCurrent] = useState(asked);
  const [playing, setPlaying] = useState(false);
  const [plain, setPlain] = useState(false);
  const [sought, setSought] = useState<(Evidence & { ref: string }) | null>(null);
  const scroller = useRef<HTMLDivElement>(null);
  // It is kept in view until the reader goes elsewhere. A new search starts again at its first hit in the turn asked for.
  const firstStep = { search: scope.search, at: opening, isFollowed: opening >= 0 };
  const [step, setStep] = useState(firstStep);
  if (step.search !== scope.search) setStep(firstStep);
  const hit = hits[step.at];
  const letGo = (): void => setStep((last) => (last.isFollowed ? { ...last, isFollowed: false } : last));
  useHitInView(scroller, step.isFollowed ? step : null);
  // While the reader scrolls by hand, the player follows. While the player scrolls, it must not follow itself.
  const byHand = useRef(false);
  // What is in sight is drawn first.
  const overscan = useDeferredValue(8, 0);
  const virtualizer = useVirtualizer({
    count: max(columns, (column) => column.length) ?? 0,
    getScrollElement: () => scroller.current,
    estimateSize: () => 260,
    // Every jump draws them all anew, and a long run is read by jumping.
    overscan: turns > LONG_RUN ? 1 : overscan,
    useFlushSync: false,
  });
  const reveal = (turn: number): void => {
    byHand.current = false;
    setCurrent(turn);
    virtualizer.scrollToIndex(turn - 1, { align: "start" });
  };
  const revealAsked = useEffectEvent(reveal);
  useEffect(() => revealAsked(asked), [asked]);
  useEffect(() => useCurrentTurn.setState({ turn: current }), [current]);
  const goTo = (turn: number): void => {
    reveal(turn);
    letGo();
    setSought(null);
    setPlace(null);
    update({ options: { turn: String(turn) } }, true);
  };
  const visit = ({ turn, step }: Place): void => {
    goTo(turn);
    setPlace({ turn, step });
  };
  const showHit = (one: Hit): void => {
    if (one.turn !== current || one.quote === "") goTo(one.turn);
    byHand.current = false;
    setPlace(null);
    setStep({ ...step, at: hits.indexOf(one), isFollowed: true });
  };
  const seek = (ref: string, from: number, evidence: Evidence): void => {
    setSought({ ...evidence, ref });
    letGo();
    setPlace(null);
    if (evidence.turn === from) return;
    // Two entries in the history, so that Back returns from the evidence to its finding.
    update({ options: { turn: String(from) } }, true);
    update({ options: { turn: String(evidence.turn) } });
    reveal(evidence.turn);
  };
  const follow = ({ scrollTop }: HTMLElement): void => {
    const top = virtualizer.getVirtualItemForOffset(scrollTop + 60);
    if (byHand.current && !playing && top) setCurrent(Math.min(turns, top.index + 1));
  };
  const reviewed = columns[0]?.[current - 1];
  const found = [...first.row.findings, ...first.row.detected];
  const takeOver = (): void => {
    byHand.current = true;
    letGo();
    setPlace(null);
  };
  if (columns.every((column) => column.length === 0)) return <Empty title="This run recorded no messages" />;
  return (
    <>
      {turns > 0 && (
        <Player
          flagged={flaggedByTurn(found, turns)}
          stops={flaggedByTurn(
            listing.pick.unreviewedBy
              ? [...toRuleOn(first.row.detected), ...toRuleOn(first.row.judge?.findings ?? [])]
              : found,
            turns,
          )}
          turns={turns}
          current={current}
          goTo={goTo}
          onward={onward}
          playing={playing}
          setPlaying={setPlaying}
          plain={plain}
          setPlain={setPlain}
        >
          {hits.length > 0 && <HitSteps hits={hits} hit={hit} turn={current} show={showHit} />}
        </Player>
      )}
      <div className="transcript-frame">
        <div className="transcript-columns">
          {second && (
            <div className="turn-row two run-names">
              {runs.map(({ row }) => (
                <RunFacts key={row.ref} row={row} />
              ))}
            </div>
          )}
          <section
            ref={scroller}
            className="transcript"
            aria-label="Transcript"
            tabIndex={0}
            onScroll={(event) => follow(event.currentTarget)}
            onWheel={takeOver}
            onTouchMove={takeOver}
            onPointerDown={takeOver}
            onKeyDown={takeOver}
            onFocus={({ target, currentTarget }) => target === currentTarget && takeOver()}
          >
            <div style={{ height: virtualizer.getTotalSize() }}>
              {virtualizer.getVirtualItems().map(({ index, start }) => (
                <div
                  key={index}
                  ref={virtualizer.measureElement}
                  data-index={index}
                  className={`turn-row${second ? " two" : ""}${playing && index >= current ? " to-come" : ""}`}
                  aria-current={index + 1 === current ? "step" : undefined}
                  style={{ top: start }}
                  onPointerDown={() => index < turns && setCurrent(index + 1)}
                >
                  {runs.map(({ row: { ref, key } }, side) => {
                    const turn = columns[side]?.[index];
                    const here = sought?.ref === ref && sought.turn === index + 1 ? sought : null;
                    if (!turn) return <div key={side} />;
                    return (
                      <ReadTurn
                        hits={byOwner}
                        hit={hit?.turn === Math.min(index + 1, Math.max(1, turns)) ? hit : undefined}
                        key={side === 0 ? side : ref}
                        turn={turn}
                        plain={plain}
                        editable={readOnly ? null : key}
                        sought={here}
                        cause={side === 0 && cause?.turn === index + 1 ? causeMessage : undefined}
                        visited={side === 0 && place?.turn === index + 1 ? visited : undefined}
                        seek={(evidence) => seek(ref, index + 1, evidence)}
                      />
                    );
                  })}
                </div>
              ))}
            </div>
          </section>
        </div>
        {hasPanel && <CausePanel opened={first} turn={current} visit={visit} />}
        {!readOnly && (
          <PortraitSide opened={first} turn={current} seek={(evidence) => seek(first.row.ref, current, evidence)} />
        )}
      </div>
      {!readOnly && reviewed?.analysis && (
        <ReviewBar
          conversation={first.conversation}
          turn={current}
          messages={reviewed.messages}
          found={reviewed.analysis.findings.map(({ kind }) => kind)}
        />
      )}
    </>
  );
}
