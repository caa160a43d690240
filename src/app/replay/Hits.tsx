import { group } from "d3-array";
import { ChevronDown, ChevronUp } from "lucide-react";
import { type ReactNode, type RefObject, useEffect, useMemo } from "react";
import { checkNamed } from "../../analysis/kinds/registry.ts";
import type { Filter } from "../../query/filter.ts";
import type { Hit } from "../../query/match/match.ts";
import { hitFinder } from "../../query/match/search-hits.ts";
import { count, counted } from "../../stats/wording.ts";
import type { Opened } from "../../store/workspace.ts";
import { SETTLE_MS } from "../../views/transcript/Passage.tsx";
import { IconButton } from "../ui/controls.tsx";
import { useCommands } from "../ui/keys.ts";

/** Of the search and of the checks in the filter: the first run's hits in order, and those of both by what holds them. */
export function useSearchHits(
  search: string,
  filter: Filter,
  first: Opened,
  second?: Opened,
): { hits: Hit[]; byOwner: Map<Hit["owner"], Hit[]> } {
  const checks = JSON.stringify([filter.kind, filter.mode].flat().flatMap((id = "") => checkNamed(id)?.where ?? []));
  const find = useMemo(() => hitFinder(search, ...JSON.parse(checks)), [search, checks]);
  const [own, other] = [first.conversation.messages, second?.conversation.messages];
  const hits = useMemo(() => find(own), [find, own]);
  const byOwner = useMemo(() => group([...hits, ...find(other ?? [])], ({ owner }) => owner), [hits, find, other]);
  return { hits, byOwner };
}

/** Folds open and turns are measured one after another, and each moves the hit. It is followed until they have settled. */
export function useHitInView(scroller: RefObject<HTMLElement | null>, request: object | null): void {
  useEffect(() => {
    const root = scroller.current;
    if (!request || !root) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const follow = (): void => {
      clearTimeout(timer);
      timer = setTimeout(() => root.querySelector("mark.current")?.scrollIntoView({ block: "center" }), SETTLE_MS);
    };
    const changes = new MutationObserver(follow);
    changes.observe(root, { childList: true, subtree: true, attributeFilter: ["style"] });
    follow();
    return () => {
      changes.disconnect();
      clearTimeout(timer);
    };
  }, [scroller, request]);
}

interface Props {
  hits: Hit[];
  hit: Hit | undefined;
  /** Where the reader is, which the steps start from once the last hit has been left behind. */
  turn: number;
  show(hit: Hit): void;
}

export function HitSteps({ hits, hit, turn, show }: Props): ReactNode {
  const at = hit ? hits.indexOf(hit) : -1;
  const isHere = hit?.turn === turn;
  const next = (isHere ? hits[at + 1] : hits.find((one) => one.turn >= turn)) ?? hits[0];
  const previous = (isHere ? hits[at - 1] : hits.findLast((one) => one.turn < turn)) ?? hits.at(-1);
  const [forward, back] = [next, previous].map((one) => one && (() => show(one)));
  useCommands([
    { label: "Next hit of the search", key: ".", run: forward },
    { label: "Previous hit of the search", key: ",", run: back },
  ]);
  return (
    <span className="row hit-steps">
      <span aria-live="polite">
        {at < 0 ? counted(hits.length, "hit") : `Hit ${count(at + 1)} of ${count(hits.length)}`}
      </span>
      <IconButton label="Previous hit" icon={ChevronUp} shortcut="," onClick={back} />
      <IconButton label="Next hit" icon={ChevronDown} shortcut="." onClick={forward} />
    </span>
  );
}
