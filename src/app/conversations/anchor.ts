import { type RefObject, useLayoutEffect, useRef } from "react";

/**
 * Keeps the rows in sight where they are when others arrive above them. `refs` are the rows at hand, by their place in
 * the list. Gives the handler of the scroller's scroll event.
 */
export function useAnchor(
  scroller: RefObject<HTMLElement | null>,
  refs: Map<number, string>,
  height: number,
): () => void {
  const anchors = useRef(new Map<string, number>());
  const note = (): void => {
    const { scrollTop = 0, clientHeight = 0 } = scroller.current ?? {};
    // At the very top, what arrives should show.
    const inSight = [...refs].filter(
      ([at]) => scrollTop > 0 && Math.abs(at * height - scrollTop - clientHeight / 2) < clientHeight / 2,
    );
    anchors.current = new Map(inSight.map(([at, ref]) => [ref, at]));
  };
  useLayoutEffect(() => {
    const moves = [...refs].flatMap(([at, ref]) =>
      anchors.current.has(ref) ? at - (anchors.current.get(ref) ?? at) : [],
    );
    // One row may have moved by itself, as when its conversation grew.
    const move = moves[moves.length >> 1];
    if (move && scroller.current) scroller.current.scrollTop += move * height;
    if (move !== undefined || anchors.current.size === 0) note();
  });
  return note;
}
