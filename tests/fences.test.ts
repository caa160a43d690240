import fc from "fast-check";
import { expect, test } from "vitest";
import { splitFences } from "../src/transcript/fences.ts";
import { indentJson } from "../src/views/transcript/indent-json.ts";

test.each([
  ["\nFix:\n\n```js\n  a()\n```\n\nThanks\n", ["Fix:", "<  a()>", "Thanks"]],
  ["````\n```\na\n```\n````", ["<```\na\n```>"]],
  ["```\n```\nEmpty", ["<>", "Empty"]],
  ["Cut:\n```\na", ["Cut:", "<a>"]],
  ["Use ```a``` here", ["Use ```a``` here"]],
])("%j is cut at its fences, and each block knows its place", (text, expected) => {
  const blocks = splitFences(text);
  expect(blocks.map((block) => (block.code ? `<${block.text}>` : block.text))).toEqual(expected);
  for (const block of blocks) expect(text.startsWith(block.text, block.start)).toBe(true);
});

test("JSON is indented as JSON.stringify indents it", () => {
  fc.assert(
    fc.property(
      fc.jsonValue({ maxDepth: 5 }),
      (value) => indentJson(JSON.stringify(value)) === JSON.stringify(value, null, 2),
    ),
    { seed: 1 },
  );
});
