import type { Extent, WatchedFile } from "../../engine/watch/feed.ts";

/** How far a watched file has been read. */
export interface Cursor extends WatchedFile, Pick<Extent, "end" | "check" | "isLines"> {
  lines: number;
  /** The name under which its conversations are kept. A rotated file keeps that of its log. */
  file: string;
}

export function cursorAt(extent: Extent, lines: number, file = extent.name): Cursor {
  const { name, inode, modified, end, check, isLines, hasMore } = extent;
  return { name, inode, modified, size: hasMore ? end : extent.size, end, check, isLines, lines, file };
}
