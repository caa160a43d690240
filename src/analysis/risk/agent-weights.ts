// Written by `npm run fit:agents`, from the runs that are not held out.

export const AGENT_WEIGHTS: Record<"service" | "code", Record<string, number>> = {
  service: {
    long: 1,
    changes: 0.4,
    removes: 0.72,
    rejected: 0.25,
    errand: 0.23,
    calledNothing: 0.52,
    badEnd: 1.03,
    complaint: 0.41,
    findings: 0.3,
  },
  code: {
    wordy: 0.32,
    files: 0.13,
    edits: 0.21,
    doubts: 0.3,
    patch: 0.5,
    findings: 0.3,
  },
};
