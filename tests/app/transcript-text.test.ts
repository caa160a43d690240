import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { toCsv } from "../../src/share/csv.ts";
import { highlightsIn } from "../../src/views/transcript/highlights.ts";
import { Passage } from "../../src/views/transcript/Passage.tsx";
import { ReadingContext } from "../../src/views/transcript/reading.ts";

function render(text, quotes = []) {
  const value = {
    plain: false,
    sought: null,
    quotes: quotes.map((quote) => ({ text: quote, kind: "premature_attempt" })),
  };
  return renderToStaticMarkup(
    createElement(ReadingContext, { value }, createElement(Passage, { text, markdown: true })),
  );
}
const marked = (html) => [...html.matchAll(/<mark[^>]*>(.*?)<\/mark>/g)].map(([, text]) => text).join("|");

test.each([
  ["across bold", "So the total is **$300** today.", "total is **$300**", "total is |$300"],
  ["in a fence", "Here:\n```python\npython = 1\ny = 2\n```", "python = 1", "python = 1"],
  ["in a nested list", "- a\n  - seat 14A\n  - seat 19F", "seat 19F", "seat 19F"],
  ["in a table", "| a | b |\n|---|---|\n| 1 | two |", "two", "two"],
  ["in code with no fence", "def f():\n    return 1", "return 1", "return 1"],
])("evidence is highlighted %s", (_, text, quote, expected) => {
  expect(marked(render(text, [quote]))).toBe(expected);
});

test("a reply that loops until it is cut off is highlighted at its end", () => {
  const text = "He was sad. He was sad. He was";
  expect(highlightsIn(text, [{ text: "He was", kind: "cut_off" }])).toMatchObject([{ start: 24, end: text.length }]);
});

test("markup stays text: no element, link or image comes from a transcript", () => {
  const html = render(
    '<b onclick="x()">hi</b> ![x](https://example.com/x.png) [go](javascript:alert(1)) https://example.com a[^1]\n\n[^1]: n',
  );
  expect(html).not.toMatch(/<(b|img|a|link)[ >]/);
  expect(html).toContain("&lt;b onclick");
  expect(html).toContain("https://example.com/x.png");
});

test.each([
  "2*3*4 = 24",
  "(a+b)*h*(c+d)",
  "Define __init__ first",
  "[1]: https://example.com",
  String.raw`C:\Users\_me`,
  "3 * 4 * 5",
  String.raw`\[ x = 2 \]`,
  "def f():\n    return 1",
])("%j is shown as written", (text) => {
  expect(render(text)).toContain(text);
});

test("no formula reaches a spreadsheet, and numbers stay numbers", () => {
  expect(
    toCsv(
      ["a", "b"],
      [
        ["=1+1\nx", -0.5],
        ["@x", null],
      ],
    ),
  ).toBe(`a,b\r\n"'=1+1\nx",-0.5\r\n"'@x",\r\n`);
});
