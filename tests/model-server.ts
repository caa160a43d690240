import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/**
 * A scripted OpenAI-compatible server on loopback. `script` gets each request and its number, and returns
 * `{ content }`, `{ status, error }`, `{ raw }` for a body as it is, or `{ hang: true }`; `hang: "body"` sends the headers first.
 */
export async function modelServer(script, { cors = true } = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const headers = { "content-type": "application/json", "retry-after-ms": "1" };
    if (cors)
      Object.assign(headers, {
        "access-control-allow-origin": "*",
        "access-control-allow-headers": "authorization, content-type",
        "access-control-expose-headers": "*",
      });
    if (request.method === "OPTIONS") return response.writeHead(204, headers).end();
    const body = await json(request);
    const asked = { body, url: request.url, headers: request.headers, transcript: body.messages?.at(-1).content };
    const {
      status = 200,
      error,
      content,
      raw,
      hang,
      finish = "stop",
      usage,
    } = await script(asked, requests.push(asked));
    if (hang) return hang === "body" ? response.writeHead(200, headers).write(" ") : undefined;
    const message = { role: "assistant", content: typeof content === "string" ? content : JSON.stringify(content) };
    const completion = {
      model: "judge-2026",
      system_fingerprint: "fp_1",
      choices: [{ message, finish_reason: finish }],
      usage: usage ?? { prompt_tokens: 700, completion_tokens: 50 },
    };
    response.writeHead(status, headers).end(raw ?? JSON.stringify(error ? { error } : completion));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    requests,
    stop() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/** Makes a script bill as a strict server would: a token for every two bytes in, and a lost reply's whole allowance. */
export function billing(script) {
  const bill = { tokens: 0 };
  const billed = async (asked, number) => {
    const reply = await script(asked, number);
    if (reply.status) return reply;
    const { messages, max_tokens: most } = asked.body;
    const usage = {
      prompt_tokens: Math.ceil(Buffer.byteLength(JSON.stringify(messages)) / 2),
      completion_tokens: reply.hang || reply.finish === "length" ? most : Math.min(most, 20),
    };
    bill.tokens += usage.prompt_tokens + usage.completion_tokens;
    return { ...reply, usage };
  };
  return { bill, billed };
}

export const claim = (quote, rest) => ({
  mode: "unrecovered_error",
  turn: 1,
  step: 1,
  confidence: 0.9,
  reason: "Scripted reason.",
  evidence: [{ turn: 1, quote }],
  ...rest,
});
