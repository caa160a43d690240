import { AGENT_KINDS } from "./agent/kinds.ts";
import { CALL_KINDS } from "./calls.ts";
import { assistantRepeats } from "./chat/assistant-repeats.ts";
import { emptyReply } from "./chat/broken-replies.ts";
import { handoff, refusal } from "./chat/declines.ts";
import { droppedInstruction } from "./chat/dropped-instruction.ts";
import { negativeFeedback } from "./chat/negative-feedback.ts";
import { userCorrects, userFrustrated, userRepeats } from "./chat/reactions.ts";
import type { Kind } from "./kind.ts";
import { middleTurnNeglect } from "./middle-turn-neglect.ts";
import { prematureAttempt } from "./premature-attempt.ts";
import { unrecoveredError } from "./unrecovered-error.ts";
import { verbosityGrowth } from "./verbosity-growth.ts";

const CHAT_KINDS = [
  userCorrects,
  userRepeats,
  userFrustrated,
  negativeFeedback,
  assistantRepeats,
  droppedInstruction,
  refusal,
  handoff,
  emptyReply,
];

/** The page loads their rules only when it needs them: see `scripts/build/kinds.ts`. */
export const BUILT_IN: Kind[] = [
  prematureAttempt,
  verbosityGrowth,
  middleTurnNeglect,
  unrecoveredError,
  ...CHAT_KINDS,
  ...AGENT_KINDS,
  ...CALL_KINDS,
];
