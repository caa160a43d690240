import type { TableRow } from "../../query/table/table-row.ts";
import { type KindFigures, kindFigures } from "../costs.ts";
import type { Headline } from "./headline.ts";
import { headlines } from "./headlines.ts";
import { type Problem, problems } from "./problems.ts";

export function overview(rows: TableRow[]): { kinds: KindFigures[]; headlines: Headline[]; problems: Problem[] } {
  const kinds = kindFigures(rows);
  const sentences = headlines(rows, kinds);
  return { kinds, headlines: sentences, problems: problems(rows, kinds, sentences) };
}
