import { sum } from "d3-array";
import { countOf, groupBy } from "../query/grouping.ts";
import type { TableRow } from "../query/table/table-row.ts";
import { isMishap, MISHAPS, MORE_CONTEXT } from "../transcript/mishap.ts";
import { withModel } from "./remedies/arms.ts";
import { numberIn } from "./remedies/recorded.ts";
import { count, counted, percent } from "./wording.ts";

export function hadMishap(row: TableRow): boolean {
  return isMishap(row.field("ended"));
}

/**
 * What an experiment's scores leave out or hide, in sentences. The runs that overflow are the long ones, which are
 * mostly failing, so the score of the rest comes with the range that the whole could have had.
 */
export function describeMishaps(rows: TableRow[]): string[] {
  const sentences = [...groupBy(rows, (row) => row.setup.modelCohort).values()].flatMap((own) => {
    const name = withModel(own[0].model, own[0].cohort);
    const lost = own.filter(hadMishap);
    const causes = Object.entries(MISHAPS).flatMap(([mishap, words]) => {
      const number = countOf(lost, (row) => row.field("ended") === mishap);
      return number > 0 ? `${count(number)} ${words}` : [];
    });
    const [points, known] = [sum(own, (row) => row.score), countOf(own, (row) => row.score !== null)];
    const range = [points, points + lost.length].map((total) => percent(total / (known + lost.length))).join(" to ");
    const withThem = known > 0 ? ` The rest score ${percent(points / known)}; with these it would be ${range}.` : "";
    const empty = countOf(own, (row) => Boolean(numberIn(row, "empty_replies")));
    return [
      lost.length > 0 &&
        `${name}: no score for ${count(lost.length)} of ${counted(own.length, "conversation")} (${causes.join(", ")}).${withThem}`,
      empty > 0 && `${name}: an empty reply in ${counted(empty, "conversation")}, counted as no answer.`,
    ].flatMap((sentence) => sentence || []);
  });
  const overflows = rows.some((row) => String(row.field("ended")).endsWith("context_limit"));
  return overflows ? [...sentences, `${MORE_CONTEXT} Then start a new run.`] : sentences;
}
