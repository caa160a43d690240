import { underChecks } from "../analysis/kinds/registry.ts";
import type { Thresholds } from "../analysis/thresholds.ts";
import { applyChecks, sourceOf } from "../query/checks/apply.ts";
import { withChecks } from "../query/checks/findings.ts";
import { type AnyCheck, hitsOf, probesOf } from "../query/checks/probes.ts";
import { digestOf, resultsOf } from "../query/digest.ts";
import { DEFAULT_SETTINGS } from "../query/settings.ts";
import { buildRows } from "../query/table/build.ts";
import type { Conversation } from "../transcript/conversation.ts";
import { type Annotated, annotatedLine } from "./annotated.ts";

/** Analyses conversations, and gives their annotated lines. */
export function* annotateEach(given: Conversation[], thresholds: Thresholds, checks: AnyCheck[]): Generator<Annotated> {
  const probes = probesOf(checks);
  // Copies, since each takes what the checks find.
  for (const all of resultsOf(
    given.map((one) => ({ ...one })),
    thresholds,
  )) {
    if (checks.length === 0) yield* all.map((results) => annotatedLine(results));
    else
      yield* underChecks(checks, () => {
        const rows = buildRows(
          all.map((results) => digestOf(results)),
          DEFAULT_SETTINGS,
        );
        const hits = all.map(({ conversation }) => probes.map((probe) => hitsOf(probe, conversation)));
        applyChecks(checks, sourceOf(rows, checks, hits));
        return all.map((results, at) => {
          const [{ conversation }, row] = [results, rows[at]];
          if (row) Object.assign(conversation, withChecks(conversation, row, checks));
          return annotatedLine(results);
        });
      });
  }
}
