import { X } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { changesSince } from "../../lab/planner/portrait/changes.ts";
import { estimatePortraits } from "../../lab/planner/portrait/estimate.ts";
import { BLANK_PORTRAIT, type Portrait } from "../../lab/planner/portrait/portrait.ts";
import { saidIn } from "../../lab/planner/portrait/said.ts";
import type { TurnPortrait } from "../../lab/planner/portrait/series.ts";
import { counted } from "../../stats/wording.ts";
import type { Opened } from "../../store/workspace.ts";
import type { Evidence } from "../../transcript/finding.ts";
import { splitTurns } from "../../transcript/turns.ts";
import { IconButton, Segmented } from "../ui/controls.tsx";
import { PortraitDialog } from "./PortraitDialog.tsx";
import { PortraitView } from "./PortraitView.tsx";
import { usePlanning, usePortraitPanel } from "./planning.ts";

export interface PortraitProps {
  opened: Opened;
  turn: number;
  seek(evidence: Evidence): void;
}

const SOURCES = [
  ["model", "By a model"],
  ["built-in", "Built-in"],
] as const;

export function PortraitPanel({ opened: { conversation, analysis }, turn, seek }: PortraitProps): ReactNode {
  const said = useMemo(() => saidIn(splitTurns(conversation.messages)), [conversation]);
  const builtIn = useMemo(() => estimatePortraits(said, analysis), [said, analysis]);
  const byModel = usePlanning(({ portraits }) => portraits[conversation.key]);
  const busy = usePlanning(({ job }) => job !== null);
  const [source, setSource] = useState<Portrait["source"]>("model");
  const [asking, setAsking] = useState(false);
  const made = (at: number): TurnPortrait | undefined => (source === "model" ? byModel?.[at] : undefined);
  const modelsAt = (at: number): Portrait | undefined => {
    const one = made(at);
    return one && "portrait" in one ? one.portrait : undefined;
  };
  const portrait = modelsAt(turn) ?? builtIn[turn - 1];
  const earlier = (modelsAt(turn) && modelsAt(turn - 1)) ?? builtIn[turn - 2] ?? BLANK_PORTRAIT;
  return (
    <section className="portrait-panel" aria-label="Portrait" tabIndex={0}>
      <header className="row">
        <h2>The user at turn {turn}</h2>
        <IconButton
          label="Hide the portrait"
          icon={X}
          look="quiet"
          onClick={() => usePortraitPanel.setState({ open: false })}
        />
      </header>
      {byModel && (
        <Segmented label="Whose portrait" value={source} options={SOURCES} onChange={(one) => setSource(one)} />
      )}
      {portrait ? (
        <>
          <p className="muted">{aboutOf(made(turn))}</p>
          <PortraitView portrait={portrait} changes={changesSince(earlier, portrait)} seek={seek} />
          <button type="button" className="button" disabled={busy} onClick={() => setAsking(true)}>
            Ask a model…
          </button>
        </>
      ) : (
        <p className="muted">No user speaks here, so there is nobody to portray.</p>
      )}
      {asking && (
        <PortraitDialog
          conversation={conversation.key}
          said={said.slice(0, Math.max(1, analysis.turns.length))}
          onStart={() => setSource("model")}
          onClose={() => setAsking(false)}
        />
      )}
    </section>
  );
}

const BUILT_IN = "A built-in estimate. It only spots common English phrases, so it knows little and can be wrong.";

function aboutOf(made: TurnPortrait | undefined): string {
  if (!made) return BUILT_IN;
  if ("failure" in made) return `No portrait came for this turn. ${made.failure} ${BUILT_IN}`;
  const dropped = made.dropped > 0 ? ` It also gave ${counted(made.dropped, "invented quote")}, left out here.` : "";
  return `A model's reading of the user's messages so far. Every quote was checked.${dropped}`;
}
