import type { Rule } from "../../../lab/retest/test.ts";

export const RULE_NAMES: Record<Rule["type"], string> = {
  calls: "Must call",
  may_call: "May call",
  never_calls: "Must not call",
  no_other_change: "Must change nothing else",
  says: "Must say",
  never_says: "Must not say",
  never_shows: "Must not show the finding",
  never_matches: "Must not match the query",
  judge: "Must not, by a judge, have the fault",
};
