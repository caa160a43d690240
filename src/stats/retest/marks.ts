export const RETEST_TASK = "retest";
export const CANDIDATE = "candidate";

/** The metadata that a retest gives each try. */
export const RETEST_MARKS = {
  /** "test", "held back" or "guard". */
  role: "retest_role",
  /** What the candidate has that the control has not: "prompt", "model", both, or nothing. */
  change: "retest_change",
  title: "retest_title",
  task: "retest_task",
  /** Why the try passed, failed or settled nothing. */
  reason: "score_note",
  /** The key of the run that the test was cut from. */
  original: "retest_of",
} as const;
