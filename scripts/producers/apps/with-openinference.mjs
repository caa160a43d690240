import { OpenAIInstrumentation } from "@arizeai/openinference-instrumentation-openai";
import { NodeSDK } from "@opentelemetry/sdk-node";
import OpenAI from "openai";
import scenario from "./scenario.json" with { type: "json" };

// This app names no session, so only the history that each call repeats shows that its traces are one conversation.
const instrumentation = new OpenAIInstrumentation();
const sdk = new NodeSDK({ autoDetectResources: false, instrumentations: [instrumentation] });
sdk.start();
instrumentation.manuallyInstrument(OpenAI);
const parameters = { type: "object", properties: { order_id: { type: "string" } } };
const tools = [{ type: "function", function: { name: "lookup_order", parameters } }];
const messages = [{ role: "system", content: scenario.system }];
for (const { prompt, result } of scenario.turns) {
  messages.push({ role: "user", content: prompt });
  while (messages.at(-1).role !== "assistant") {
    const { choices } = await new OpenAI().chat.completions.create({ model: "gpt-4o-mini", messages, tools });
    const [{ message }] = choices;
    const results = (message.tool_calls ?? []).map(({ id }) => ({ role: "tool", tool_call_id: id, content: result }));
    messages.push(message, ...results);
  }
}
await sdk.shutdown();
