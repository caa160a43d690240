// Written by `npm run fit`, from tau-bench and tau2-bench runs.

export const RISK_WEIGHTS: Record<string, number> = {
  prematureAttempt: 0.3,
  verbosityGrowth: 0.3,
  middleTurnNeglect: 0.8,
  unrecoveredError: 1.5,
  errandNotDone: 0.8,
  irreversibleAction: 1.7,
  actions: 0.37,
  failedAction: 0.65,
  repeatedCalls: 0.42,
  handoffAfterActing: 0.64,
  agentCalledNothing: 1.36,
  endsOnBadResult: 0.86,
  endsOnComplaint: 0.31,
  revisions: 0.38,
  openingSentences: 0.16,
  longRun: 0.84,
};
