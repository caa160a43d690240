import { group } from "d3-array";
import type { Conversation } from "../transcript/conversation.ts";
import type { Label } from "../transcript/label.ts";
import { mergeLabels } from "../transcript/merge-labels.ts";
import { loadHasher } from "./identity.ts";
import { findRepeats, mayYieldWithin, type Repeat, type Signature, signatureOf } from "./repeats.ts";

export type Seen = Signature & { file: string; labels: Label[] | undefined };

/** `recorded` is the conversation before any score was joined to it. */
export async function seenOf(conversation: Conversation, recorded = conversation): Promise<Seen> {
  const { score: joined, file, readFrom = file, labels } = conversation;
  const { key, name, messages, details, score, flags, origin } = signatureOf(recorded, await loadHasher());
  return { key, name, messages, details, score, joined, flags, origin, file: readFrom, labels: labels[0] && labels };
}

export interface Settled {
  repeats: Map<Seen, Repeat<Seen>>;
  /** Positions among the runs read. */
  dropped: Set<number>;
  /** By key: the labels that a run takes over from those that it stands for. */
  lateLabels: Map<string, Label[]>;
}

/** False where `settle` would find nothing. It holds one block at a time, and two numbers for each run. */
export function mayRepeat(blocks: (() => Seen[])[]): boolean {
  const marks: number[] = [];
  const files = new Set<string>();
  let mayYield = false;
  for (const load of blocks) {
    for (const run of load()) {
      // A key starts with a hash. Any other gives zero, which at worst calls for a needless search.
      marks.push(Number.parseInt(run.key.slice(0, 13), 16) || 0);
      if (run.name !== 0) marks.push(run.name);
      files.add(run.file);
      mayYield ||= mayYieldWithin(run);
    }
  }
  const isShared = (mark: number, at: number, sorted: Float64Array): boolean => mark === sorted[at + 1];
  return (mayYield || files.size > 1) && new Float64Array(marks).sort().some(isShared);
}

/** Finds the repeats among the runs of one reading, which the commands and the library hold in no store. */
export function settle(runs: Seen[], fileOf: (run: Seen, at: number) => unknown = ({ file }) => file): Settled {
  const repeats = findRepeats(
    Array.from(group(runs, fileOf).values(), (own) => ({ name: own[0]?.file ?? "", runs: own })),
  );
  const lateLabels = new Map<string, Label[]>();
  for (const [{ labels }, { heir }] of repeats) {
    const moved = labels?.map((label) => ({ ...label, key: heir.key }));
    if (moved) lateLabels.set(heir.key, mergeLabels(moved, lateLabels.get(heir.key)));
  }
  return { repeats, dropped: new Set(runs.flatMap((run, at) => (repeats.has(run) ? at : []))), lateLabels };
}
