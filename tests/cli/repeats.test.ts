import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sum } from "d3-array";
import { afterAll, expect, test, vi } from "vitest";
import { createProgram } from "../../src/cli/program.ts";
import { print, warn } from "../../src/cli/terminal.ts";
import { MIN_RANGED_BYTES } from "../../src/engine/ranges.ts";
import { read, summarise } from "../../src/index.ts";
import { jsonl } from "../data.ts";
import { chat, log, OVERLAPS } from "../repeats.ts";

vi.mock("../../src/cli/terminal.ts", async (original) => ({ ...(await original()), print: vi.fn(), warn: vi.fn() }));

const folder = mkdtempSync(join(tmpdir(), "turnscope-repeats-"));
afterAll(() => rmSync(folder, { recursive: true }));

function written(...files) {
  const paths = files.map((_, at) => join(folder, `f${at}.jsonl`));
  for (const [at, path] of paths.entries()) writeFileSync(path, jsonl(files[at]));
  return paths;
}

async function run(...args) {
  vi.clearAllMocks();
  await createProgram().parseAsync([...args, "--threads", "1"], { from: "user" });
  return print.mock.calls.join("\n");
}
const summary = async (...args) => JSON.parse(await run("summary", ...args, "--json"));
const annotated = async (...args) => (await run("annotate", ...args)).split("\n").map((line) => JSON.parse(line));

async function* readAll(texts) {
  for (const text of texts) yield* read(text);
}

test.each(OVERLAPS)("%s", async (_, files, conversations, turns) => {
  const lines = await annotated(...written(...files));
  expect([lines.length, sum(lines, (line) => line.turns.length)]).toEqual([conversations, turns]);
  expect(await summary(...written(...files))).toMatchObject({ conversations, skipped: 0, skippedFiles: 0 });
  expect(await summarise(readAll(files.map(jsonl)))).toMatchObject({ conversations });
});

test("the figures are those of the later state alone, and standard error says why", async () => {
  const [early, late] = written([chat(1), ...log(20)], [chat(2), ...log(40)]);
  const alone = await summary(late);
  expect(await summary(early, late)).toEqual(alone);
  expect(warn.mock.calls.join("\n")).toMatch(/counted once: 20 conversations .*\nreplaced: 1 conversation of .*f0.*f1/);
  expect(await summary(early, late, "--keep-copies")).toMatchObject({ conversations: 62 });
});

test("a file that gained scores is a later state, in either order, and one that lost some is another run", async () => {
  const [raw, graded, lost] = written(
    log(4, () => ({ score: undefined })),
    log(4),
    log(4, (at) => at > 1 && { score: null }),
  );
  expect(await summary(raw, graded)).toEqual(await summary(graded));
  expect(await summary(graded, raw)).toEqual(await summary(graded));
  expect(await summary(graded, lost)).toMatchObject({ conversations: 8 });
});

test("a log that is read in ranges counts once too", async () => {
  const padded = log(12, () => ({ tools: ["x".repeat(MIN_RANGED_BYTES / 8)] }));
  expect(await summary(...written(padded.slice(0, 9), padded.slice(3), padded.slice(0, 1)))).toMatchObject({
    conversations: 12,
  });
}, 30_000);

test("an export beside its source counts once, and its labels go to the conversation as it has grown", async () => {
  const [line, ...others] = await annotated(...written([chat(1), ...log(2)]));
  const label = { kind: "tag", tag: "look", present: true, reviewer: "Ana", at: 1 };
  const exported = [{ ...line, labels: [{ ...label, key: line.key }] }, ...others];
  const [grown, ...rest] = await annotated(...written([chat(2), ...log(2)], exported));
  expect([grown.labels, rest.length]).toEqual([[{ ...label, key: grown.key }], 2]);
});

test("files that are given different models are different runs, even with the same bytes", async () => {
  const [a, b] = written(log(2), log(2));
  expect(await summary(a, b, "--file-model", `${a}=a`, "--file-model", `${b}=b`)).toMatchObject({ conversations: 4 });
});

test("a backup is named as one, and none of it is read as transcripts", async () => {
  await expect(summary("tests/fixtures/backup-v1.jsonl")).rejects.toThrow("no conversation could be read");
  expect(warn.mock.calls).toEqual([[expect.stringContaining("a workspace backup")]]);
});

test("the library counts identical records that are read one by one, and copies on request", async () => {
  expect(await summarise(readAll([chat(1), chat(1)].map((one) => JSON.stringify(one))))).toMatchObject({
    conversations: 2,
  });
  expect(await summarise(readAll([log(2), log(3)].map(jsonl)), { keepCopies: true })).toMatchObject({
    conversations: 5,
  });
});

test.each([{}, { messages: [] }, { messages: null }])(
  "a run that crashed with %j counts, even as the first",
  async (rest) => {
    const crashed = { id: "x", score: 0, error: "boom", ...rest };
    const files = written(log(2), [crashed, ...log(2, () => ({ model: "b" })), { ...crashed, id: "y" }]);
    expect((await annotated(...files)).map(({ score }) => score)).toEqual([0, 1, 0, 0, 1, 0]);
  },
);
