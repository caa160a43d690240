import { least } from "d3-array";
import type { XXHashAPI } from "xxhash-wasm";
import { signatureOf } from "../../formats/repeats.ts";
import type { Conversation } from "../../transcript/conversation.ts";
import type { Label } from "../../transcript/label.ts";
import { splitTurns } from "../../transcript/turns.ts";

/** A conversation at one moment. */
export interface State {
  /** As in its signature: zero where it has no id of any kind. */
  name: number;
  /** A hash for each message. */
  trail: string[];
  isScored: boolean;
}

export function splitTrail(messages: string): string[] {
  return messages.match(/../gs) ?? [];
}

/** A signature leaves out the messages of a conversation with no id, so an empty task id is given to keep them in. */
export function trailOf(conversation: Conversation, hasher: XXHashAPI): string[] {
  return splitTrail(signatureOf({ ...conversation, taskId: "" }, hasher).messages);
}

/**
 * How the earlier states relate to the later ones. `grown`: the later were read from the same records and more.
 * `rewritten`: from what has just replaced those records. `rotated`: from a later file of the same name.
 */
export type Relation = "grown" | "rewritten" | "rotated";

interface Heir<Later> {
  heir: Later;
  /** It is the same conversation gone further, so what reviewers said of it still holds. */
  goesOn: boolean;
}

/**
 * The most later states to compare with an earlier one. Many conversations open alike, and comparing all would be slow.
 */
const CANDIDATES = 200;

/** Finds the later state, if any, that takes the place of each earlier one. */
export function heirsOf<Earlier extends State, Later extends State>(
  earlier: Earlier[],
  later: Later[],
  relation: Relation,
): Map<Earlier, Heir<Later>> {
  const index = new Map<string | number, Later[]>();
  for (const state of later) {
    for (const mark of new Set([state.name, ...state.trail]))
      (index.get(mark) ?? index.set(mark, []).get(mark))?.push(state);
  }
  const heirs = new Map<Earlier, Heir<Later>>();
  const taken = new Set<Later>();
  const isGrown = relation === "grown";
  for (const state of earlier) {
    const { name, trail } = state;
    // The last message may have been written only in part.
    const settled = trail.length > 2 ? trail.slice(0, -1) : trail;
    const namesakes = name === 0 ? [] : (index.get(name) ?? []).slice(0, CANDIDATES);
    const alike = least(settled, (mark) => index.get(mark)?.length ?? 0);
    // An id can change as a conversation grows: a trace turns out to belong to a session, or a session is resumed.
    const others = isGrown || name === 0 ? (index.get(alike ?? "") ?? []).slice(0, CANDIDATES) : [];
    // An app that saves a whole chat also does so while its last reply is still coming.
    const isOpen = isGrown || (relation === "rewritten" && name !== 0 && !state.isScored);
    const goesOn = (other: Later): boolean =>
      holds(other.trail, isOpen ? settled : trail) && (isGrown || (other.name === name && !taken.has(other)));
    const longer = namesakes.find(goesOn) ?? least(others.filter(goesOn), (other) => Number(taken.has(other)));
    // After a rotation, ids may start again, and a log of messages goes on with the second half of a conversation.
    // Scores tell of an evaluation, which was run again.
    const isRedone = (other: Later): boolean => relation !== "rotated" || state.isScored || other.trail[0] === trail[0];
    const heir = longer ?? namesakes.find((other) => !taken.has(other) && isRedone(other));
    if (!heir) continue;
    taken.add(heir);
    heirs.set(state, { heir, goesOn: isGrown || heir === longer });
  }
  return heirs;
}

/** Whether all of some messages are there in order. A late span puts others between them. */
function holds(trail: string[], some: string[]): boolean {
  let found = 0;
  for (const mark of trail) if (mark === some[found]) found++;
  return some.length > 0 && found === some.length;
}

/** The labels of a conversation for its later state. One on a turn follows that turn, and is left behind if it is gone. */
export function movedLabels(labels: Label[], from: Conversation, to: Conversation): Label[] {
  const [before, after] = [splitTurns(from.messages).turns, splitTurns(to.messages).turns];
  let next = 0;
  const places = before.map(({ prompt }) => {
    const at = after.findIndex((turn, at) => at >= next && turn.prompt.startsWith(prompt));
    if (at >= 0) next = at + 1;
    return at + 1;
  });
  return labels.flatMap((label) => {
    if (!("turn" in label)) return { ...label, key: to.key };
    const turn = places[label.turn - 1];
    return turn ? { ...label, key: to.key, turn } : [];
  });
}
