import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { runnerImport } from "vite";
import type { Makers } from "./generated.ts";

type Sample = typeof import("../../src/lab/sample.ts");

const pathOf = (name: string): string => fileURLToPath(new URL(`../../${name}`, import.meta.url));

let loading: Promise<Sample> | undefined;
function scripted(): Promise<Sample> {
  loading ??= runnerImport<Sample>(pathOf("src/lab/sample.ts")).then(({ module }) => module);
  return loading;
}

let simulation: ReturnType<Sample["sampleFiles"]> | undefined;
async function simulated(at: number): Promise<string> {
  simulation ??= scripted().then((sample) => sample.sampleFiles());
  return (await simulation)[at]?.text ?? "";
}

/** The scripts take seconds, which a first visitor should not wait for. */
export const SAMPLE_FILES: Makers = {
  "SmolLM2-360M-Instruct.jsonl.gz": () => readFile(pathOf("data/samples/SmolLM2-360M-Instruct.jsonl.gz")),
  "agent.jsonl.gz": async () => gzipSync(await (await scripted()).agentSample()),
  "chats.jsonl": () => readFile(pathOf("data/samples/chats.jsonl")),
  "simulation.jsonl.gz": async () => gzipSync(await simulated(0)),
  "simulation-instructions.json": () => simulated(1),
};
