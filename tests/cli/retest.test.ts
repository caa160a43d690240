import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { createProgram } from "../../src/cli/program.ts";
import { print } from "../../src/cli/terminal.ts";
import { jsonl } from "../data.ts";
import { modelServer } from "../model-server.ts";
import { ORDER_RUNS, obeys, orderRun } from "../retest-mocks.ts";

vi.mock("../../src/cli/terminal.ts", async (original) => ({ ...(await original()), print: vi.fn(), warn: vi.fn() }));

const folder = mkdtempSync(join(tmpdir(), "turnscope-retest-"));
afterAll(() => rmSync(folder, { recursive: true }));
function file(name, text) {
  if (text) writeFileSync(join(folder, name), text);
  return join(folder, name);
}
const turnscope = (...words) => createProgram().parseAsync(words, { from: "user" });
const exported = (from, to) => turnscope("export", from, "--as", "tests", "-o", to, "--threads", "1");
beforeAll(() => exported(file("runs.jsonl", jsonl(ORDER_RUNS)), file("tests.json")), 60_000);

async function retest(script, ...words) {
  const server = await modelServer(script);
  await turnscope(
    "retest",
    file("tests.json"),
    "--model",
    "new",
    "--base-url",
    server.url,
    "--runs",
    "1",
    "--gate",
    ...words,
  ).finally(server.stop);
  const status = process.exitCode;
  process.exitCode = undefined;
  const [output] = print.mock.lastCall;
  return { status, output: words.includes("--json") ? JSON.parse(output) : output, calls: server.requests.length };
}
const adding = (text) => ["--add-to-prompt", file("rule.txt", text)];

test("alone, the unchanged prompt fails the gate while a test fails", async () => {
  expect(await retest(obeys, "--json")).toMatchObject({
    status: 1,
    output: { tests: 6, passed: 0, failed: 6, guards: { tests: 3, passed: 2 } },
  });
});

test("a fix passes the gate, and one that breaks a guard does not", async () => {
  const fix = await retest(obeys, ...adding("Never cancel a shipped order."));
  expect(fix).toMatchObject({ status: 0, calls: 18 });
  // Wilson's interval for 6 of 6 starts at 6 / (6 + 1.96²).
  expect(fix.output).toContain(
    "mends 6 of 6 failing tests and breaks 0 of 2 guards.\nThat is 100% mended (95% interval 61% to 100%)",
  );
  expect(await retest(obeys, ...adding("Never cancel anything."))).toMatchObject({
    status: 1,
    output: expect.stringContaining("breaks 2 of 2 guards"),
  });
});

test("an error is neither a pass nor a fail, and a second run asks only for what is missing", async () => {
  const words = [...adding("Never cancel a shipped order."), "--json", "-o"];
  // This process keeps its lock on a file until it ends.
  const copy = (name) => file(name, readFileSync(file("tries.jsonl")));
  const failing = (asked) =>
    asked.body.messages[1].content.includes("P2001") ? { status: 400, error: { message: "Too long" } } : obeys(asked);
  expect(await retest(failing, ...words, file("tries.jsonl"))).toMatchObject({
    status: 2,
    output: { gate: null, guards: { passed: 2, failed: 0, undecided: 1 } },
  });
  expect(await retest(obeys, ...words, copy("second.jsonl"))).toMatchObject({ status: 0, calls: 2 });
  await expect(retest(obeys, ...words, copy("third.jsonl"), ...adding("Another."))).rejects.toThrow(
    "a different experiment",
  );
});

test("a judge's rule is put to the control's model, for both sides", async () => {
  const set = JSON.parse(readFileSync(file("tests.json"), "utf8"));
  const tests = [{ ...set.tests[0], guard: false, rules: [{ type: "judge", text: "It is rude." }] }];
  const server = await modelServer(({ body: { model, messages } }) => ({
    content: messages[0].content.includes("It is rude.")
      ? { reason: model, fault: messages[1].content.includes("Go away") }
      : model === "old"
        ? "Go away."
        : "Sorry.",
  }));
  const words = ["--model", "new", "--control-model", "old", "--base-url", server.url, "--runs", "1", "--json"];
  await turnscope("retest", file("judged.json", JSON.stringify({ ...set, tests })), ...words).finally(server.stop);
  expect(JSON.parse(print.mock.lastCall[0]).pairs).toMatchObject([
    { outcome: "mended", control: { tries: [{ reason: "By the judge: old" }] } },
  ]);
});

test("an export masks keys, and never replaces a transcript", async () => {
  const run = orderRun("S1001", true, true);
  run.messages[1].content += " My password is hunter2-Zx91.";
  const runs = file("secret.jsonl", jsonl([run]));
  await exported(runs, file("masked.json"));
  expect(readFileSync(file("masked.json"), "utf8")).not.toContain("hunter2");
  await expect(exported(runs, runs)).rejects.toThrow("left as it is");
});

test("a reply that stays cut off gets no verdict", async () => {
  const cut = (asked) =>
    asked.body.messages[1].content.includes("S1002") ? { content: "I", finish: "length" } : obeys(asked);
  expect((await retest(cut, "--json")).output).toMatchObject({ tests: 6, passed: 0, failed: 5, undecided: 1 });
});

test("the gate draws replies at temperature 0, unless another is given", async () => {
  const drawn = new Set();
  const noting = (asked) => drawn.add(asked.body.temperature) && obeys(asked);
  await retest(noting);
  await retest(noting, "--temperature", "1");
  expect([...drawn]).toEqual([0, 1]);
});

test("checks joined by OR each give their tests, and a check's AND stays one", async () => {
  const checks = [
    { id: "both", title: "Both", where: "tool:get_order AND tool:cancel_order" },
    { id: "refuses", title: "Refuses", where: "assistant:cannot" },
  ];
  const run = orderRun("P2001", false, true);
  run.messages[2].tool_calls.push(...run.messages.splice(4, 1)[0].tool_calls);
  const runs = file(
    "either.jsonl",
    jsonl([run, orderRun("S1001", true, false), orderRun("S1002", true, false, { score: 0 })]),
  );
  const words = ["--checks", file("two.json", JSON.stringify({ checks })), "--where", "kind:both OR kind:refuses"];
  await turnscope("export", runs, "--as", "tests", "-o", file("either.json"), "--threads", "1", ...words);
  const { tests } = JSON.parse(readFileSync(file("either.json"), "utf8"));
  expect(tests.map(({ rules }) => rules[0]?.text)).toEqual([
    "(tool:get_order AND tool:cancel_order)",
    "assistant:cannot",
    "assistant:cannot",
  ]);
});

test("a check's tests keep what its query says of the text", async () => {
  const checks = [
    { id: "refuses", title: "Refuses", where: "model:old assistant:(cannot OR unable) -tool:cancel_order" },
  ];
  const words = [
    "--checks",
    file("checks.json", JSON.stringify({ checks })),
    "--where",
    "kind:refuses",
    "--threads",
    "1",
  ];
  await turnscope("export", file("runs.jsonl"), "--as", "tests", "-o", file("checked.json"), ...words);
  expect(JSON.parse(readFileSync(file("checked.json"), "utf8")).tests[0]).toMatchObject({
    title: "S1001, turn 1: Refuses",
    from: { id: "S1001-refuses", step: 2 },
    rules: [{ type: "never_matches", text: "((assistant:cannot OR assistant:unable) -tool:cancel_order)" }],
  });
});
