import { putChecks } from "../../src/store/checks/changes.ts";
import "fake-indexeddb/auto";
import { afterEach, expect, test, vi } from "vitest";
import { setChecks } from "../../src/analysis/kinds/registry.ts";
import { queryForText } from "../../src/query/checks/from-text.ts";
import { decodeShared } from "../../src/share/shared.ts";
import { backUp } from "../../src/store/backup/back-up.ts";
import { restore } from "../../src/store/backup/restore.ts";
import { probeBlock } from "../../src/store/checks/probe-block.ts";
import { openDatabase } from "../../src/store/database.ts";
import { chunksOf } from "../../src/store/files.ts";
import { importFiles } from "../../src/store/import.ts";
import { judgeOn } from "../../src/store/judge.ts";
import { reanalyse } from "../../src/store/reanalyse.ts";
import { TableReplica } from "../../src/store/replica.ts";
import { Workspace } from "../../src/store/workspace.ts";
import { assistant, user } from "../build.ts";
import { jsonl, readRecords } from "../data.ts";
import { modelServer } from "../model-server.ts";
import { refunds } from "../refunds.ts";

vi.mock("../../src/store/checks/probe-block.ts", { spy: true });
afterEach(() => setChecks([]));

const ALL = { filter: {}, search: "", pick: {}, order: "file" };
const SORRY = { id: "sorry", title: "Says sorry", where: "assistant:sorry" };
const chat = (id, reply) => ({ id, score: 0, messages: [user(`Where is parcel ${id}?`), assistant(reply)] });
const CHATS = [chat("a", "Sorry, it is lost."), chat("b", "So sorry for the wait."), chat("c", "It is on its way.")];

let serial = 0;
async function workspaceOf(records, db = openDatabase(`checks${serial++}`)) {
  const workspace = new Workspace(db);
  const add = (own) => {
    const [id, blob] = [`d${serial++}`, new Blob([jsonl(own)])];
    return importFiles(db, { id, name: id, files: [{ name: id, blob }], keepCopies: false }, () => {});
  };
  if (records) await add(records);
  const rows = async (filter = {}) => {
    await workspace.noticeChanges();
    return (await workspace.list({ ...ALL, filter }, 0, 100)).rows;
  };
  const found = async (kind) => (await rows({ kind: [kind] })).map(({ id }) => id).join("");
  const rule = async (id, present, mode = "sorry") =>
    workspace.remark(
      (await rows()).find((row) => row.id === id).key,
      "Ana",
      [{ kind: "mode", mode, turn: 1, present }],
      "set",
    );
  const preview = async (check) => {
    await workspace.noticeChanges();
    return workspace.checking.preview({ check, datasets: [], count: 20, patienceMs: 60_000 });
  };
  return { db, workspace, checking: workspace.checking, add, rows, found, rule, preview };
}

test("a link counts the findings of every kind that it holds, not only the four modes", async () => {
  const messages = [user("Where is parcel a?"), assistant(""), user("Where is it?"), assistant("Sorry, it is lost.")];
  const { workspace, checking, rows } = await workspaceOf([{ messages }]);
  await checking.save(SORRY, true);
  const [{ ref, findings }] = await rows();
  expect(findings.map(({ kind }) => kind)).toEqual(["empty_reply", "sorry"]);
  const { holds } = await (await workspace.sharing()).link({ ref, turn: 1 }, { patterns: [] });
  expect(holds).toContain("2 findings");
});

test("a check reads each block once and analyses nothing again, in this visit, the next, and for later imports", async () => {
  const { db, workspace, checking, add, found, preview } = await workspaceOf(CHATS);
  const digests = await db.digests.toArray();
  probeBlock.mockClear();
  expect((await preview(SORRY)).found.figures.flagged).toBe(2);
  await checking.save(SORRY, true);
  expect(await found("sorry")).toBe("ab");
  await checking.save({ ...SORRY, title: "Apologises", where: "assistant:sorry score:0" }, false);
  await reanalyse(db, () => {});
  expect([await found("sorry"), (await workspace.catalogue()).analysis]).toEqual(["ab", "current"]);
  expect(await db.digests.toArray()).toEqual(digests);
  expect([await (await workspaceOf(null, db)).found("sorry"), probeBlock.mock.calls.length]).toEqual(["ab", 1]);
  await add([chat("d", "Sorry.")]);
  expect([await found("sorry"), probeBlock.mock.calls.length]).toEqual(["abd", 2]);
});

test("a draft is counted in part while it is read, and each block is read once however often it is asked for", async () => {
  const { checking, preview } = await workspaceOf(CHATS);
  const { probeBlock: real } = await vi.importActual("../../src/store/checks/probe-block.ts");
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  probeBlock.mockClear().mockImplementationOnce((order) => held.then(() => real(order)));
  const soFar = () => checking.preview({ check: SORRY, datasets: [], count: 20, patienceMs: 0 });
  expect([await soFar(), await soFar()]).toMatchObject(
    Array(2).fill({ done: 0, found: { figures: { flagged: null } } }),
  );
  release();
  expect(await preview(SORRY)).toMatchObject({ done: 1, found: { figures: { flagged: 2 } } });
  expect(probeBlock).toHaveBeenCalledTimes(1);
});

test("rulings test a new wording, stop counting when their check is deleted, and count again when it returns", async () => {
  const { workspace, checking, rows, found, rule, preview } = await workspaceOf(CHATS);
  await checking.save(SORRY, true);
  await rule("a", true);
  await rule("b", false);
  expect(await found("sorry")).toBe("a");
  expect((await workspace.figure("review", ALL, [])).detectors).toContainEqual(
    expect.objectContaining({ kind: "sorry", confirmed: 1, rejected: 1 }),
  );
  const { figures, examples } = (await preview({ ...SORRY, where: "assistant:wait" })).found;
  expect([figures.rulings, examples.map(({ isFound, ruled }) => [isFound, ruled])]).toEqual([
    { found: 0, missed: 1, wrong: 1, cleared: 0, untested: 0 },
    [
      [false, true],
      [true, false],
    ],
  ]);
  expect(await checking.remove("sorry")).toBe(2);
  expect((await rows()).flatMap(({ kindsFound }) => kindsFound)).not.toContain("sorry");
  await checking.save(SORRY, true);
  expect(await found("sorry")).toBe("a");
});

test("a check on a field follows the labels, and one that another names cannot be deleted", async () => {
  const { workspace, checking, rows, found, rule } = await workspaceOf(CHATS);
  await checking.importFile(JSON.stringify({ checks: [SORRY, { id: "both", where: "kind:sorry OR tag:odd" }] }));
  expect(await found("both")).toBe("ab");
  await workspace.remark((await rows())[2].key, "Ana", [{ kind: "tag", tag: "odd", present: true }], "set");
  await rule("a", false);
  expect(await found("both")).toBe("bc");
  await expect(checking.remove("sorry")).rejects.toThrow(/“both” names this one/);
});

test("a bad file changes nothing, and a stored check that cannot run says so and leaves the others", async () => {
  const { db, workspace, checking, found } = await workspaceOf(CHATS);
  await checking.save(SORRY, true);
  const file = JSON.stringify({
    checks: [
      { ...SORRY, where: "lost" },
      { id: "bad", where: "assistant:/(/" },
    ],
  });
  await expect(checking.importFile(file)).rejects.toThrow(/check "bad"/);
  await db.checks.add({ id: "old", place: 5, check: { id: "old", title: "Old", where: "kind:gone" } });
  expect([await found("sorry"), (await workspace.catalogue()).unfinishedChecks]).toEqual(["ab", ["old"]]);
  expect((await checking.statuses([]))[1]).toMatchObject({
    figures: null,
    failure: expect.stringContaining("kind:gone"),
  });
});

test("a question's answers show in Replay, and come back from a backup with their checks; a link has only names", async () => {
  const server = await modelServer(({ transcript }) => ({
    content: {
      quotes: [{ turn: 1, quote: "it is lost" }],
      reason: "Lost.",
      answer: transcript.includes("lost") ? "yes" : "no",
    },
  }));
  const { db, workspace, checking, rows, found, preview } = await workspaceOf(CHATS);
  const check = { ...SORRY, question: "Is the zanzibar parcel gone?" };
  await checking.save(check, true);
  expect((await rows()).flatMap(({ kindsChecked }) => kindsChecked)).not.toContain("sorry");
  const endpoint = { baseUrl: server.url, model: "m", apiKey: "", timeoutSeconds: 30 };
  const setup = { endpoint, rubric: null, question: check.question, budget: 1e6, concurrency: 1 };
  await judgeOn(db)
    .run(
      (await preview(check)).found.toAsk.all,
      setup,
      () => {},
      () => false,
    )
    .finally(server.stop);
  expect([await found("sorry"), server.requests.length]).toEqual(["a", 2]);
  const [{ ref }] = await rows();
  expect((await workspace.open(ref)).analysis.turns[0].findings).toContainEqual(
    expect.objectContaining({ kind: "sorry", source: "judge", reason: "Lost." }),
  );

  const sharing = await workspace.sharing();
  for (const subject of [
    { ref, turn: 1 },
    { scope: ALL, about: { title: "All", scope: "" } },
  ]) {
    const { code } = await sharing.link(subject, { patterns: [] });
    const sent =
      JSON.stringify(await decodeShared(code)) + (await (await sharing.file(subject, { patterns: [] })).text());
    expect([sent.includes("Says sorry"), /zanzibar|assistant:sorry/.test(sent)]).toEqual([true, false]);
  }
  const { code } = await sharing.link({ scope: ALL, about: { title: "All", scope: "" } }, { patterns: [] });
  const other = await workspaceOf();
  await other.rows();
  expect((await (await other.workspace.sharing()).receive(code)).html).toMatch(/<text[^>]*>Says sorry/);

  expect((await restore(other.db, "backup", chunksOf(await backUp(db)))).checks).toEqual(["added"]);
  await reanalyse(other.db, () => {});
  expect(await other.found("sorry")).toBe("a");
});

test("the worker that computes slow figures counts a check as the workspace does", async () => {
  const { workspace, checking, rule } = await workspaceOf(CHATS);
  await checking.save(SORRY, true);
  await rule("b", false);
  await workspace.noticeChanges();
  const { blocks, instructions, settings, work, checks, outcomes } = await workspace.table();
  const own = await workspace.figure("overview", ALL, []);
  setChecks([]);
  const replica = new TableReplica();
  replica.hold(blocks.map(({ digests }, at) => [at, digests]));
  replica.update(
    blocks.map(({ dataset, index }, number) => ({ dataset, index, number })),
    { instructions, settings, work },
  );
  replica.takeChecks(...structuredClone([checks, outcomes]));
  expect(await replica.answer({ figure: "overview", options: [] }, [Uint8Array.of(1, 1, 1)])).toEqual(own);
  expect(own.kinds).toContainEqual(
    expect.objectContaining({ kind: "sorry", share: expect.objectContaining({ flagged: 1 }) }),
  );
});

test("turns like the marked ones rank first, and the saved check flags those down to the cut", async () => {
  const vouchers = [
    "We can offer a goodwill voucher.",
    "A voucher is offered as goodwill.",
    "Please accept this goodwill voucher.",
    "Your voucher has expired.",
  ];
  const { checking, rows, found } = await workspaceOf([
    ...CHATS,
    ...vouchers.map((reply, at) => chat(String(at), reply)),
  ]);
  const all = await rows();
  const idOf = ({ key }) => all.find((row) => row.key === key).id;
  const { terms, ranked } = await checking.rank({
    alike: [3, 4].map((at) => ({ key: all[at].key, turn: 1 })),
    unlike: [],
    datasets: [],
  });
  expect(ranked.map(idOf)).toEqual(["2", "3"]);
  await checking.save({ id: "voucher", title: "Voucher", like: { terms, least: ranked[0].likeness } }, true);
  expect([await found("voucher"), ranked[0].asAlike]).toEqual(["012", 3]);
});

test("selected text becomes a query on the part that holds it", async () => {
  const [{ messages }] = (await readRecords(refunds({ tasks: 1 }))).conversations;
  const selections = [
    ["refund is on\nmore", "assistant"],
    ["refund order", "user"],
    ["refund_order", "assistant"],
    ["delivered", "assistant"],
  ];
  expect(selections.map(([text, role]) => queryForText(text, messages, role).where)).toEqual([
    'assistant:"refund is on"',
    'user:"refund order"',
    "tool:refund_order",
    "result:delivered",
  ]);
});

test("imported checks may name those that are here, and stay ahead of those that name them", async () => {
  const db = openDatabase(`checks${serial++}`);
  const order = async () => (await db.checks.toCollection().sortBy("place")).map(({ id }) => id).join("");
  const [a, b, c] = [
    { id: "a", where: "assistant:x" },
    { id: "b", where: "assistant:y" },
    { id: "c", where: "kind:b" },
  ];
  await putChecks(db, [a, b, c]);
  await putChecks(db, [a, c]);
  expect(await order()).toBe("bac");
  await putChecks(db, [
    { id: "d", where: "kind:a" },
    { id: "e", where: "assistant:z" },
  ]);
  await putChecks(db, [{ ...a, title: "Edited" }]);
  expect(await order()).toBe("bacde");
});
