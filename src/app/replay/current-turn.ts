import { create } from "zustand";

/** The turn that the reader is at. The address follows the player only, and not the scroll. */
export const useCurrentTurn = create(() => ({ turn: 1 }));
