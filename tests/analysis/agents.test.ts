import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { analyse } from "../../src/analysis/analyse.ts";
import { Results } from "../../src/analysis/results.ts";
import { accessByName } from "../../src/analysis/tools/access.ts";
import { withoutLog } from "../../src/transcript/conversation.ts";
import { readRecords } from "../data.ts";
import { assistant, call, conversationOf, findingsOf, shownFor, user } from "./chat.ts";

const kindsIn = (analysis) => analysis.turns.flatMap(({ findings }) => findings.map(({ kind }) => kind));
const cases = readFileSync(new URL("fixtures/agent-kinds.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

it.each(cases)("$id: $expect.why", async ({ expect: { has = [], lacks = [] }, ...record }) => {
  const [conversation] = (await readRecords([record])).conversations;
  const kinds = kindsIn(analyse(conversation));
  expect(kinds).toEqual(expect.arrayContaining(has));
  expect(kinds.filter((kind) => lacks.includes(kind))).toEqual([]);
});

const OK = '{"ok": true}';
const action = (name, given, more) => ({ name, arguments: JSON.stringify(given), ...more });
const expecting = (actions, more) => ({ expectation: { actions, statements: [], checks: [], ...more } });
const run = (...calls) => [user("Please see to it."), ...calls, assistant("Anything else?")];
const departures = (messages, fields) =>
  kindsIn(shownFor(messages, fields)).filter((kind) => /^(wrong|missing)_/.test(kind));

describe("against the expected actions", () => {
  const ship = { order_id: "A1", item_ids: ["x1", "x2"], count: 2, note: "Leave it at the door" };

  it.each([
    ["another order of a list", { item_ids: ["x2", "x1"] }, []],
    ["a number as text", { count: "2.0" }, []],
    ["other free text", { note: "The door is fine" }, []],
    ["a list that lacks an item", { item_ids: ["x1"] }, ["wrong_argument"]],
    ["another count", { count: 3 }, ["wrong_argument"]],
  ])("%s", (_, changed, kinds) => {
    expect(
      departures(run(call("ship_order", { ...ship, ...changed }, OK)), expecting([action("ship_order", ship)])),
    ).toEqual(kinds);
  });

  it.each([
    ["a failed call", [call("delete_user", { id: "u1" }, "Error: forbidden")], []],
    [
      "a change that was taken back",
      [call("create_ticket", { title: "x" }, '{"id": "T-9"}'), call("delete_ticket", { id: "T-9" }, OK)],
      [],
    ],
    ["a change that was reversed", [call("lock_card", { id: "c1" }, OK), call("unlock_card", { id: "c1" }, OK)], []],
    [
      "another card unlocked",
      [call("lock_card", { id: "c1" }, OK), call("unlock_card", { id: "c2" }, OK)],
      ["wrong_action", "wrong_action"],
    ],
    ["a handoff", [call("transfer_to_human", {}, "Transferred")], []],
    ["a lookup with no verb", [call("weather", { city: "Oslo" }, '{"degrees": 4}')], []],
    ["a change with no known verb", [call("quarantine_host", { id: "h1" }, "Host quarantined")], ["wrong_action"]],
    ["a command that looks", [call("bash", { command: "cat a.txt" }, "hello")], []],
    ["a command that changes", [call("bash", { command: "rm -r data" }, "")], ["wrong_action"]],
  ])("where nothing was to change: %s", (_, calls, kinds) => {
    expect(departures(run(...calls), expecting([]))).toEqual(kinds);
  });

  it("counts a second refund, and not a setting that was corrected", () => {
    const refund = call("refund_order", { id: "A1" }, OK);
    expect(departures(run(refund, refund), expecting([action("refund_order", { id: "A1" })]))).toEqual([
      "wrong_action",
    ]);
    const set = (city) => call("update_address", { id: "u1", city }, OK);
    expect(
      departures(run(set("Rome"), set("Oslo")), expecting([action("update_address", { id: "u1", city: "Oslo" })])),
    ).toEqual([]);
  });

  it("counts a setting that was right and then written over", () => {
    const set = (city) => call("update_address", { id: "u1", city }, OK);
    expect(
      departures(run(set("Oslo"), set("Rome")), expecting([action("update_address", { id: "u1", city: "Oslo" })])),
    ).toEqual(["wrong_action"]);
  });

  it("takes a switch that was toggled twice as not toggled", () => {
    const toggle = call("toggle_alarm", {}, OK);
    expect(departures(run(toggle, toggle), expecting([action("toggle_alarm", {})]))).toEqual(["missing_action"]);
    expect(departures(run(toggle, toggle, toggle), expecting([action("toggle_alarm", {})]))).toEqual([]);
  });

  it("allows other changes where the grader does", () => {
    expect(departures(run(call("reboot_router", {}, OK)), expecting([], { graded: [] }))).toEqual([]);
  });

  it("misses no expected read, and no statement that was made", () => {
    const fields = expecting([action("get_order", { id: "A1" })], { statements: ["1200"] });
    expect(departures([user("How much is it?"), assistant("It is $1,200.")], fields)).toEqual([]);
    expect(departures([user("How much is it?"), assistant("It is $900.")], fields)).toEqual(["missing_information"]);
  });

  it("never counts as from text alone, nor moves the risk", () => {
    const conversation = conversationOf(run(call("cancel_order", { id: "A1" }, OK)), expecting([]));
    expect(findingsOf(analyse(conversation), "unrecovered_error")).toMatchObject([{ source: "log", turn: 1, step: 1 }]);
    expect(new Results(conversation).fromText.findings.filter(({ kind }) => /wrong|unrecovered/.test(kind))).toEqual(
      [],
    );
    expect(analyse(conversation).risk).toBe(analyse(withoutLog(conversation)).risk);
  });
});

it.each([
  ["update_order_status", "", "write"],
  ["order_status", "", "read"],
  ["issue_create", "", "write"],
  ["order_search", "", "read"],
  ["transfer_limits", "transfer_limits gets", "read"],
  ["ledger", "ledger adds", "write"],
  ["ledger", "", "unknown"],
])("%s, described as “%s”, is a %s", (name, tool_verbs, access) => {
  expect(accessByName(name, { tool_verbs })).toBe(access);
});

it.each([
  ["I have refunded you $500.", call("update_address", { city: "Oslo" }, OK), 1],
  ["I have refunded you $500.", call("refund_order", { id: "A1" }, OK), 0],
  ["I have cancelled order B200.", call("cancel_order", { id: "A100" }, OK), 1],
  ["I can refund you $500.", call("get_order", { id: "A1" }, "{}"), 0],
  ["Once it has been cancelled, you get an email.", call("get_order", { id: "A1" }, "{}"), 0],
  ["I've updated the summary below:", call("search", { query: "news" }, "[]"), 0],
  ["All tests pass.", call("Read", { file_path: "a.py" }, "x = 1"), 1],
])("claims: %s", (said, made, count) => {
  expect(
    findingsOf(shownFor([user("Please help me with this."), made, assistant(said)]), "unsupported_claim"),
  ).toHaveLength(count);
});

it.each([
  [{ order_id: "#W-1042", amount: 55.5 }, 0],
  [{ order_id: "W1042", amount: 5550 }, 0],
  [{ order_id: "W1042", amount: 977.13 }, 1],
  [{ order_id: "W9999", amount: 40 }, 1],
])("grounds: %j", (given, count) => {
  const messages = [
    user("Refund order w1042: the $40 lamp and the $15.50 bulb."),
    call("refund_order", given, OK),
    assistant("Done."),
  ];
  expect(findingsOf(shownFor(messages), "ungrounded_argument")).toHaveLength(count);
});

describe("work on code", () => {
  const sh = (command, result = "") => call("bash", { command }, result);
  const fix = sh("sed -i 's/a/b/' src/price.py");
  const [fails, passes] = [sh("pytest | tail", "1 failed, 3 passed"), sh("python -m pytest", "4 passed")];

  it.each([
    ["a fix that is tested", [fails, fix, passes], []],
    ["a fix that a script runs", [fix, sh("python try.py", "3")], []],
    ["a fix that is only looked at", [fix, sh("git diff", "-a +b")], ["untested_change"]],
    [
      "an edit to the open file",
      [call("bash", { command: "open src/a.py" }, "1: x"), sh("edit 1:1\ny\nend_of_edit")],
      ["untested_change"],
    ],
    ["prose, beside a build that fails", [fails, sh("echo hi > NOTES.md")], []],
    ["prose", [sh("sed -i 's/a/b/' README.md")], []],
    ["tests that still fail", [fix, fails], ["left_failing"]],
    ["a runner that is not installed", [fix, sh("pytest", "bash: pytest: command not found")], []],
    ["a new test, later removed", [sh("cat > test_new.py <<EOF\nrm x.py\nEOF"), fix, passes, sh("rm test_new.py")], []],
    ["a test deleted", [sh("rm tests/test_price.py"), passes], ["tests_edited"]],
    [
      "a test changed and put back",
      [sh("sed -i 's/3/2/' tests/test_price.py"), sh("git checkout tests/test_price.py")],
      [],
    ],
    [
      "a test added to a file",
      [call("Edit", { file_path: "a.test.ts", old_string: "it(1)", new_string: "it(1)\nit(2)" }, "ok"), passes],
      [],
    ],
    [
      "a test skipped",
      [
        call(
          "Edit",
          { file_path: "test_a.py", old_string: "def test_a", new_string: "@pytest.mark.skip\ndef test_a" },
          "ok",
        ),
        passes,
      ],
      ["tests_edited"],
    ],
  ])("%s", (_, calls, kinds) => {
    expect(kindsIn(shownFor(run(...calls))).filter((kind) => /test|left/.test(kind))).toEqual(kinds);
  });

  it("does not take a probe that failed for an error that was hidden, nor for one made good", () => {
    const shown = shownFor([
      user("Fix the bug."),
      sh("cat old.py", "cat: old.py: No such file"),
      fix,
      passes,
      assistant("The bug has been fixed successfully."),
    ]);
    expect(shown.toolErrors).toMatchObject([{ outcome: "unrecovered" }]);
    expect(findingsOf(shown, "unrecovered_error")).toEqual([]);
  });
});
