import "fake-indexeddb/auto";
import { afterEach, expect, test, vi } from "vitest";
import { allKinds, registerKind } from "../../src/analysis/kinds/registry.ts";
import { annotate, summarise } from "../../src/index.ts";
import { promptFor } from "../../src/lab/judge/prompt.ts";
import { openDatabase } from "../../src/store/database.ts";
import { importFiles } from "../../src/store/import.ts";
import { reanalyse } from "../../src/store/reanalyse.ts";
import { Workspace } from "../../src/store/workspace.ts";
import { splitTurns } from "../../src/transcript/turns.ts";
import { jsonl, readRecords } from "../data.ts";
import { MANY_KINDS, runsSaying } from "../many-kinds.ts";

const ALL = { filter: {}, search: "", pick: {}, order: "file" };
const removals = [];
const register = (...kinds) => removals.push(...kinds.map(registerKind));
const removeAll = () => {
  for (const remove of removals.splice(0)) remove();
};
afterEach(removeAll);

let serial = 0;
async function workspaceOf(records) {
  const db = openDatabase(`kinds${serial++}`);
  const files = [{ name: "a", blob: new Blob([jsonl(records)]) }];
  await importFiles(db, { id: "d", name: "set", files, keepCopies: false }, () => {});
  const workspace = new Workspace(db);
  const found = async (kind) => {
    workspace.noticeChanges();
    return (await workspace.list({ ...ALL, filter: { kind: [kind] } }, 0, 100)).rows;
  };
  return { db, workspace, found };
}

test("the four modes come first, and an id cannot be taken twice or be unfit for a query", () => {
  register(MANY_KINDS[0]);
  const groups = allKinds().map(({ group }) => group ?? "other");
  expect(groups.filter((group, at) => group !== groups[at - 1])).toEqual(["modes", "other", "calls"]);
  expect(() => registerKind(MANY_KINDS[0])).toThrow(/already/);
  expect(() => registerKind({ ...MANY_KINDS[0], id: "a:b" })).toThrow(/only lower-case/);
});

test("only a kind that is new or whose version changed is run again, and one that is gone leaves no finding", async () => {
  const [steady, changing] = [58, 59].map((at) => ({ ...MANY_KINDS[at], find: vi.fn(MANY_KINDS[59].find) }));
  register(steady, changing);
  const { db, found } = await workspaceOf(runsSaying(4, "a"));
  const before = await found("says_58");
  expect([before.length, steady.find.mock.calls.length]).toEqual([4, 30]);

  removeAll();
  const find = vi.fn(() => [{ turn: 1, step: 1 }]);
  register(steady, { ...changing, version: 2, find });
  await reanalyse(db, () => {});
  expect([steady.find.mock.calls.length, find.mock.calls.length]).toEqual([30, 30]);
  expect(await found("says_59")).toHaveLength(30);
  const [after] = await found("says_58");
  expect(after.findings.map(({ kind, turn, step }) => `${kind} ${turn}.${step}`)).toEqual([
    "says_58 2.1",
    "says_58 2.2",
    "says_59 1.1",
  ]);
  expect([after.risk, after.applies, after.signals]).toEqual([before[0].risk, before[0].applies, before[0].signals]);

  removeAll();
  await reanalyse(db, () => {});
  expect(await found("says_59")).toEqual([]);
});

test("a ruling on one step leaves the turn's other finding open", async () => {
  register(...MANY_KINDS);
  const { workspace, found } = await workspaceOf(runsSaying(1, "a"));
  const [{ key }] = await found("says_59");
  const reject = (step) =>
    workspace.remark(key, "Ana", [{ kind: "mode", mode: "says_59", turn: 2, step, present: false }], "set");
  await reject(2);
  expect((await found("says_59"))[0].findings).toMatchObject([{ kind: "says_59", turn: 2, step: 1 }]);
  expect((await workspace.figure("review", ALL, [])).reviewed).toBe(0);
  await reject(1);
  expect(await found("says_59")).toEqual([]);
  expect(await workspace.figure("review", ALL, [])).toMatchObject({
    reviewed: 1,
    detectors: { 4: { flags: 2, rejected: 2 } },
  });
});

test("a registered kind is in annotated lines, which carry it into a summary, and is put to the judge", async () => {
  const find = vi.fn(MANY_KINDS[59].find);
  register({ ...MANY_KINDS[59], find });
  const { conversations } = await readRecords(runsSaying(3, "a"));
  const lines = conversations.map((one) => annotate(one));
  expect(lines[0].turns[1]).toMatchObject({ findings: [], flags: [{ kind: "says_59", step: 1 }, { step: 2 }] });
  find.mockClear();
  const { kinds } = await summarise((await readRecords(lines)).conversations);
  expect(kinds).toMatchObject([
    { kind: "says_59", flagged: 3, applicable: 30, byTurn: [{ flagged: 0 }, { flagged: 3 }] },
  ]);
  expect(find).not.toHaveBeenCalled();
  const [system] = promptFor(splitTurns(conversations[0].messages), null).messages;
  expect(system.content).toContain("says_59: the assistant says the number 59.");
});
