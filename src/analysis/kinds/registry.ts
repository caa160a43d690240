import { KIND_ID } from "../../transcript/finding.ts";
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
const BUILT_IN: Kind[] = [
  prematureAttempt,
  verbosityGrowth,
  middleTurnNeglect,
  unrecoveredError,
  ...CHAT_KINDS,
  ...AGENT_KINDS,
  ...CALL_KINDS,
];

const byId = new Map<string, Kind>();
let ordered: Kind[] = [];

const placeOf = ({ group }: Kind): number => (group === "modes" ? 0 : group === "calls" ? 2 : 1);

/** Gives a function that takes the kind out again. */
export function registerKind(kind: Kind): () => void {
  const { id } = kind;
  if (!KIND_ID.test(id)) throw new Error(`The id "${id}" may hold only lower-case letters, digits and _.`);
  if (byId.has(id)) throw new Error(`There is already a kind of finding with the id "${id}".`);
  byId.set(id, kind);
  ordered = [...ordered, kind].sort((a, b) => placeOf(a) - placeOf(b));
  return () => {
    byId.delete(id);
    ordered = ordered.filter((other) => other !== kind);
  };
}

for (const kind of BUILT_IN) registerKind(kind);

/** The four modes, then the other failures, then the kinds that describe calls. */
export function allKinds(): Kind[] {
  return ordered;
}

export function failureKinds(): Kind[] {
  return ordered.filter(({ id }) => isFailure(id));
}

export function failureModes(): Kind[] {
  return ordered.filter(({ group }) => group === "modes");
}

/** Whether a finding of this kind is shown beside its turn, and asks for a reviewer's ruling. */
export function isFailure(id: string): boolean {
  return byId.get(id)?.group !== "calls";
}

/** Whether a finding of this kind says that its conversation went wrong. */
export function isFault(id: string): boolean {
  return isFailure(id) && !byId.get(id)?.canBeRight;
}

export function faultIds(): string[] {
  return idsOf(ordered).filter(isFault);
}

/** A label or a link can name a kind that is not registered here. It then goes by its id. */
export function kindNamed(id: string): Omit<Kind, "applies" | "find"> {
  return byId.get(id) ?? { id, version: 0, title: id, description: `shows “${id}”`, advice: "" };
}

export function idsOf(kinds: Kind[]): string[] {
  return kinds.map(({ id }) => id);
}

export function kindVersions(): Record<string, number> {
  return Object.fromEntries(ordered.map(({ id, version }) => [id, version]));
}
