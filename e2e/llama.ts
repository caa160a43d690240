import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect } from "@playwright/test";

const GGUF = process.env.TURNSCOPE_TEST_GGUF;

export const NEEDS_LLAMA = "needs it on PATH and TURNSCOPE_TEST_GGUF, skipped without";
export const hasLlama = () => Boolean(GGUF) && spawnSync("llama-server", ["--version"]).status === 0;

/** A real llama-server on loopback, which wants this key. */
export async function llamaServer(key, model = GGUF, context = 8192) {
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const flags = `--host 127.0.0.1 --port ${port} --offline -t 1 -c ${context} -np 1 --api-key ${key}`;
  const llama = spawn("llama-server", ["-m", model, ...flags.split(" ")], { stdio: "ignore" });
  const url = `http://127.0.0.1:${port}/v1`;
  const isUp = async () => (await fetch(`${url}/health`).catch(() => null))?.ok;
  try {
    await expect.poll(isUp).toBe(true);
  } catch (error) {
    llama.kill();
    throw error;
  }
  return { url, stop: () => llama.kill() };
}
