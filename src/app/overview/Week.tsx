import type { ReactNode } from "react";
import { weekFootnote, weekSentences } from "../../stats/weeks/sentences.ts";
import { count, counted } from "../../stats/wording.ts";
import { PickLink } from "../charts/MarkLink.tsx";
import { useFigure } from "../state/queries.ts";
import { Failed } from "../ui/states.tsx";
import { Headlines } from "./Headlines.tsx";

const TITLE = "This week against the last";

export function Week(): ReactNode {
  const { data: figures, error, isPlaceholderData } = useFigure("week");
  if (error) return <Failed error={error} />;
  if (!figures) return null;
  const [from, since, to, before] = figures.dates;
  const [last, now] = figures.conversations;
  return (
    <section className="card" aria-label={TITLE} aria-busy={isPlaceholderData}>
      <header className="card-head">
        <h2>{TITLE}</h2>
        <p className="totals muted">
          <PickLink pick={{ since: [since], before: [before] }}>
            {counted(now, "conversation")} from {since} to {to} (UTC)
          </PickLink>
          <PickLink pick={{ since: [from], before: [since] }}>{count(last)} in the seven days before</PickLink>
        </p>
      </header>
      <Headlines headlines={weekSentences(figures)} footnote={weekFootnote(figures)} />
    </section>
  );
}
