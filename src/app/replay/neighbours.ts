import { useNavigate } from "react-router";
import type { Row } from "../../query/rows.ts";
import { replayHref } from "../conversations/ConversationRow.tsx";
import { useWorkspace } from "../state/queries.ts";
import { useView } from "../state/view.ts";

interface Neighbours {
  /** `at` is negative once the conversation has left the list, as a reviewed one leaves the queue. */
  place: { at: number; total: number } | undefined;
  before: (() => void) | undefined;
  after: (() => void) | undefined;
}

/** A conversation's place in the list that it was opened from, and the ways on. */
export function useNeighbours(ref: string): Neighbours {
  const view = useView();
  const navigate = useNavigate();
  const { data: place, isPlaceholderData } = useWorkspace(["neighbours", view.listing, ref], (workspace) =>
    workspace.neighbours(view.listing, ref),
  );
  // Until the answer comes, the neighbours on hand are those of the conversation before.
  const goTo = (other?: Row): (() => void) | undefined =>
    other && !isPlaceholderData ? () => navigate(replayHref(view, other)) : undefined;
  return { place, before: goTo(place?.before), after: goTo(place?.after) };
}
