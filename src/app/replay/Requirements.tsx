import { kindNamed } from "../../analysis/kinds/registry.ts";
import "./ledger.css";
import { Check, CircleDot, type LucideIcon, Replace, Sparkles, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link, useLocation } from "react-router";
import { count } from "../../stats/wording.ts";
import type { Opened } from "../../store/workspace.ts";
import type { Requirement } from "../../transcript/analysis.ts";
import { KindIcon } from "../../views/kinds.tsx";
import { useView } from "../state/view.ts";
import { Select } from "../ui/controls.tsx";
import { Empty } from "../ui/states.tsx";

const EVENTS = {
  given: { Icon: CircleDot, name: "Given" },
  invented: { Icon: Sparkles, name: "Made up by the assistant" },
  used: { Icon: Check, name: "Used" },
  reused: { Icon: Check, name: "Made-up value used again" },
  dropped: { Icon: X, name: "Dropped" },
  replaced: { Icon: Replace, name: "Replaced or withdrawn" },
} satisfies Record<string, { Icon: LucideIcon; name: string }>;

function eventsAt(
  { origin, turn: first, replacedAt, usedAt, droppedAt }: Requirement,
  turn: number,
): (keyof typeof EVENTS)[] {
  const events: (keyof typeof EVENTS | false)[] = [
    turn === first && (origin === "user" ? "given" : "invented"),
    turn === replacedAt && "replaced",
    droppedAt.includes(turn)
      ? "dropped"
      : usedAt.includes(turn) && (origin === "user" ? "used" : turn > first && "reused"),
  ];
  return events.filter((event) => event !== false);
}

const TURNS_A_PAGE = 30;
const MAX_ROWS = 300;

/** The ledger, drawn as requirements against turns. */
export function Requirements({ opened: { analysis, instruction } }: { opened: Opened }): ReactNode {
  const { href, option } = useView();
  const { pathname } = useLocation();
  const [from, setFrom] = useState(() => {
    const turn = Math.min(analysis.turns.length, Number(option("turn")) || 1);
    return Math.max(0, Math.floor((turn - 1) / TURNS_A_PAGE) * TURNS_A_PAGE);
  });
  const turns = analysis.turns.slice(from, from + TURNS_A_PAGE);
  const pages = analysis.turns.filter((_, at) => at % TURNS_A_PAGE === 0).map(({ index }) => index);
  const inView = analysis.ledger.filter(
    ({ turn, replacedAt }) => turn <= from + TURNS_A_PAGE && (replacedAt ?? Infinity) > from,
  );
  const ledger = inView.toSorted((a, b) => a.turn - b.turn).slice(-MAX_ROWS);
  return (
    <div className="replay-tab">
      <section className="card" aria-label="Requirements against turns">
        <header className="card-head">
          <h2>Requirements against turns</h2>
          {pages.length > 1 && (
            <Select
              label="Turns"
              value={String(from + 1)}
              options={pages.map((first) => [
                String(first),
                `${first}–${Math.min(first + TURNS_A_PAGE - 1, analysis.turns.length)}`,
              ])}
              onChange={(first) => setFrom(Number(first) - 1)}
            />
          )}
        </header>
        <p className="muted about">
          What the user asked for, what the assistant made up, and what each reply did with it. Found from the text, so
          it can miss some.
        </p>
        {analysis.ledger.length === 0 ? (
          <Empty title="No requirement was found in this conversation" />
        ) : (
          <>
            <div className="ledger-frame">
              <table className="ledger">
                <thead>
                  <tr>
                    <th scope="col">Requirement</th>
                    {turns.map(({ index, findings }) => (
                      <th key={index} scope="col">
                        <Link
                          to={href(pathname, { options: { tab: null, turn: String(index) } })}
                          aria-label={`Go to turn ${index}`}
                          title={findings.map(({ kind }) => kindNamed(kind).title).join(", ")}
                        >
                          <span>
                            {[...new Set(findings.map(({ kind }) => kind))].map((kind) => (
                              <KindIcon key={kind} kind={kind} size={12} />
                            ))}
                          </span>
                          {index}
                        </Link>
                      </th>
                    ))}
                  </tr>
                </thead>
                <tbody>
                  {ledger.map((requirement) => (
                    <tr key={JSON.stringify(requirement)} className={requirement.origin}>
                      <th scope="row">{requirement.quote}</th>
                      {turns.map(({ index }) => (
                        <td
                          key={index}
                          className={
                            index >= requirement.turn && index <= (requirement.replacedAt ?? index)
                              ? "stands"
                              : undefined
                          }
                        >
                          {eventsAt(requirement, index).map((event) => (
                            <EventIcon key={event} event={event} />
                          ))}
                        </td>
                      ))}
                    </tr>
                  ))}
                </tbody>
              </table>
            </div>
            {inView.length > MAX_ROWS && (
              <p className="muted">The {count(inView.length - MAX_ROWS)} oldest requirements are not drawn.</p>
            )}
            <div className="row wrapping ledger-key muted">
              {(Object.keys(EVENTS) as (keyof typeof EVENTS)[]).map((event) => (
                <span key={event} className="row">
                  <EventIcon event={event} /> {EVENTS[event].name}
                </span>
              ))}
            </div>
          </>
        )}
      </section>
      {instruction && (
        <section className="card" aria-label="Shards">
          <h2>The instruction's shards</h2>
          <dl className="fields">
            {instruction.shards.map(({ id, text }) => (
              <div key={id}>
                <dt>Shard {id}</dt>
                <dd>{text}</dd>
              </div>
            ))}
          </dl>
        </section>
      )}
    </div>
  );
}

function EventIcon({ event }: { event: keyof typeof EVENTS }): ReactNode {
  const { Icon, name } = EVENTS[event];
  return (
    <span className={`event ${event}`} role="img" aria-label={name} title={name}>
      <Icon size={14} strokeWidth={2.5} />
    </span>
  );
}
