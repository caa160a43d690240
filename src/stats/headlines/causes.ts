import { countOf } from "../../query/grouping.ts";
import { isFailed, type Row } from "../../query/rows.ts";
import type { TableRow } from "../../query/table/table-row.ts";
import { type Causes, causes } from "../causes/causes.ts";
import { describeExtent } from "../causes/wording.ts";
import { count } from "../wording.ts";
import type { Headline } from "./headline.ts";

/** Whether these are mostly an agent's scored runs, and some failed. Causes then say more than the kinds of finding do. */
export function causesLead(rows: Row[]): boolean {
  return rows.some(isFailed) && 2 * countOf(rows, (row) => row.score !== null && row.toolCalls > 0) > rows.length;
}

export function agentCauses(rows: TableRow[]): Causes | null {
  return causesLead(rows) ? causes(rows.filter((row) => !row.waiting)) : null;
}

export function biggestCause({ groups: [top], failed, explained, unexplained }: Causes): Headline | null {
  if (!top?.failed) return null;
  if (2 * explained < failed) {
    return {
      topic: "coverage",
      claim: `${count(unexplained.failed)} of the ${count(failed)} failed runs show no evidence of a cause.`,
      detail: `The largest group among the others is “${top.title}”: ${describeExtent(top)}`,
      pick: unexplained.pick,
    };
  }
  const rest = failed > explained ? `, and ${count(failed - explained)} unexplained` : "";
  return {
    topic: "causes",
    claim: `The biggest cause of failure: ${top.title.replace(/^\p{Lu}(?=\p{Ll})/u, (first) => first.toLowerCase())}.`,
    detail: `${describeExtent(top)} Of all ${count(failed)} that failed, ${count(explained)} are explained${rest}.`,
    pick: top.pick,
  };
}
