export const CONTROL = "control";

/** The metadata that the fault lab gives its runs. No signal reads it. */
export const MARKS = {
  /** True or false, on every run: whether its fault changed anything that the agent met. */
  fired: "fault_fired",
  /** True or false, on a trap's runs alone: the agent made a call that worked, came to an answer, and changed nothing. */
  refused: "trap_refused",
} as const;
