import type { Mode } from "../../transcript/finding.ts";
import type { Detector } from "./detector.ts";
import { middleTurnNeglect } from "./middle-turn-neglect.ts";
import { prematureAttempt } from "./premature-attempt.ts";
import { unrecoveredError } from "./unrecovered-error.ts";
import { verbosityGrowth } from "./verbosity-growth.ts";

export const DETECTORS: Record<Mode, Detector> = {
  premature_attempt: prematureAttempt,
  verbosity_growth: verbosityGrowth,
  middle_turn_neglect: middleTurnNeglect,
  unrecovered_error: unrecoveredError,
};
