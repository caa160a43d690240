import type { Outcome } from "../query/checks/apply.ts";
import { type RulingsTest, testOnRulings } from "../query/checks/trial.ts";
import { countOf } from "../query/grouping.ts";
import type { TableRow } from "../query/table/table-row.ts";
import type { Answer, Check } from "../transcript/check.ts";
import { type Estimate, wilson } from "./intervals.ts";
import { count, counted, interval, listed, percent } from "./wording.ts";

/** An entry of `checks --json`. Scripts rely on these names: add, never rename. */
export interface CheckFigures {
  id: string;
  title: string;
  /** Before any ruling. Null where the check has been run on no conversation. */
  flagged: number | null;
  applicable: number;
  /** Of a question: the conversations that its query passes, those not yet asked, and those whose answer does not count. */
  question: { passing: number; unasked: number; unsure: number } | null;
  rulings: RulingsTest;
  /** The share of the ruled conversations that it finds in which the reviewers saw the failure. */
  precision: Estimate | null;
}

/** `shown` are some of the table's rows. */
export function checkFigures({ id, title, question }: Check, outcome: Outcome, shown: TableRow[]): CheckFigures {
  const { applies, found } = outcome;
  const [passing, unasked] = [new Set(outcome.passing), new Set(outcome.unasked)];
  const among = (test: (position: number) => unknown): number => countOf(shown, ({ position }) => test(position));
  const applicable = among((at) => applies[at]);
  const rulings = testOnRulings(outcome, shown);
  const ruled = rulings.found + rulings.wrong;
  return {
    id,
    title,
    flagged: applicable > 0 ? among((at) => found.has(at)) : null,
    applicable,
    question:
      question === undefined
        ? null
        : {
            passing: among((at) => passing.has(at)),
            unasked: among((at) => unasked.has(at)),
            unsure: among((at) => passing.has(at) && !unasked.has(at) && !applies[at]),
          },
    rulings,
    precision: ruled > 0 ? wilson(rulings.found, ruled) : null,
  };
}

export function describeFound({ flagged, applicable, question }: CheckFigures): string {
  const share =
    flagged !== null &&
    `${count(flagged)} of ${counted(applicable, "conversation")} (${percent(flagged / applicable)})`;
  if (!question || question.passing === 0) return share || "Not checked";
  const { passing, unasked, unsure } = question;
  const asked = passing - unasked;
  if (asked === 0) return `Not yet asked of its ${counted(passing, "conversation")}`;
  return [
    unasked === 0 && share ? share : `Yes in ${count(flagged ?? 0)} of the ${count(asked)} asked`,
    unasked > 0 && `${count(unasked)} not yet asked`,
    unsure > 0 && `${counted(unsure, "answer")} not counted`,
  ]
    .filter(Boolean)
    .join(", ");
}

export function describePrecision(precision: Estimate | null): string {
  return precision ? `${percent(precision.value)} (${interval(precision)})` : "–";
}

/** Empty where there is no ruling. */
export function describeRulings({ found, missed, wrong, cleared, untested }: RulingsTest): string {
  const parts = [
    found + missed > 0 && `finds ${count(found)} of ${count(found + missed)} confirmed`,
    wrong + cleared > 0 && `flags ${count(wrong)} of ${count(wrong + cleared)} rejected`,
    untested > 0 && `has no answer for ${count(untested)}`,
  ];
  return listed(parts.filter((part) => part !== false));
}

export function describeAnswer({ isYes, counts, droppedQuotes }: Answer): string {
  if (!counts)
    return isYes
      ? "Yes, but with no quote that is in the transcript, so not counted."
      : "No, but of the first turns only, so not counted.";
  const dropped =
    isYes && droppedQuotes > 0 ? ` (${counted(droppedQuotes, "quote")} not in the transcript, and dropped)` : "";
  return `${isYes ? "Yes" : "No"}${dropped}.`;
}
