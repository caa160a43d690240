import "fake-indexeddb/auto";
import { beforeEach, expect, test } from "vitest";
import { gateCommand } from "../../src/app/compare/command.ts";
import { havingSignal, selectorFor } from "../../src/app/compare/selection.ts";
import { DEFAULT_SETTINGS } from "../../src/query/settings.ts";
import { asMarkdown } from "../../src/share/comparison/markdown.ts";
import { sectionsOf } from "../../src/share/comparison/sections.ts";
import { openDatabase } from "../../src/store/database.ts";
import { importFiles } from "../../src/store/import.ts";
import { Workspace } from "../../src/store/workspace.ts";
import { jsonl } from "../data.ts";
import { refunds } from "../refunds.ts";

const ALL = { filter: {}, search: "" };
const [steady, flaky] = [refunds(), refunds({ flaky: true, firstDay: 24 })];

let db;
let workspace;
let serial = 0;
beforeEach(() => {
  db = openDatabase(`comparing${serial++}`);
  workspace = new Workspace(db);
});

function add(name, records) {
  const files = Object.entries(records).map(([name, own]) => ({ name, blob: new Blob([jsonl(own)]) }));
  return importFiles(db, { id: `id-${name}`, name, files, keepCopies: false }, () => {});
}
const choose = (asked = {}, filter = {}) => workspace.comparing.choose({ ...ALL, filter }, asked);
const pairOf = ({ baseline, candidate }) => [baseline, candidate].map((one) => `${one.text} (${one.conversations})`);
const compare = ({ baseline, candidate }) =>
  workspace.comparing.compare({ baseline: baseline.scope, candidate: candidate.scope });

test("of two files, the one that ran first is suggested as the baseline", async () => {
  await add("set", { "a.jsonl": flaky, "b.jsonl": steady });
  expect(pairOf(await choose())).toEqual(["file:b.jsonl (24)", "file:a.jsonl (24)"]);
});

test("neither one model under two spellings nor two lone runs are suggested, unless they ran the same tasks", async () => {
  const run = (model, task_id) => ({ model, task_id, messages: steady[0].messages });
  const runs = [run("@acme/m1", "a"), run("acme/m1", "b"), run("acme/m1", "c")];
  await add("apart", Object.fromEntries(runs.map((one) => [`${one.task_id}.json`, [one]])));
  expect((await choose()).origin).toBe("none");
  await add("routes", { "runs.jsonl": [run("@acme/m2", "d"), run("acme/m2", "d")] });
  expect(pairOf(await choose({}, { dataset: ["id-routes"] }))).toEqual(["model:@acme/m2 (1)", "model:acme/m2 (1)"]);
});

test("files dropped one after the other are paired, though only the last is in view", async () => {
  await add("monday", { "runs.jsonl": steady });
  await add("friday", { "runs.jsonl": flaky });
  for (const filter of [{ dataset: ["id-friday"] }, {}])
    expect(pairOf(await choose({}, filter))).toEqual(["dataset:monday (24)", "dataset:friday (24)"]);
});

test.each([
  ["of another model", "m2"],
  ["of the same model", "m1"],
])("a suite of several files dropped again, %s, is set against its first run", async (_, model) => {
  const suite = (own) =>
    Object.fromEntries(["solo", "user"].map((condition) => [condition, refunds({ ...own, condition })]));
  await add("monday", suite({ model: "m1" }));
  await add("other", { log: refunds({ task: "unrelated" }) });
  await add("friday", suite({ model, firstDay: 24 }));
  expect(pairOf(await choose({}, { dataset: ["id-friday"] }))).toEqual(["dataset:monday (48)", "dataset:friday (48)"]);
});

test("a fork changes neither the pair, its order nor its runs", async () => {
  await add("set", { runs: [...refunds({ model: "b", firstDay: 24 }), ...refunds({ model: "a" })] });
  const before = pairOf(await choose());
  expect(before).toEqual(["model:a (24)", "model:b (24)"]);
  const fork = { task: "fork", condition: "fork-same", tasks: 1, started_at: undefined };
  await add("forks", { forks: [...refunds({ ...fork, model: "a" }), ...refunds({ ...fork, model: "scripted" })] });
  expect(pairOf(await choose())).toEqual(before);
});

test("the page's gate does not pass a candidate with a record that could not be read", async () => {
  const files = Object.entries({ old: jsonl(steady), new: `${jsonl(refunds({ firstDay: 24 }))}{"id": "torn` }).map(
    ([name, text]) => ({ name, blob: new Blob([text]) }),
  );
  await importFiles(db, { id: "set", name: "set", files, keepCopies: false }, () => {});
  expect((await compare(await choose())).gate.reasons).toEqual([
    { name: "runs", sentence: "1 record of the candidate could not be read." },
  ]);
});

test("a fine-tune is the candidate, even where it ran first", async () => {
  await add("set", { "model-sft": steady, model: flaky });
  expect(pairOf(await choose())).toEqual(["file:model (24)", "file:model-sft (24)"]);
});

test("a control is the baseline, wherever it stands", async () => {
  await add("set", { runs: [...refunds({ condition: "slow" }), ...refunds({ condition: "control", firstDay: 24 })] });
  expect(pairOf(await choose())).toEqual(["condition:control (24)", "condition:slow (24)"]);
});

test("models that ran under different conditions give way to conditions that both ran", async () => {
  const setups = ["a full", "a concat", "a sharded", "a recap", "b full", "b concat", "b sharded"];
  const runs = setups
    .map((setup) => setup.split(" "))
    .flatMap(([model, condition]) => refunds({ model, condition, tasks: 2 }));
  await add("set", { runs });
  expect(pairOf(await choose())).toEqual(["condition:full (4)", "condition:sharded (4)"]);
});

test("one log is split in time, and with no times there is no pair", async () => {
  await add("dated", { log: [...steady, ...flaky] });
  const chosen = await choose();
  expect([chosen.by, ...pairOf(chosen)]).toEqual([
    "time",
    "before:2025-03-25T09:00 (24)",
    "since:2025-03-25T09:00 (24)",
  ]);
  await workspace.remove("id-dated");
  await add("undated", { log: refunds({ started_at: undefined }) });
  expect((await choose()).origin).toBe("none");
});

test("the filter narrows both cohorts, which can search text and give an offset", async () => {
  await add("set", { log: [...steady, ...flaky] });
  const asked = { baseline: "since:2025-03-02T10:00+01:00 before:2025-03-25", candidate: '"timed out"' };
  const sizes = ({ baseline, candidate }) => [baseline.conversations, candidate.conversations];
  expect(sizes(await choose(asked))).toEqual([23, 24]);
  expect(sizes(await choose(asked, { outcome: ["failed"] }))).toEqual([5, 6]);
  expect(sizes(await choose(asked, { since: ["2025-03-21"] }))).toEqual([4, 24]);
});

test("every bar lists as many conversations as it counts, without those that pairing left out", async () => {
  await add("set", {
    old: refunds({ tasks: 30, latency: 2 }),
    new: flaky.map((run, at) => ({ ...run, latency: 1 + at / 7 })),
  });
  const chosen = await choose();
  const result = await compare(chosen);
  const select = selectorFor({ scope: ALL, phrases: [] }, chosen, result);
  const drawn = result.signals.filter(({ name, distributions }) => distributions && !name.startsWith("scope_drift"));
  expect(drawn.length).toBeGreaterThan(10);
  for (const { name, bins, distributions } of drawn) {
    for (const side of ["baseline", "candidate"]) {
      const listed = bins.map((bin) =>
        workspace.list({ ...ALL, ...select(side, havingSignal(name, bin)), order: "file" }, 0, 0),
      );
      expect([name, (await Promise.all(listed)).map(({ total }) => total)]).toEqual([name, distributions[side].counts]);
    }
  }
});

test("the command names the files, and filters only those that hold more", async () => {
  await add("set", { old: steady, new: flaky });
  const command = async (filter, settings) =>
    gateCommand(await choose({}, filter), { ...DEFAULT_SETTINGS, ...settings }).join(" ");
  expect(await command({ dataset: ["id-set"] })).toBe("compare --baseline old --candidate new --gate");
  expect(await command({ "score<": ["1"] }, { score: "best" })).toBe(
    "compare --baseline old --baseline-where score<1 --candidate new --candidate-where score<1 --score best --gate",
  );
});

test("a name from a transcript stays text in the Markdown", async () => {
  await add("set", { old: steady, new: refunds({ firstDay: 24, answered_by: "<b>|@all" }) });
  const result = await compare(await choose());
  expect(await asMarkdown(sectionsOf(result, result.gate))).toContain("\\<b\\>\\|@\u2060all");
});
