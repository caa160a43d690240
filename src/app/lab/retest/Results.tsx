import "./retest.css";
import { Check, ChevronRight, Minus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import type { RetestExperiment } from "../../../lab/retest/experiment.ts";
import { RETEST_TASK } from "../../../stats/retest/marks.ts";
import { OUTCOMES, type Outcome, type Pair, type Retest, type Side } from "../../../stats/retest/retest.ts";
import { describeRetest, describeSide, OUTCOME_NAMES } from "../../../stats/retest/wording.ts";
import { count, counted } from "../../../stats/wording.ts";
import { Messages } from "../../../views/transcript/Messages.tsx";
import { useFigure, useWorkspace } from "../../state/queries.ts";
import { replayPath, useAddress } from "../../state/view.ts";
import { Segmented } from "../../ui/controls.tsx";
import { Loaded } from "../../ui/states.tsx";
import { Finding } from "../runs/Finding.tsx";
import { testsPath } from "./sets.ts";

export function Results({ experiment }: { experiment?: RetestExperiment }): ReactNode {
  const edit = experiment?.systemPrompt ?? experiment?.addition;
  return (
    <Loaded query={useFigure("retest")}>
      {(retest) => {
        if (!retest) return null;
        const [lead, ...notes] = describeRetest(retest);
        const again = (
          <Link className="button" to={testsPath(experiment?.set ?? "", "setup")}>
            Try another change
          </Link>
        );
        return (
          <>
            <Finding lead={lead} synthetic={false} controls={again}>
              <ul className="retest-notes">
                {notes.map((note) => (
                  <li key={note}>{note}</li>
                ))}
              </ul>
              {edit && (
                <details>
                  <summary>{experiment?.addition ? "What was added to the prompt" : "The new prompt"}</summary>
                  <pre className="lab-command">{edit}</pre>
                </details>
              )}
            </Finding>
            <Pairs retest={retest} />
          </>
        );
      }}
    </Loaded>
  );
}

function Pairs({ retest: { pairs, change } }: { retest: Retest }): ReactNode {
  const [outcome, setOutcome] = useState<Outcome | "all">("all");
  const [showsHeld, setShowsHeld] = useState(false);
  const open = pairs.filter(({ role }) => showsHeld || role !== "held back");
  const options = OUTCOMES.flatMap((one) => {
    const { length } = open.filter((pair) => pair.outcome === one);
    return length > 0 ? [[one, `${OUTCOME_NAMES[one]} (${count(length)})`] as const] : [];
  });
  return (
    <section className="card pairs" aria-label="Test by test">
      <header className="card-head">
        <div>
          <h2>Test by test</h2>
          <p className="muted about">A test passes when more than half of its tries do. Open one to read the moves.</p>
        </div>
        <Segmented<Outcome | "all">
          label="Which results"
          value={outcome}
          options={[["all", "All"], ...options]}
          onChange={setOutcome}
        />
      </header>
      <div className="pair-line muted small" aria-hidden="true">
        <span>Test</span>
        <span>Result</span>
        <span>Control</span>
        {change && <span>New {change}</span>}
      </div>
      <ul>
        {open
          .filter((pair) => outcome === "all" || pair.outcome === outcome)
          .map((pair) => (
            <PairView key={pair.id} pair={pair} change={change} />
          ))}
      </ul>
      {open.length < pairs.length && (
        <button type="button" className="link" onClick={() => setShowsHeld(true)}>
          Show the {counted(pairs.length - open.length, "test")} held back. Once you edit against them, they are no
          longer a check.
        </button>
      )}
    </section>
  );
}

function PairView({ pair, change }: { pair: Pair; change: string | null }): ReactNode {
  const { title, role, outcome, control, candidate, original } = pair;
  const [isOpen, setOpen] = useState(false);
  const tone = outcome === "undecided" ? "" : outcome === "mended" || outcome === "passed" ? "passed" : "failed";
  return (
    <li>
      <button type="button" className="pair-line" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <span className="row">
          <ChevronRight size={14} className="muted" />
          <span className="clip">{title}</span>
          {role !== "test" && <span className="badge">{role}</span>}
        </span>
        <span className={`score ${tone}`}>{OUTCOME_NAMES[outcome]}</span>
        <span>{describeSide(control)}</span>
        {candidate && <span>{describeSide(candidate)}</span>}
      </button>
      {isOpen && (
        <div className="pair-moves">
          <Move name="Control" side={control} />
          {candidate && <Move name={`New ${change}`} side={candidate} />}
          {original && <Link to={replayPath(original)}>Open the run that it came from</Link>}
        </div>
      )}
    </li>
  );
}

/** One try of a side, at first one that ended as the side did, from the user's last message on. */
function Move({ name, side: { tries, passed } }: { name: string; side: Side }): ReactNode {
  const { href } = useAddress();
  const [ref, setRef] = useState<string>();
  const shown = tries.find((one) => one.ref === ref) ?? tries.find((one) => one.passed === passed);
  const opened = useWorkspace(["try", shown?.ref], async (workspace) =>
    shown ? workspace.open(shown.ref) : null,
  ).data;
  const messages = opened?.conversation.messages ?? [];
  const cut = messages.findIndex((message) => message.role === "log" && message.name === RETEST_TASK);
  const asked = messages.slice(0, cut).findLast(({ role }) => role === "user");
  return (
    <section aria-label={name}>
      <header className="row wrapping">
        <h3>{name}</h3>
        {tries.map((one, at) => (
          <button
            key={one.ref}
            type="button"
            className={`button score ${one.passed === null ? "" : one.passed ? "passed" : "failed"}`}
            aria-label={`Try ${at + 1}: ${one.passed === null ? "no verdict" : one.passed ? "passed" : "failed"}`}
            aria-pressed={one === shown}
            onClick={() => setRef(one.ref)}
          >
            {one.passed === null ? <Minus size={12} /> : one.passed ? <Check size={12} /> : <X size={12} />}
            {at + 1}
          </button>
        ))}
        {shown && (
          <Link to={href(replayPath(shown.ref), { options: { turn: String(opened?.row.turnCount ?? 1) } })}>
            Open in Replay
          </Link>
        )}
      </header>
      <p className="muted">{shown?.reason ?? "No try has finished."}</p>
      <div className="test-messages">
        <Messages messages={[...(asked ? [asked] : []), ...messages.slice(cut + 1, -1)]} />
      </div>
    </section>
  );
}
