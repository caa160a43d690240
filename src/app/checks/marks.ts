import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { TurnRef } from "../../store/checks/similar.ts";
import { rememberedJson } from "../state/remembered.ts";

export type Mark = TurnRef & { present: boolean };

interface Marks {
  /** The ranking is learned from these two. */
  alike: TurnRef[];
  unlike: TurnRef[];
  /** On the ranking as it stands, which has not seen them. They give its precision. */
  marks: Mark[];
}

export const NO_MARKS: Marks = { alike: [], unlike: [], marks: [] };

/** Kept in this browser until they are saved as a check. */
export const useMarks = create<Marks>()(
  persist(() => NO_MARKS, { name: "turnscope.marks", storage: rememberedJson() }),
);

export const isAt =
  (a: TurnRef) =>
  (b: TurnRef): boolean =>
    a.key === b.key && a.turn === b.turn;

export const without = <Item extends TurnRef>(items: Item[], gone: TurnRef[]): Item[] =>
  items.filter((one) => !gone.some(isAt(one)));

/** Learns from these turns too, and from the marks so far. */
export function addAlike(added: TurnRef[]): void {
  useMarks.setState(({ alike, unlike, marks }) => {
    const marked = (wanted: boolean): TurnRef[] =>
      marks.flatMap(({ present, ...turn }) => (present === wanted ? turn : []));
    return {
      alike: [...without([...alike, ...marked(true)], added), ...added],
      unlike: without([...unlike, ...marked(false)], added),
      marks: [],
    };
  });
}
