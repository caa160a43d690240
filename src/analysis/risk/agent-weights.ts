// Written by `npm run fit:agents`, from the runs that are not held out.

export const AGENT_WEIGHTS: Record<"service" | "code", Record<string, number>> & { disagreement: number } = {
  service: {
    long: 0.4,
    wordy: 0.1,
    changes: 0.2,
    detailed: 0,
    removes: 0.78,
    gaveIn: 0,
    rejected: 0.16,
    repeats: 0,
    errand: 0.33,
    handoff: 0.05,
    calledNothing: 0.45,
    badEnd: 1.03,
    complaint: 0.4,
    revisions: 0.06,
    findings: 0.5,
  },
  code: {
    long: 0.4,
    wordy: 0.54,
    files: 0.18,
    edits: 0.22,
    errors: 0.08,
    findings: 0.5,
  },
  disagreement: 1.79,
};
