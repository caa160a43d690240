// Written by `npm run fit:agents`, from the runs that are not held out.

export const AGENT_WEIGHTS: Record<"service" | "code", Record<string, number>> & { disagreement: number } = {
  "service": {
    "long": 0,
    "wordy": 0,
    "changes": 0,
    "detailed": 0,
    "removes": 1.96,
    "gaveIn": 0,
    "rejected": 0.4,
    "repeats": 0,
    "errand": 0.91,
    "handoff": 0.14,
    "calledNothing": 0.72,
    "badEnd": 0.98,
    "complaint": 0.29,
    "revisions": 0.13,
    "findings": 0.5
  },
  "code": {
    "long": 0.08,
    "wordy": 0.59,
    "files": 0.17,
    "edits": 0.26,
    "errors": 0.13,
    "findings": 0.5
  },
  "disagreement": 1.48
};
