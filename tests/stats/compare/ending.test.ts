import { expect, test } from "vitest";
import { read } from "../../../src/index.ts";
import { endingOf } from "../../../src/transcript/ending.ts";
import { assistant, user } from "../../build.ts";

test.each([
  ["crash", [{ error: "boom" }, { "error.message": "x" }, { termination_reason: "agent_error" }, { ended: "error" }]],
  ["limit", [{ finish_reason: "length" }, { stop_reason: "MAX_TOKENS" }, { termination_reason: "too_many_errors" }]],
  [
    "limit",
    [{ limit: "message" }, { exit_status: "submitted (exit_cost)" }, { ended: "step_cap" }, { truncated: true }],
  ],
  ["filter", [{ finish_reason: "content_filter" }, { finishReason: "SAFETY" }]],
  [null, [{}, { error: false }, { error: "None" }, { finish_reason: "stop" }, { limit: 10 }, { tool_error: "x" }]],
  [null, [{ "order.status": "cancelled" }, { status: "escalated" }, { status: "failed" }, { truncated: false }]],
])("%s: %j", (ending, records) => expect(records.map(endingOf)).toEqual(records.map(() => ending)));

test.each([
  ["a long traceback", { messages: [user("Hi"), assistant("Hello")], error: "Traceback ".repeat(90) }],
  [
    "a failed call",
    { request: { model: "m", messages: [user("Hi")] }, response: { error: { message: "Overloaded" } } },
  ],
])("%s is read as a crash", async (_, record) => {
  const { value } = await read(JSON.stringify(record)).next();
  expect(endingOf(value.metadata)).toBe("crash");
});
