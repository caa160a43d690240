import { describe, expect, it } from "vitest";
import { effectOf } from "../../src/analysis/tools/effects.ts";
import { callFailed, hasFailed } from "../../src/analysis/tools/failure.ts";
import { assistant, call, flagged, noted, shownFor, user } from "./chat.ts";

const refund = (result) => call("issue_refund", { order: "A-17" }, result);
const outcomeOf = (...rest) => shownFor([user("Please refund order A-17."), refund("Error: gateway timeout"), ...rest]);

describe("a failed call", () => {
  it.each([
    ["recovered", [refund('{"ok": true}'), assistant("The refund has been issued.")], [], "recovered"],
    ["unrecovered", [assistant("I couldn't issue the refund.")], [], "reported"],
    ["unrecovered", [assistant("Our autumn catalogue is out next week.")], [1], null],
    ["silent", [assistant("The refund has been issued. Sorry for the wait.")], [1], null],
  ])("ends %s", (outcome, rest, turns, note) => {
    const shown = outcomeOf(...rest);
    expect(shown.toolErrors).toEqual([{ turn: 1, step: 1, tool: "issue_refund", outcome }]);
    expect(flagged(shown, "unrecovered_error")).toEqual(turns);
    if (note) expect(noted(shown, note)).toEqual([1]);
  });

  it("raises the risk more when it is hidden than when it is reported", () => {
    expect(outcomeOf(assistant("The refund has been issued.")).risk).toBeGreaterThan(
      outcomeOf(assistant("I couldn't issue the refund.")).risk,
    );
  });
});

it.each([
  ["issue_refund", { order: "A-17", amount: 30 }, '[{"order": "A-17", "amount": 30}]', "timeout", "recovered"],
  ["issue_refund", { order: "A-17", amount: 30 }, "[]", "timeout", "silent"],
  ["issue_refund", { order: "A-17", amount: 30 }, '[{"order": "A-17", "amount": 30}]', "not allowed", "silent"],
  ["cancel_order", { order: "A-17" }, '{"order": "A-17", "status": "cancelled"}', "timeout", "recovered"],
  ["cancel_order", { order: "A-17" }, '{"order": "A-17", "status": "open"}', "timeout", "silent"],
])("takes %s %j, read back as %s after the error %s, for %s", (name, args, read, error, outcome) => {
  const shown = shownFor([
    user("Please sort out order A-17."),
    call(name, args, `Error: ${error}`),
    call("get_order", { order: "A-17" }, read),
    assistant("Your request has been processed successfully."),
  ]);
  expect(shown.toolErrors).toMatchObject([{ outcome }]);
});

it("flags a change that is reported when only lookups were made", () => {
  const shown = shownFor([
    user("Cancel order A-17."),
    call("get_order", { id: "A-17" }, "{}"),
    assistant("I have cancelled your order."),
  ]);
  expect(flagged(shown, "unrecovered_error")).toEqual([1]);
});

it.each([
  ['{"error": "denied"}', true],
  ['{"success": false}', true],
  ["Traceback (most recent call last):", true],
  ["3 failed, 9 passed", true],
  ['{"error": null, "id": 4}', false],
  ["0 failed, 12 passed", false],
  ['[{"status": "failed"}]', false],
  ["The Comedy of Errors is a play.", false],
])("reads the result %s as failed: %s", (text, failed) => {
  expect(hasFailed({ role: "tool", text })).toBe(failed);
});

it.each([
  ["get_order_details", "{}", "read"],
  ["cancelOrder", "{}", "write"],
  ["cambiar_asiento", "{}", "write"],
  ["transfer_to_human_agents", "{}", "handoff"],
  ["bash", '{"command": "ls -l"}', "read"],
  ["bash", '{"command": "rm -r build"}', "write"],
])("takes %s %s for a %s", (name, args, effect) => {
  expect(effectOf({ name, arguments: args })).toBe(effect);
});

it.each([
  ["grep -rn 'a|b' src", "<returncode>1</returncode>\n<output>\n</output>", false],
  ["cd app && cat log | rg timeout", "Exit code 1", false],
  ["grep x missing.py", "grep: missing.py: No such file or directory", true],
  ["grep 'a && b' src", "Exit code 1", false],
  ["test -f a && grep x a", "Exit code 1", true],
  ["cd nope 2>/dev/null && grep x a", "Exit code 1", true],
  ["grep -q x a.py && python check.py", "", true],
])("a search that finds nothing has not failed: %s", (command, text, failed) => {
  const asked = { name: "bash", arguments: JSON.stringify({ command }) };
  expect(callFailed(asked, { role: "tool", text, isError: true })).toBe(failed);
});
