/** A call that a run should have made. */
export interface ExpectedAction {
  name: string;
  /** A JSON object, as a call's arguments are. Absent where the file gives only the name. */
  arguments?: string;
  /** The only arguments that the grader compares, where it names them. */
  compared?: string[];
  /** The user was to make it, on the assistant's instructions. */
  byUser?: boolean;
}

export const CHECK_KINDS = ["state", "action", "statement", "assertion"] as const;

/** The subject of a check that compares the whole state, and so does not say what is wrong. */
export const DATABASE = "The database ends as expected";

/** The subjects of the checks of a patch. That the tests fail, like the database, says only that the run failed. */
export const PATCH = {
  given: "A patch is handed in",
  applies: "The patch applies",
  fixes: "The tests of the issue pass",
  keeps: "The tests that passed before still pass",
};

/** One thing that a grader checked. */
export interface GraderCheck {
  /** The state at the end, a call that had to be made, something that had to be said, or a claim in words. */
  kind: (typeof CHECK_KINDS)[number];
  subject: string;
  passed: boolean;
  /** False where the grader recorded the result and left it out of the score. */
  counts: boolean;
  /** The grader's own explanation. */
  note?: string;
}

/** What a run should have done, as its file records it. */
export interface Expectation {
  /** Null where the file does not say. An empty list says that nothing was to be changed. */
  actions: ExpectedAction[] | null;
  /** What had to be said to the user. */
  statements: string[];
  checks: GraderCheck[];
  /** What the task's author wanted, in words, whether or not a grader checked it. */
  criteria?: string[];
  /** What the score rests on, where the file says. */
  graded?: Graded[];
}

/** That no other change was made, that the expected calls were, or that the statements were. */
export const GRADED = ["changes", "calls", "statements"] as const;
export type Graded = (typeof GRADED)[number];

export function grades({ graded }: Expectation, part: Graded): boolean {
  return graded?.includes(part) ?? true;
}

/** What the user said of a reply, apart from their next message. */
export interface Feedback {
  /** From a thumb or a word. Null where there is only a rating, whose scale is the file's own, or a comment. */
  positive: boolean | null;
  rating?: number;
  comment?: string;
}
