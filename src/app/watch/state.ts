import { create } from "zustand";
import type { Watch } from "../../engine/watch/feed.ts";
import type { WatchStatus } from "../../store/watch/follower.ts";

interface Watching {
  watch?: Watch;
  /** None while another tab does the reading. */
  status?: WatchStatus;
  /** Why it has stopped. */
  failure?: string;
  restart?(): void;
}

export const useWatching = create<Watching>(() => ({}));
