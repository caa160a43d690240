import type { KindSet } from "../../transcript/kind-set.ts";
import type { ConversationIndex } from "../conversation-index.ts";
import type { PlacedTurn } from "../dialogue/placed-turn.ts";
import { type Features, logistic, ramp, weighed } from "../fitted/model.ts";
import { unpack } from "../fitted/packed.ts";
import { isEmptyReply } from "../kinds/chat/broken-replies.ts";
import { REPLY } from "../response/reply-cues.ts";
import { mix } from "../text/words.ts";
import type { Reading } from "../turn-reading.ts";
import { REACTS } from "./cues.ts";
import { insistenceOf } from "./objection.ts";
import type { Reaction } from "./sign.ts";
import { TROUBLE_WEIGHTS } from "./trouble-weights.ts";

export const TROUBLE_SLOTS = 1 << 17;
export const TROUBLE_STEP = 0.02;
const READ_WORDS = 32;

/** Calls `visit` with the slot of each word and word pair that opens the reply, and the user's next message. */
export function visitTroubleSlots(
  { reply }: Reading,
  reaction: Reaction | undefined,
  visit: (slot: number) => void,
): void {
  for (let side = 0; side < 2; side++) {
    const words = (side === 0 ? reply : reaction?.said)?.words ?? [];
    for (let at = 1; at < Math.min(words.length, READ_WORDS); at++) {
      const word = mix(words[at] as number, side);
      visit(word & (TROUBLE_SLOTS - 1));
      visit(mix(word, words[at - 1] as number) & (TROUBLE_SLOTS - 1));
    }
  }
}

export function troubleShape(here: Reading, reaction: Reaction | undefined, before: Reaction | undefined): Features {
  const cues = reaction?.cues ?? 0;
  return {
    bias: 1,
    corrects: reaction?.user_corrects?.chance ?? 0,
    repeats: reaction?.user_repeats?.chance ?? 0,
    frustrated: reaction?.user_frustrated?.chance ?? 0,
    no: (cues & REACTS.no) !== 0,
    dislikes: (cues & REACTS.dislikes) !== 0,
    praises: (cues & REACTS.praises) !== 0,
    yes: (cues & REACTS.yes) !== 0,
    replyFails: (here.reply.cues & (REPLY.admits | REPLY.refuses)) !== 0 && here.reply.words.length < 60,
    replyAsks: here.asks.length > 0,
    longReply: ramp(here.reply.words.length, 10, 120),
    longMessage: ramp(reaction?.said.words.length ?? 0, 5, 40),
    late: ramp(here.index, 1, 12),
    noBefore: ((before?.cues ?? 0) & (REACTS.no | REACTS.dislikes)) !== 0,
    objectedBefore: insistenceOf(before),
  };
}

interface TroubleModel {
  shape: Record<string, number>;
  words: Int8Array;
}

const SHIPPED = { shape: TROUBLE_WEIGHTS.shape, words: unpack(TROUBLE_WEIGHTS.words, TROUBLE_SLOTS) };
const EMPTY_REPLY = 0.9;

/** By turn, how likely the reply is to have left the user dissatisfied. It is never less than a reaction's confidence. */
export function troublesIn(
  { readings, reactions, readable }: ConversationIndex,
  model: TroubleModel = SHIPPED,
): (number | null)[] {
  return readings.map((here, at) => {
    if (isEmptyReply(here)) return EMPTY_REPLY;
    const reaction = reactions[at];
    if (!readable) return reaction?.user_repeats?.chance ?? null;
    let steps = 0;
    visitTroubleSlots(here, reaction, (slot) => {
      steps += model.words[slot] as number;
    });
    const chance = logistic(
      steps * TROUBLE_STEP + weighed(troubleShape(here, reaction, reactions[at - 1]), model.shape),
    );
    const shown = Math.max(
      reaction?.user_corrects?.chance ?? 0,
      reaction?.user_repeats?.chance ?? 0,
      reaction?.user_frustrated?.chance ?? 0,
    );
    return shown >= 0.5 ? Math.max(chance, shown) : chance;
  });
}

/** Square roots, so that the small chances of an ordinary chat still tell turns apart. */
export function riskShape(troubles: (number | null)[]): Features {
  const roots = troubles.map((trouble) => Math.sqrt(trouble ?? 0));
  const sum = roots.reduce((all, root) => all + root, 0);
  return {
    bias: 1,
    worst: roots.reduce((most, root) => Math.max(most, root), 0),
    mean: sum / (roots.length || 1),
    total: Math.log1p(sum),
    fewTurns: 1 - ramp(roots.length, 2, 12),
    manyTurns: ramp(roots.length, 8, 20),
    last: roots.at(-2) ?? 0,
    neverPleased: 1 - ramp(-Math.log(Math.min(1, ...roots.slice(0, 50)) + 0.01), 1.5, 3),
    ending: Math.max(0, ...roots.slice(-3)),
  };
}

/** The rated chats hold too few findings to fit this on. */
const ODDS_PER_MODE = 0.6;
/** Puts an untroubled chat level with an agent run that shows nothing, since one list can hold both. */
const TO_AGENT_SCALE = -1.5;

/** The risk of a conversation without tools. `modes` are those that its text shows. */
export function chatRisk(troubles: (number | null)[], modes: KindSet, weights = TROUBLE_WEIGHTS.risk): number {
  return logistic(weighed(riskShape(troubles), weights) + TO_AGENT_SCALE + ODDS_PER_MODE * modes.length);
}

const UNTROUBLED_ODDS = -3;

/** Work on one set problem stops once it is solved, so its turns and attempts say more than the user's words or the modes. */
export const problemRisk = (turns: PlacedTurn[], modes: KindSet): number =>
  logistic(
    UNTROUBLED_ODDS +
      Math.log(turns.length || 1) +
      Math.log1p(turns.filter(({ attempt }) => attempt).length) / 2 +
      (ODDS_PER_MODE / 3) * modes.length,
  );
