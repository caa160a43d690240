import { openai } from "@ai-sdk/openai";
import { NodeSDK } from "@opentelemetry/sdk-node";
import { generateText, stepCountIs, streamText, tool } from "ai";
import { z } from "zod";
import scenario from "./scenario.json" with { type: "json" };

const sdk = new NodeSDK({ autoDetectResources: false });
sdk.start();
const lookup_order = tool({
  inputSchema: z.object({ order_id: z.string() }),
  execute: ({ order_id }) => scenario.turns.find(({ order }) => order === order_id).result,
});
const messages = [];
for (const [at, { prompt }] of scenario.turns.entries()) {
  messages.push({ role: "user", content: prompt });
  const result = await (at === 1 ? streamText : generateText)({
    model: openai.chat("gpt-4o-mini"),
    system: scenario.system,
    messages,
    tools: { lookup_order },
    stopWhen: stepCountIs(3),
    experimental_telemetry: { isEnabled: true, metadata: { sessionId: scenario.session } },
  });
  messages.push(...(await result.response).messages);
}
await sdk.shutdown();
