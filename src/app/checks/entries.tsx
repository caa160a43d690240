/** The ways into the checks from other screens. */

import { BookmarkCheck } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { printPhrases, printQuery } from "../../query/grammar/print.ts";
import type { CauseGroup } from "../../stats/causes/causes.ts";
import type { Catalogue } from "../../store/catalogue.ts";
import { useView } from "../state/view.ts";
import { checkPath, useStartCheck } from "./paths.ts";

/** A check is for later imports too, so it leaves the datasets out. */
export function SaveAsCheck(): ReactNode {
  const { scope, phrases, listing } = useView();
  const start = useStartCheck();
  const { dataset = [], "-dataset": others = [], ...filter } = { ...scope.filter, ...listing.pick };
  const where = `${printPhrases(phrases)} ${printQuery({ filter, phrases: [] }, [])}`.trim();
  // Left on, the filter would show the new check in every conversation, with none to compare them with.
  const unfiltered = { filter: { dataset, "-dataset": others }, phrases: [] };
  return (
    <button type="button" className="link" onClick={() => start({ where }, unfiltered)}>
      Save as a check
    </button>
  );
}

/** It finds every run that does the same, whatever its score. */
export function CheckFromCause({ id, title, advice }: Pick<CauseGroup, "id" | "title" | "advice">): ReactNode {
  const start = useStartCheck();
  const where = printQuery({ filter: { departure: [id] }, phrases: [] }, []);
  return (
    <button type="button" className="button" onClick={() => start({ title, advice, where })}>
      <BookmarkCheck size={14} /> Make it a check
    </button>
  );
}

export function UnfinishedChecks({ checks, unfinishedChecks }: Catalogue): ReactNode {
  const { href } = useView();
  const unfinished = checks.filter(({ id }) => unfinishedChecks.includes(id));
  if (unfinished.length === 0) return null;
  return (
    <aside className="data-note" aria-label="Unfinished checks">
      <span className="badge">Checks</span>
      <span>Not yet run on every conversation, and counted only where they have been:</span>
      {unfinished.map(({ id, title }) => (
        <Link key={id} to={href(checkPath(id))}>
          {title}
        </Link>
      ))}
    </aside>
  );
}
