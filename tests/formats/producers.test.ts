import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { assistantTokens } from "../../src/transcript/conversation.ts";
import { readPath } from "../data.ts";
import { checked } from "./agents/outline.ts";

const fixture = (name) => fileURLToPath(new URL(`../fixtures/${name}`, import.meta.url));
const CASES = JSON.parse(readFileSync(fixture("producers.json"), "utf8"));

test.each(Object.entries(CASES))(
  "%s gives its stated result",
  async (name, { why, contains = [], absent = [], ...stated }) => {
    const lines = await checked(readPath(fixture(`producers/${name}`)));
    const [line] = lines;
    const said = line.messages.filter(({ role }) => role !== "log");
    const found = {
      conversations: lines.length,
      roles: said.map(({ role }) => role),
      turns: line.turns.length,
      model: line.model,
      score: line.score,
      tool_calls: line.toolCalls,
      tool_errors: said.filter(({ isError }) => isError).length,
      input_tokens: assistantTokens(line.messages, "inputTokens"),
      output_tokens: line.outputTokens,
      findings: line.turns.flatMap((turn) => [...turn.findings, ...turn.flags]).length,
    };
    expect(found, why).toMatchObject(stated);
    const text = said.map((message) => message.text).join("\n");
    expect(contains.filter((part) => !text.includes(part))).toEqual([]);
    expect(absent.filter((part) => text.includes(part))).toEqual([]);
  },
);

test.each([
  ["openwebui-regenerated.json", "53ddccab16cc1490"],
  ["think-closed-only.json", "da8ab1d0c25fbb2e"],
])("%s has the key that release 0.1 gave it", async (name, key) => {
  expect((await readPath(fixture(`producers/${name}`))).conversations[0].key).toBe(key);
});

test("a Codex thread that was reverted is one conversation in its two files", async () => {
  const lines = await checked(readPath(fixture("codex-revert")));
  expect(lines.map(({ outline }) => outline)).toEqual([
    [
      "user: Write a parser in Python.",
      "assistant: Here it is.",
      { branch: ["user: Rewrite it in Rust.", "assistant: Rust version."] },
      "user: Add tests to it.",
      "assistant: Tests added.",
    ],
  ]);
  expect(lines[0].turns).toHaveLength(2);
});
