import { Check, X } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Explanation } from "../../transcript/finding.ts";

interface Props {
  of: Explanation & { title: string; turn: number | null };
  to: string;
  /** Stands before the reason. */
  badge?: ReactNode;
  children?: ReactNode;
}

/** One turn in a list, with why it is there and its quotes. */
export function TurnLine({ of: { title, turn, reason, evidence }, to, badge, children }: Props): ReactNode {
  return (
    <li className="turn-line">
      <div>
        <Link className="row" to={to}>
          <span className="clip">{title || "Untitled"}</span>
          {turn !== null && <span className="muted">turn {turn}</span>}
        </Link>
        {evidence.map(({ quote }, at) => (
          <blockquote key={at}>{quote}</blockquote>
        ))}
        <p className="muted small">
          {badge} {reason}
        </p>
      </div>
      {children}
    </li>
  );
}

export function RightOrWrong({
  value,
  onChange,
}: {
  value: boolean | null | undefined;
  onChange(present: boolean): void;
}): ReactNode {
  return (
    <div className="row">
      <button type="button" className="button" aria-pressed={value === true} onClick={() => onChange(true)}>
        <Check size={14} /> Right
      </button>
      <button type="button" className="button" aria-pressed={value === false} onClick={() => onChange(false)}>
        <X size={14} /> Wrong
      </button>
    </div>
  );
}
