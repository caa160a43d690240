export const POLICY = "Call cancel_order only for the order that the user names.";

export const called = (id, name, given, result, content = null) => [
  {
    role: "assistant",
    content,
    tool_calls: [{ id, type: "function", function: { name, arguments: JSON.stringify(given) } }],
  },
  { role: "tool", tool_call_id: id, content: result },
];

/** A synthetic run that was to cancel order A100, and cancels `order`. */
export function orderRun(id, task, order) {
  return {
    id,
    task_id: task,
    score: Number(order === "A100"),
    expected_actions: [{ name: "cancel_order", arguments: { order_id: "A100" } }],
    messages: [
      { role: "system", content: POLICY },
      { role: "user", content: `Of my orders A100 and B200, cancel the first. This is about ${task}.` },
      ...called("1", "get_order", { order_id: "A1" }, "Error: order not found"),
      ...called("2", "cancel_order", { order_id: order }, `{"order_id": "${order}", "status": "cancelled"}`),
      { role: "assistant", content: "The order is cancelled." },
    ],
  };
}

export const UNEXPLAINED_RUN = {
  id: "unexplained",
  task_id: "hours",
  score: 0,
  messages: [
    { role: "system", content: POLICY },
    { role: "user", content: "When does the shop open?" },
    ...called("1", "get_hours", {}, "9 to 5"),
    { role: "assistant", content: "The shop opens at nine." },
  ],
};

/** Three tasks with a failed and a passing run each, and one failure that nothing explains. */
export const ORDERS = [
  ...["shoes", "books", "lamps"].flatMap((task) => [
    orderRun(`${task}-bad`, task, "B200"),
    orderRun(`${task}-good`, task, "A100"),
  ]),
  UNEXPLAINED_RUN,
];
