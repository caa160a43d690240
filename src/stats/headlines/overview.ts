import type { TableRow } from "../../query/table/table-row.ts";
import { type KindFigures, kindFigures, kindsNotFound } from "../costs.ts";
import { agentCauses } from "./causes.ts";
import type { Headline } from "./headline.ts";
import { headlines } from "./headlines.ts";
import { problems, type TopProblem } from "./problems.ts";

interface Overview {
  /** Only those that were found. */
  kinds: KindFigures[];
  notFound: string[];
  headlines: Headline[];
  problems: TopProblem[];
}

export function overview(rows: TableRow[], causes = agentCauses(rows)): Overview {
  const kinds = kindFigures(rows);
  const sentences = headlines(rows, kinds, causes);
  return {
    kinds: kinds.filter(({ share }) => share.flagged > 0),
    notFound: kindsNotFound(rows),
    headlines: sentences,
    problems: problems(rows, kinds, sentences, causes),
  };
}
