import type { KindSet } from "../../transcript/kind-set.ts";
import "./player.css";
import { ChevronLeft, ChevronRight, Flag, Pause, Play } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import { count } from "../../stats/wording.ts";
import { IconButton } from "../ui/controls.tsx";
import { useCommands } from "../ui/keys.ts";
import { turnBoxes, turnFill } from "../ui/TurnStrip.tsx";

interface Props {
  flagged: KindSet[];
  /** The turns at which N stops. */
  stops: KindSet[];
  turns: number;
  current: number;
  goTo(turn: number): void;
  /** Where N leads after the last finding. */
  onward: (() => void) | undefined;
  playing: boolean;
  setPlaying(playing: boolean): void;
  plain: boolean;
  setPlain(plain: boolean): void;
  /** Stands before the button for findings. */
  children?: ReactNode;
}

const TURN_MS = 1800;
const MAX_BOXES = 120;

export function Player({
  flagged,
  stops,
  turns,
  current,
  goTo,
  onward,
  playing,
  setPlaying,
  plain,
  setPlain,
  children,
}: Props): ReactNode {
  const advance = useEffectEvent((from: number) => (from < turns ? goTo(from + 1) : setPlaying(false)));
  useEffect(() => {
    if (!playing) return;
    const timer = setTimeout(() => advance(current), TURN_MS);
    return () => clearTimeout(timer);
  }, [playing, current]);
  const toggle = (): void => {
    if (!playing) goTo(current < turns ? current : 1);
    setPlaying(!playing);
  };
  const back = current > 1 ? () => goTo(current - 1) : undefined;
  const forward = current < turns ? () => goTo(current + 1) : undefined;

  const next = stops.findIndex((kinds, at) => kinds.length > 0 && at >= current) + 1;
  const toFinding = next > 0 ? () => goTo(next) : onward;
  const stepName = next === 0 && onward ? "Next in the list" : "Next finding";
  useCommands([
    { label: "Play or pause", key: "p", run: toggle },
    { label: "Previous turn", key: "ArrowLeft", run: back },
    { label: "Next turn", key: "ArrowRight", run: forward },
    { label: "Next finding, or after the last the next conversation", key: "n", run: toFinding },
  ]);
  return (
    <div className="player">
      <IconButton
        label={playing ? "Pause" : "Play"}
        icon={playing ? Pause : Play}
        shortcut="P"
        look="primary"
        onClick={toggle}
      />
      <IconButton label="Previous turn" icon={ChevronLeft} shortcut="←" onClick={back} />
      <IconButton label="Next turn" icon={ChevronRight} shortcut="→" onClick={forward} />
      <span className="position">
        Turn {count(current)} of {count(turns)}
      </span>
      <div className="scrubber">
        {turnBoxes(flagged, MAX_BOXES).map(({ from, to, kinds }) => (
          <span
            key={from}
            className={current >= from && current <= to ? "here" : undefined}
            style={{ background: turnFill(kinds) }}
          />
        ))}
        <input
          type="range"
          aria-label="Turn"
          min={1}
          max={turns}
          value={current}
          style={{ "--turns": turns } as object}
          onChange={(event) => goTo(Number(event.target.value))}
        />
      </div>
      {children}
      <button type="button" className="button" title={`${stepName} (N)`} disabled={!toFinding} onClick={toFinding}>
        <Flag size={14} /> {stepName}
      </button>
      <label className="row muted">
        <input type="checkbox" checked={plain} onChange={(event) => setPlain(event.target.checked)} />
        Plain text
      </label>
    </div>
  );
}
