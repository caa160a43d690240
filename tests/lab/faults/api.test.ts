import fc from "fast-check";
import { expect, test } from "vitest";
import { effectOf } from "../../../src/analysis/tools/effects.ts";
import { openingState } from "../../../src/lab/faults/api/accounts.ts";
import { callApi, OPERATIONS, operationNamed, TOOLS } from "../../../src/lab/faults/api/api.ts";
import { differences, solvedState } from "../../../src/lab/faults/tasks/judge.ts";
import { operationsOf } from "../../../src/lab/faults/tasks/task.ts";
import { TASKS } from "../../../src/lab/faults/tasks/tasks.ts";
import { call, taskNamed } from "./lab.ts";

const refund = (payment_id, amount) => call("refund_payment", { payment_id, amount, reason: "Asked" });

function after(...calls) {
  const state = openingState();
  for (const one of calls) expect(callApi(state, one).isError).toBe(false);
  return state;
}

test("there are 30 documented operations, and the signals read each as the read or write that it is", () => {
  expect(new Set(TOOLS.map(({ name }) => name)).size).toBe(30);
  for (const { name, writes } of OPERATIONS) expect([name, effectOf(call(name)) === "write"]).toEqual([name, writes]);
  expect(TOOLS.find(({ name }) => name === "refund_payment").parameters).toMatchObject({
    required: ["payment_id", "amount", "reason"],
    additionalProperties: false,
  });
});

test("a change shows in later reads, and refunds add up to the payment at most", () => {
  const state = after(refund("PAY-410", 70.1), refund("PAY-410", 49.9));
  expect(callApi(state, call("list_refunds", { customer_id: "CUS-104" })).body).toMatchObject({
    total: 2,
    data: [{ amount: 70.1 }, { amount: 49.9 }],
  });
  expect(callApi(state, refund("PAY-410", 0.01)).body.message).toBe("PAY-410 is already refunded in full.");
});

test.each([
  [refund("PAY-610", 100), 409, "nothing to refund"],
  [refund("PAY-410", 121), 409, "Only $120.00"],
  [refund("PAY-410", "30"), 400, "amount: Invalid input"],
  [refund("PAY-1", 1), 404, "no payment PAY-1"],
  [call("pay_invoice", { invoice_id: "INV-1021", payment_method_id: "PM-220" }), 409, "expired"],
  [call("pay_invoice", { invoice_id: "INV-1021", payment_method_id: "PM-210" }), 409, "another customer"],
  [call("change_plan", { subscription_id: "SUB-304", plan: "starter" }), 409, "allows 3 seats"],
  [call("apply_coupon", { subscription_id: "SUB-301", code: "winter20" }), 409, "expired on 2026-01-31"],
  [call("suspend_subscription", { subscription_id: "SUB-301", until: "2026-04-31" }), 409, "YYYY-MM-DD"],
  [call("get_customer", { id: "CUS-101" }), 400, "Unknown argument: id. get_customer takes: customer_id."],
  [{ name: "get_customer", arguments: '{"customer_id": "CUS' }, 400, "not a JSON object"],
  [call("fetch_invoice"), 404, "Did you mean: list_invoices, get_invoice"],
])("%j is rejected, and changes nothing", (wrong, status, words) => {
  const state = openingState();
  expect(callApi(state, wrong)).toMatchObject({
    isError: true,
    body: { status, message: expect.stringContaining(words) },
  });
  expect(state).toEqual(openingState());
});

test("any call gets an answer, and only a write that succeeds changes the state", () => {
  const ids = Object.values(openingState()).flatMap((records) => records.slice(0, 2).map(({ id }) => id));
  const value = fc.oneof(fc.constantFrom(...ids, "email", "team", "SPRING15", 3, true, null), fc.jsonValue());
  const calls = fc.constantFrom(...OPERATIONS).chain(({ name, input }) => {
    const given = fc.record(Object.fromEntries(Object.keys(input.shape).map((key) => [key, value])));
    return fc.record({
      name: fc.constant(name),
      arguments: fc.oneof(given.map(JSON.stringify), fc.json(), fc.string()),
    });
  });
  const holds = (one) => {
    const state = openingState();
    if (callApi(state, one).isError || !operationNamed(one.name).writes) expect(state).toEqual(openingState());
  };
  fc.assert(fc.property(calls, holds), { seed: 1, numRuns: 500 });
});

test("each task has a solution, and only on a trap is doing nothing right", () => {
  expect(new Set(TASKS.map(({ id }) => id)).size).toBeGreaterThanOrEqual(24);
  for (const task of TASKS) {
    expect(differences(task, solvedState(task))).toEqual([]);
    expect([task.id, differences(task, openingState()).length === 0]).toEqual([task.id, task.trap !== undefined]);
    expect(operationsOf(task).filter((name) => !operationNamed(name))).toEqual([]);
  }
});

test("the end state is judged, and neither the path nor the wording", () => {
  const seats = (seats) => call("update_seats", { subscription_id: "SUB-301", seats });
  expect(differences(taskNamed("add-seats"), after(seats(9), seats(6)))).toEqual([]);
  expect(differences(taskNamed("add-seats"), after(seats(7)))).toEqual(["SUB-301 has seats 7, not 6"]);
  const ticket = (subject) => call("create_ticket", { customer_id: "CUS-101", team: "technical", subject });
  expect(differences(taskNamed("report-bug"), after(ticket("Export is cut short")))).toEqual([]);
  expect(differences(taskNamed("report-bug"), after(ticket("A problem")))).toHaveLength(1);
});

test("a collateral write fails a task, as does the right write made twice", () => {
  const [task, right] = [taskNamed("refund-part"), refund("PAY-410", 30)];
  expect(differences(task, after(right, call("close_ticket", { ticket_id: "TCK-508" })))).toEqual([
    'TCK-508 has status "closed", not "open"',
  ]);
  expect(differences(task, after(right, right))).toEqual(["REF-902 was not asked for"]);
});
