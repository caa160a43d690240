import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { EXPECTED, outlineOf } from "../../scripts/producers/expected.ts";
import { readPath } from "../data.ts";
import { assistant, outlines, readSpans, span, user } from "./traces/spans.ts";

// Written by `npm run producers -- --save`.
const FOLDER = fileURLToPath(new URL("../fixtures/real-producers/", import.meta.url));

test.each(readdirSync(FOLDER))(
  "%s gives the turns, calls and tokens that the mock model was made to give",
  async (name) => {
    const { conversations, problems } = await readPath(FOLDER + name);
    expect(conversations.map(outlineOf)).toEqual([EXPECTED]);
    expect(problems).toEqual([]);
  },
);

test("traces with no session stay apart where two users begin alike, and where each is a scored run", async () => {
  const call = (second, input, reply, rest) =>
    span(
      `t${second}`,
      second,
      { "gen_ai.input.messages": JSON.stringify(input), "gen_ai.output.messages": JSON.stringify([assistant(reply)]) },
      rest,
    );
  const opening = [user("Hi"), assistant("Hello")];
  const calls = (rest) => [
    call(1, [user("Hi")], "Hello", rest),
    call(2, [user("Hi")], "Hello", rest),
    call(3, [...opening, user("Tea?")], "Yes", rest),
    call(4, [...opening, user("Milk?")], "No", rest),
  ];
  expect(outlines(await readSpans(...calls())).map((lines) => lines.slice(2))).toEqual([
    ["user: Milk?", "assistant: No"],
    ["user: Tea?", "assistant: Yes"],
  ]);
  const events = [{ name: "gen_ai.evaluation.result", attributes: { "gen_ai.evaluation.score.value": 1 } }];
  expect((await readSpans(...calls({ events }))).conversations).toHaveLength(4);
});
