import "../ui/dialog.css";
import "./plan.css";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { Link, useLocation } from "react-router";
import { clipped } from "../../analysis/text/quote.ts";
import { situationAt } from "../../lab/planner/advice/situation.ts";
import { saidIn } from "../../lab/planner/portrait/said.ts";
import type { Opened } from "../../store/workspace.ts";
import { splitTurns } from "../../transcript/turns.ts";
import { useView } from "../state/view.ts";
import { IconButton } from "../ui/controls.tsx";
import { useCommands } from "../ui/keys.ts";
import { Empty } from "../ui/states.tsx";
import { AdviceView } from "./AdviceView.tsx";
import { wholeIn } from "./form.ts";
import { PlanSetup } from "./PlanSetup.tsx";
import { usePlanning } from "./planning.ts";

const LONGEST_SHOWN = 1200;

export function PlanView({ opened: { conversation } }: { opened: Opened }): ReactNode {
  const { option, update, href } = useView();
  const { pathname } = useLocation();
  const dialogue = useMemo(() => splitTurns(conversation.messages), [conversation]);
  const said = useMemo(() => saidIn(dialogue), [dialogue]);
  const turn = option("turn") === "last" ? said.length : wholeIn(option("turn") ?? "", 1, said.length);
  const situation = useMemo(() => situationAt(conversation, turn), [conversation, turn]);
  const advice = usePlanning((state) => state.advice[conversation.key]?.[turn]);
  const isRunning = usePlanning(({ job }) => job?.key === conversation.key && job.turn === turn);
  const goTo = (other: number): (() => void) | undefined =>
    said[other - 1] === undefined ? undefined : () => update({ options: { turn: String(other) } }, true);
  useCommands([
    { label: "Previous turn", key: "ArrowLeft", run: goTo(turn - 1) },
    { label: "Next turn", key: "ArrowRight", run: goTo(turn + 1) },
  ]);
  if (said.length === 0) return <Empty title="No user speaks here, so there is no reply to plan" />;
  const recorded = dialogue.turns[turn - 1]?.reply.trim();
  return (
    <section className="replay-tab plan" aria-label="Plan from here" tabIndex={0}>
      <div className="card plan-setup">
        <header className="row">
          <h2>Plan from turn {turn}</h2>
          <IconButton label="Previous turn" icon={ChevronLeft} shortcut="←" onClick={goTo(turn - 1)} />
          <IconButton label="Next turn" icon={ChevronRight} shortcut="→" onClick={goTo(turn + 1)} />
        </header>
        <Link
          className="quote"
          title="Show in the transcript"
          to={href(pathname, { options: { tab: null, turn: String(turn) } })}
        >
          <span className="quote-text">
            <span className="muted">User</span> <q>{clipped(said[turn - 1]?.trim() ?? "", LONGEST_SHOWN)}</q>
          </span>
        </Link>
        <PlanSetup conversation={conversation} situation={situation} />
      </div>
      {advice && !isRunning ? (
        <AdviceView key={turn} advice={advice} recorded={recorded && clipped(recorded, LONGEST_SHOWN)} />
      ) : (
        <div className="card">
          <Empty title={isRunning ? "Imagining how it could go on…" : "What should the assistant do here?"}>
            <p>
              The planner draws a portrait of the user and imagines ways for the conversation to go on. Each is a{" "}
              <em>rollout</em>, and in each of its turns the assistant makes one kind of move, an <em>act</em>, such as
              asking or answering. Acts from the best rollout are tried more often in the next.
            </p>
            <p>It sees the conversation up to this message: not the recorded reply, and no later turn.</p>
          </Empty>
        </div>
      )}
    </section>
  );
}
