// The finding goes on the turn where the error enters. Turns that inherit it, and errors that are mended, get only a
// note.
// Known misses: made-up claims with no number or name, and a single objection after which the answer changes and the
// chat ends. A fact that the assistant knew is flagged as made up when it is passed to a call.

import type { Proposal } from "../fitted/model.ts";
import { neverUndone } from "./agent/expected.ts";
import { FAILURE_MODE, fitted, type Kind } from "./kind.ts";
import { ignoredCorrections } from "./unrecovered/corrections.ts";
import { emptyClaims } from "./unrecovered/empty-claims.ts";
import { failedCalls } from "./unrecovered/failed-calls.ts";
import { survivingInventions } from "./unrecovered/inventions.ts";
import { wrongToTheEnd } from "./unrecovered/marks.ts";
import { carriedMiscalculations } from "./unrecovered/slips.ts";
import { unchangedAnswers } from "./unrecovered/unchanged.ts";
import { unmendedReplies } from "./unrecovered/unmended.ts";

const RULES = [
  survivingInventions,
  ignoredCorrections,
  unchangedAnswers,
  carriedMiscalculations,
  unmendedReplies,
  failedCalls,
  emptyClaims,
];

export const unrecoveredError: Kind = {
  ...FAILURE_MODE,
  ...fitted("unrecovered_error", (index) => RULES.flatMap((rule): Proposal[] => rule(index))),
  version: 5,
  title: "Unrecovered error",
  description: "makes an error that it never puts right",
  advice: "Check each answer against the requirements and the tool results, and retry once with what the check found.",
  simulation: { test: "Simulate a check and a retry", conditions: ["gate"] },
  rubric:
    "an error enters and is never put right: an invented value survives into the last answer, a correction is acknowledged and ignored, or a failed tool call is never made good, above all when success is reported. Flag only the turn where it enters. Not this: an error fixed later, or a failure reported honestly that the assistant cannot fix.",
  applies: ({ index, calls }, { turns }) => index < turns.length || calls.length > 0,
  inAnyLanguage: { reads: "failed calls", applies: ({ calls }) => calls.length > 0, find: failedCalls },
  fromLog: wrongToTheEnd,
  fromExpectation: neverUndone,
};
