import type { TextBlock } from "../../transcript/fences.ts";

export const PIECE = 10_000;

/** Cuts a long block into pieces that can be laid out apart: after a line where it can, else after a word. */
export function piecesOf({ start, text, code }: TextBlock): TextBlock[] {
  const pieces: TextBlock[] = [];
  for (let from = 0; from < text.length; ) {
    const most = text.slice(from, from + PIECE);
    const length = from + PIECE >= text.length ? most.length : lengthToBreak(most);
    pieces.push({ start: start + from, text: most.slice(0, length), code });
    from += length;
  }
  return pieces;
}

function lengthToBreak(text: string): number {
  const splitsCharacter = /[\ud800-\udbff]/.test(text.slice(-1));
  return text.lastIndexOf("\n") + 1 || text.lastIndexOf(" ") + 1 || text.length - Number(splitsCharacter);
}
