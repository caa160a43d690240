import type { ReactNode } from "react";
import { Link } from "react-router";
import { isUnsettled } from "../../stats/compare/alone.ts";
import { badgesOf } from "../../stats/compare/badges.ts";
import type { Gated } from "../../stats/compare/gate/gate.ts";
import type { Parts } from "../../stats/compare/parts.ts";
import { signalNamed } from "../../stats/compare/signals.ts";
import { counted } from "../../stats/wording.ts";
import { useView } from "../state/view.ts";
import { Explained } from "../ui/Explained.tsx";
import { SyntheticBadge } from "../ui/states.tsx";
import { OPTION } from "./address.ts";
import { Badges } from "./Badges.tsx";
import type { Compared } from "./selection.ts";
import { useTimeline } from "./timeline/OverTime.tsx";

/** Where a signal changed, its own badge says so, and this adds only what that leaves out. */
function kindOf(result: Gated, parts: Parts | null): { name?: string; look?: string; meaning: string } {
  const { tooFew, masked, signals, gate } = result;
  if (signals.some(isUnsettled)) return { name: "Unclear: success", meaning: "More runs would settle it." };
  if (masked) return { name: "Masked change", meaning: "Behaviour changed, and the success rate does not show it." };
  if (badgesOf(result).length > 0) return { meaning: "The difference is more than chance explains." };
  if (tooFew) return { name: "Too few runs", meaning: "This is not a finding of no change." };
  const [reason] = gate.reasons;
  if (reason && gate.outcome === "failed")
    return {
      name: `Worse in one part: ${signalNamed(reason.name).label.toLowerCase()}`,
      look: "failed",
      meaning: reason.sentence,
    };
  if (reason) return { name: "Cannot tell", meaning: reason.sentence };
  if (parts?.parts.some(({ changed }) => changed))
    return { name: "No change in the whole", meaning: `Something changed within a ${parts.field}.` };
  return {
    name: "No change found",
    look: "passed",
    meaning: "The intervals below show how large a change could have been missed.",
  };
}

export function Verdict({ result, synthetic, parts }: Compared & { parts: Parts | null }): ReactNode {
  const { href } = useView();
  const { name, look = "", meaning } = kindOf(result, parts);
  const alerts = useTimeline().data?.alerts ?? [];
  return (
    <section className="card verdict" aria-label="Verdict">
      <div className="row wrapping">
        {name && <span className={`badge ${look}`}>{name}</span>}
        <Badges badges={badgesOf(result)} />
        {synthetic && <SyntheticBadge />}
        <span className="muted small">{meaning}</span>
      </div>
      <h2 aria-live="polite">{result.verdict}</h2>
      <p className="muted">
        <Explained>{result.notes.join(" ")}</Explained>
      </p>
      {alerts.length > 0 && (
        <p className="model-alert">
          {alerts.at(-1)?.sentence}{" "}
          <Link to={href("/compare", { options: { [OPTION.view]: "timeline" } })}>
            See {counted(alerts.length, "alert")} over time
          </Link>
        </p>
      )}
    </section>
  );
}
