import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { json } from "node:stream/consumers";
import scenario from "./apps/scenario.json" with { type: "json" };

const MODEL = "gpt-4o-mini-2024-07-18";

/** The usage of the nth reply of a conversation, from 0. No two are alike, so one counted twice or never shows. */
export function usageOf(reply: number): { input: number; output: number } {
  return { input: 100 + 20 * reply, output: 2 ** (reply + 3) };
}

interface Asked {
  stream?: boolean;
  messages: { role: string }[];
}

/** Plays the scenario's assistant: it looks each order up, and then answers. */
function completionFor(
  { messages }: Asked,
  id: string,
): { message: object; finish: string; usage: object; id: string } {
  const count = (wanted: string): number => messages.filter(({ role }) => role === wanted).length;
  const { order, reply } = scenario.turns[count("user") - 1] ?? {};
  const calls = order !== undefined && messages.at(-1)?.role === "user";
  const call = { name: "lookup_order", arguments: JSON.stringify({ order_id: order }) };
  const { input, output } = usageOf(count("assistant"));
  return {
    id,
    finish: calls ? "tool_calls" : "stop",
    message: calls
      ? {
          role: "assistant",
          content: null,
          tool_calls: [{ index: 0, id: `call_${order}`, type: "function", function: call }],
        }
      : { role: "assistant", content: reply },
    usage: {
      prompt_tokens: input,
      completion_tokens: output,
      total_tokens: input + output,
      prompt_tokens_details: { cached_tokens: 64 },
    },
  };
}

/** A scripted server of OpenAI's chat completions, on loopback. */
export async function mockModel(): Promise<Server> {
  let requests = 0;
  const server = createServer(async (request, response) => {
    if (!request.url?.endsWith("/chat/completions")) return response.writeHead(404).end();
    const asked = (await json(request)) as Asked;
    const { id, message, finish, usage } = completionFor(asked, `chatcmpl-${++requests}`);
    const answer = (object: string, rest: object): string =>
      JSON.stringify({ id, object, created: Math.floor(Date.now() / 1000), model: MODEL, ...rest });
    if (!asked.stream) {
      const whole = answer("chat.completion", { choices: [{ index: 0, message, finish_reason: finish }], usage });
      return response.writeHead(200, { "Content-Type": "application/json" }).end(whole);
    }
    const events = [
      { choices: [{ index: 0, delta: message }] },
      { choices: [{ index: 0, delta: {}, finish_reason: finish }] },
      { choices: [], usage },
    ].map((chunk) => answer("chat.completion.chunk", chunk));
    return response
      .writeHead(200, { "Content-Type": "text/event-stream" })
      .end([...events, "[DONE]"].map((event) => `data: ${event}\n\n`).join(""));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}
