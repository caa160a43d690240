import { memo, type ReactNode } from "react";
import { splitFences, type TextBlock } from "../../transcript/fences.ts";
import { type Highlight, highlightClass, spansOf } from "./highlights.ts";
import { PIECE, piecesOf } from "./pieces.ts";

interface Props {
  text: string;
  highlights: Highlight[];
  fenced: boolean;
}

/** Text as it was written. Of a long one, the browser lays out only the pieces that are in view. */
export const Written = memo(function Written({ text, highlights, fenced }: Props): ReactNode {
  const marked = (block: TextBlock): ReactNode =>
    spansOf(block.text, block.start, highlights).map(({ start, text: part, highlight }) =>
      highlight ? (
        <mark key={start} className={highlightClass(highlight)}>
          {part}
        </mark>
      ) : (
        part
      ),
    );
  const inPieces = (block: TextBlock): ReactNode =>
    piecesOf(block).map((piece) => (
      <div key={piece.start} className="piece" style={{ containIntrinsicBlockSize: `auto ${linesIn(piece.text)}lh` }}>
        {marked(piece)}
      </div>
    ));
  return (fenced ? splitFences(text) : [{ start: 0, text, code: false }]).map((block) => {
    const content = text.length > PIECE ? inPieces(block) : marked(block);
    return block.code ? <pre key={block.start}>{content}</pre> : content;
  });
});

const CHARACTERS_A_LINE = 80;

/** A guess, which holds a piece's place until it is first seen. */
function linesIn(text: string): number {
  return Math.ceil(text.length / CHARACTERS_A_LINE);
}
