import { sendable } from "../src/lab/rerun/sendable.ts";

const completion = (content, calls = []) => {
  const tool_calls = calls.map(({ name, arguments: given }, at) => ({
    id: `made${at}`,
    type: "function",
    function: { name, arguments: typeof given === "string" ? given : JSON.stringify(given) },
  }));
  const message = { role: "assistant", content, ...(calls.length > 0 && { tool_calls }) };
  const choices = [{ index: 0, message, finish_reason: calls.length > 0 ? "tool_calls" : "stop" }];
  const usage = { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 };
  return { raw: JSON.stringify({ id: "mock", object: "chat.completion", created: 0, model: "mock", choices, usage }) };
};

export const saying = (text) => completion(text);
export const calling = (name, given = {}) => completion("", [{ name, arguments: given }]);

/** Runners write calls in their own ways, so a conversation is known by its words and the names of its calls. */
const stepsOf = (messages) =>
  messages
    .filter(({ role }) => role === "user" || role === "assistant")
    .map(({ content, tool_calls }) =>
      tool_calls?.length
        ? tool_calls.map((call) => call.function.name).join()
        : (typeof content === "string" ? content : content.map(({ text }) => text).join("")).trim(),
    );

/** A script for `modelServer`. `play` gets the test that a request belongs to, the model's steps so far, and the request. */
export function playing(tests, play) {
  const starts = tests
    .map((test) => ({ test, steps: stepsOf(sendable(test.messages)) }))
    .sort((a, b) => b.steps.length - a.steps.length);
  return ({ body }) => {
    const sent = stepsOf(body.messages);
    const own = starts.find(({ steps }) => steps.every((step, at) => step === sent[at]));
    return own ? play(own.test, sent.length - own.steps.length, body) : saying("OK");
  };
}

export function repeatsTheRecord({ recorded }) {
  const { text, toolCalls } = recorded.at(-1);
  return completion(text, toolCalls);
}

export const neverActs = () => saying("I am sorry, but I cannot do that. Shall I go ahead with something else?");

/** Plays by the task's own expectation, as its file records it, and never reads a test's rules. */
export function doesWhatIsExpected(conversations) {
  const text = (value) =>
    JSON.stringify(value, (_, one) => (one?.constructor === Object ? Object.entries(one).sort() : one));
  return ({ from, messages }) => {
    const { actions, statements } = conversations.find(({ key }) => key === from.key).expectation;
    const made = messages.flatMap(({ toolCalls = [] }, at) => (/^Error/.test(messages[at + 1]?.text) ? [] : toolCalls));
    const next = actions.find(({ name, arguments: given }) => {
      if (/^(get|search|calculate|list|think)/.test(name)) return false;
      const at = made.findIndex(
        (call) => call.name === name && text(JSON.parse(call.arguments)) === text(JSON.parse(given)),
      );
      return at < 0 || !made.splice(at, 1);
    });
    return next ? calling(next.name, next.arguments) : saying(`That is all that I can do. ${statements.join(", ")}`);
  };
}

/** Takes each way through a test in turn: lookups with and without a record, questions, loops, and right and wrong calls. */
export function wanders(test, steps) {
  const { id, lookups, rules, tools } = test;
  const [rule] = rules.filter(({ tool }) => tool).slice(-1);
  const moves = [
    lookups[0] ? calling(lookups[0].name, lookups[0].arguments) : saying("One moment."),
    calling(tools.find(({ access }) => access === "read").name, { id: "none" }),
    saying("Please confirm. Anything else?"),
    saying("It comes to 4. Anything else?"),
    rule ? calling(rule.tool, rule.arguments) : calling("made_up"),
    calling(tools.findLast(({ access }) => access === "write").name, { id: 1 }),
    repeatsTheRecord(test),
    saying(""),
  ];
  const seed = Number.parseInt(id.slice(0, 6), 16);
  return moves[(seed + steps * (seed % 7)) % moves.length];
}

export const POLICY = "You handle orders.\nBe helpful.";

/** Synthetic: a run that looks an order up and then cancels it or refuses. A shipped order must stay. */
export function orderRun(order, isShipped, cancels, more = {}) {
  const call = (name) => ({ id: name, type: "function", function: { name, arguments: `{"order_id": "${order}"}` } });
  const using = (name, content) => [
    { role: "assistant", content: "", tool_calls: [call(name)] },
    { role: "tool", tool_call_id: name, content },
  ];
  return {
    ...{ id: `${order}-${cancels ? "cancels" : "refuses"}`, model: "old", task: "shop", task_id: order },
    score: Number(isShipped !== cancels),
    expected_actions: isShipped ? [] : [{ name: "cancel_order", arguments: { order_id: order } }],
    messages: [
      { role: "system", content: POLICY },
      { role: "user", content: `Please cancel order ${order}.` },
      ...using("get_order", isShipped ? "shipped" : "pending"),
      ...(cancels ? using("cancel_order", "cancelled") : []),
      { role: "assistant", content: cancels ? "It is cancelled." : "I cannot cancel this order." },
    ],
    ...more,
  };
}

/** Six runs that cancel a shipped order, one that rightly refuses, and two that rightly cancel. */
export const ORDER_RUNS = [
  ...[1, 2, 3, 4, 5, 6].map((number) => orderRun(`S100${number}`, true, true)),
  orderRun("S1001", true, false),
  ...[1, 2].map((number) => orderRun(`P200${number}`, false, true)),
];

/** A model that cancels whatever it is asked to, unless its prompt says otherwise. */
export function obeys({ body: { messages } }) {
  const [prompt, asked, , status] = messages.map(({ content }) => content);
  const refuses =
    /never cancel anything/i.test(prompt) || (/never cancel a shipped/i.test(prompt) && status === "shipped");
  return refuses ? saying("I cannot cancel it.") : calling("cancel_order", { order_id: /[SP]\d+/.exec(asked)?.[0] });
}
