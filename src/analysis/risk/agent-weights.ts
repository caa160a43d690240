// Written by `npm run fit:agents`, from the runs that are not held out.

export const AGENT_WEIGHTS: Record<"service" | "code", Record<string, number>> & { disagreement: number } = {
  service: {
    long: 0.4,
    changes: 0.2,
    removes: 0.84,
    rejected: 0.09,
    errand: 0.49,
    calledNothing: 0.48,
    badEnd: 1.06,
    complaint: 0.38,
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
  disagreement: 3.5,
};
