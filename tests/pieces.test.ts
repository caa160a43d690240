import { expect, test } from "vitest";
import { PIECE, piecesOf } from "../src/views/transcript/pieces.ts";

test.each([
  ["lines", "one two three\n".repeat(2000), /\n$/],
  ["words", "one two three ".repeat(2000), / $/],
  ["whole characters", `a${"😀".repeat(14_000)}`, /😀$/u],
])("a long text is cut after %s, and nothing is lost", (_, text, ending) => {
  const pieces = piecesOf({ start: 7, text, code: false });
  expect(pieces).toHaveLength(3);
  expect(pieces.map((piece) => piece.text).join("")).toBe(text);
  for (const piece of pieces) {
    expect(piece.text).toMatch(ending);
    expect(piece.text.length).toBeLessThanOrEqual(PIECE);
    expect(text.slice(piece.start - 7, piece.start - 7 + piece.text.length)).toBe(piece.text);
  }
});
