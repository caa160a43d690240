import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Parts as Found } from "../../stats/compare/parts.ts";
import { count } from "../../stats/wording.ts";
import { useView } from "../state/view.ts";
import { Explained } from "../ui/Explained.tsx";
import { toCohorts } from "./address.ts";
import { Badges } from "./Badges.tsx";
import type { Compared } from "./selection.ts";

export function Parts({ chosen, found: { field, parts, omitted } }: Compared & { found: Found }): ReactNode {
  const { href, scope } = useView();
  // The pair is written into the address, since a narrower filter could suggest another.
  const pair = toCohorts({ by: chosen.by, baseline: chosen.baseline.text, candidate: chosen.candidate.text });
  const title = `Within each ${field}`;
  return (
    <section className="card" aria-label={title}>
      <h2>{title}</h2>
      <p className="muted about">
        <Explained>
          {`A change in one ${field} can be lost in the whole. Each is tested on its own, so among many a small change may be chance.`}
          {omitted > 0 && ` The ${count(omitted)} smallest are left out: filter to see them.`}
        </Explained>
      </p>
      <ul className="compare-parts">
        {parts.map(({ value, conversations, verdict, changed, badges }) => (
          <li key={value}>
            <Link
              title={value}
              className="clip"
              to={href("/compare", { ...pair, filter: { ...scope.filter, [field]: [value] } })}
            >
              {value}
            </Link>
            <span className="muted number">
              {count(conversations.baseline)} and {count(conversations.candidate)} runs
            </span>
            <div>
              {changed && (
                <div className="row wrapping">
                  <Badges badges={badges} />
                </div>
              )}
              <span className={changed ? undefined : "muted"}>{verdict}</span>
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}
