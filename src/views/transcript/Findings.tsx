import { groups } from "d3-array";
import { Check, CornerDownRight, MessageSquareWarning, Sparkles, Undo2, X } from "lucide-react";
import type { ReactNode } from "react";
import { kindNamed } from "../../analysis/kinds/registry.ts";
import { counted, listed, percent } from "../../stats/wording.ts";
import type { Note, Requirement } from "../../transcript/analysis.ts";
import type { Finding, Source } from "../../transcript/finding.ts";
import { KindName, kindColour } from "../kinds.tsx";
import { Quoted } from "./Quoted.tsx";

const SOURCE_NAMES: Record<Source, string> = {
  log: "From what the log records",
  text: "From the text",
  judge: "From the model judge",
  reviewer: "From a reviewer",
};

export function FindingCard({
  finding,
  showStep,
  children,
}: {
  finding: Finding;
  showStep: boolean;
  children: ReactNode;
}): ReactNode {
  const { kind, step, source, confidence, reason, evidence } = finding;
  return (
    <div className="finding" style={{ borderLeftColor: kindColour(kind) }}>
      <h3>
        <KindName kind={kind} />
      </h3>
      <p>{reason}</p>
      {evidence.map((one) => (
        <Quoted key={`${one.turn} ${one.quote}`} evidence={one} />
      ))}
      <p className="muted small">
        {showStep && `Step ${step} · `}
        {kindNamed(kind).group === "checks" && source !== "reviewer"
          ? `From a check${source === "judge" ? "'s question to a model" : ""}`
          : source === "reviewer"
            ? SOURCE_NAMES[source]
            : `${SOURCE_NAMES[source]} · confidence ${percent(source === "text" ? Math.min(confidence, 0.99) : confidence)}`}
      </p>
      {children}
    </div>
  );
}

const NOTES = {
  inherited: { Icon: CornerDownRight, name: "Inherited error" },
  recovered: { Icon: Undo2, name: "Recovered error" },
  reported: { Icon: MessageSquareWarning, name: "Reported failure" },
};

/** Retries of one call leave the same note several times. */
export function Notes({ notes }: { notes: Note[] }): ReactNode {
  return groups(notes, ({ kind, reason }) => kind + reason).map(
    ([key, alike]) => alike[0] && <NoteCard key={key} note={alike[0]} times={alike.length} />,
  );
}

function NoteCard({ note: { kind, reason }, times }: { note: Note; times: number }): ReactNode {
  const { Icon, name } = NOTES[kind];
  return (
    <p className="note muted">
      <Icon size={14} />
      <span>
        <strong>{times > 1 ? `${name}, ${times} times` : name}.</strong> {reason}
      </span>
    </p>
  );
}

const MAX_FACTS = 40;

export function FactsUsed({ used, dropped }: { used: Requirement[]; dropped: Requirement[] }): ReactNode {
  const given = used.filter(({ origin }) => origin === "user").length;
  const parts = [
    given > 0 && `uses ${counted(given, "fact")} from the user`,
    dropped.length > 0 && `drops ${counted(dropped.length, "requirement")}`,
    used.length > given && `uses ${counted(used.length - given, "made-up value")}`,
  ].filter((part) => part !== false);
  if (parts.length === 0) return null;
  return (
    <details className="facts">
      <summary className="muted">The reply {listed(parts)}</summary>
      {[...dropped, ...used.filter((one) => !dropped.includes(one))].slice(0, MAX_FACTS).map((fact) => (
        <Quoted key={`${fact.turn} ${fact.origin} ${fact.quote}`} evidence={fact}>
          {dropped.includes(fact) ? (
            <X size={13} role="img" aria-label="Dropped" color={kindColour("middle_turn_neglect")} />
          ) : fact.origin === "invented" ? (
            <Sparkles size={13} role="img" aria-label="Made up" color={kindColour("unrecovered_error")} />
          ) : (
            <Check size={13} role="img" aria-label="Used" />
          )}
        </Quoted>
      ))}
    </details>
  );
}
