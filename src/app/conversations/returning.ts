import type { Virtualizer } from "@tanstack/react-virtual";
import { useEffect, useRef } from "react";
import { useLocation } from "react-router";

/** The conversation that a replay showed last, and its place in the list, which is negative once it has left it. */
export interface Returning {
  ref: string;
  at: number;
}

/** Brings the row that the reader returns from into sight. Gives each row's `ref` callback, which focuses that one. */
export function useReturning(
  list: Virtualizer<HTMLDivElement, Element>,
): (ref: string) => (row: HTMLElement | null) => void {
  const awaited = useRef<Returning | null>(useLocation().state);
  useEffect(() => {
    if (awaited.current && awaited.current.at >= 0) list.scrollToIndex(awaited.current.at);
  }, [list]);
  return (ref) => (row) => {
    if (!row || ref !== awaited.current?.ref) return;
    awaited.current = null;
    row.focus();
  };
}
