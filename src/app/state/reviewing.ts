import { create } from "zustand";
import { persist } from "zustand/middleware";
import { ask } from "../../store/client.ts";
import type { Manner, NameUse } from "../../store/labels.ts";
import type { Remark } from "../../transcript/label.ts";
import { change } from "./queries.ts";
import { rememberedJson } from "./remembered.ts";

/** Who is at this browser, and where their colleagues can reach a copy of Turnscope. */
export const useReviewer = create<{ name: string; hostedAt: string }>()(
  persist(() => ({ name: "", hostedAt: "" }), { name: "turnscope.reviewer", storage: rememberedJson() }),
);

interface Reviewing {
  undos: { key: string; reviewer: string; remarks: Remark[] }[];
  /** What waits for the reviewer to give a name. */
  pending: (() => void) | null;
  /** A name that was given, and that labels here already carry. */
  clash: (NameUse & { name: string; settle(name: string): void }) | null;
}

export const useReviewing = create<Reviewing>(() => ({ undos: [], pending: null, clash: null }));

// Labels from before reviewers had a `by` become their reviewer's own before a namesake's can be merged.
const { name: remembered } = useReviewer.getState();
if (remembered) {
  // If this fails, so will every query, and they show it.
  ask(async (workspace) => (await workspace.nameUse(remembered)).isTaken && workspace.reviewAs(remembered)).catch(
    () => {},
  );
}

addEventListener(
  "storage",
  ({ key }) => key === useReviewer.persist.getOptions().name && useReviewer.persist.rehydrate(),
);

/** Set while a name is being looked up, so that a key pressed meanwhile waits for it. */
let naming: Promise<unknown> | null = null;

/** Takes a name, and brings to it the labels of the `former` one. */
export function takeName(name: string, former?: string, then?: () => void): void {
  const settle = (chosen: string): Promise<void> =>
    change(async (workspace) => {
      await workspace.reviewAs(chosen, former);
      useReviewer.setState({ name: chosen });
      naming = null;
      useReviewing.setState(({ undos }) => ({
        pending: null,
        undos: undos.map((one) => (one.reviewer === former ? { ...one, reviewer: chosen } : one)),
      }));
      then?.();
    });
  useReviewing.setState({ pending: null });
  naming = change(async (workspace) => {
    const use = await workspace.nameUse(name);
    if (use.isTaken && (former || !use.isLocal)) useReviewing.setState({ clash: { ...use, name, settle } });
    else await settle(name);
  }).finally(() => {
    naming = null;
  });
}

export function asReviewer(action: (reviewer: string) => void): void {
  const { name } = useReviewer.getState();
  if (naming) naming.then(() => asReviewer(action));
  else if (name) action(name);
  else useReviewing.setState({ pending: () => asReviewer(action) });
}

export function say(key: string, remarks: Remark[], manner: Manner = "set"): void {
  const notes = remarks.flatMap((remark) => (remark.kind === "note" && remark.text ? `Your note: ${remark.text}` : []));
  asReviewer((reviewer) =>
    change(async (workspace) => {
      const undoing = await workspace.remark(key, reviewer, remarks, manner);
      if (undoing.length > 0)
        useReviewing.setState(({ undos }) => ({ undos: [...undos, { key, reviewer, remarks: undoing }] }));
    }, notes),
  );
}

/** Undoes the last thing said of this conversation, so that nothing changes out of sight. */
export function undo(key: string): void {
  const { undos } = useReviewing.getState();
  const last = undos.findLast((one) => one.key === key);
  if (!last) return;
  useReviewing.setState({ undos: undos.filter((one) => one !== last) });
  change((workspace) => workspace.remark(key, last.reviewer, last.remarks, "set"));
}
