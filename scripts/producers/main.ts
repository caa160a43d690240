/** Runs real producers against a mock model, and checks that what they send or write is read as it was said. */

import { once } from "node:events";
import { cp, mkdir, mkdtemp, readdir, readFile, rm, symlink, writeFile } from "node:fs/promises";
import type { AddressInfo } from "node:net";
import { hostname, tmpdir } from "node:os";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual, parseArgs } from "node:util";
import { read } from "../../src/index.ts";
import { installed, quietEnvironment, run, startCollect } from "../peers.ts";
import { EXPECTED, outlineOf } from "./expected.ts";
import { mockModel } from "./model.ts";

const APPS = fileURLToPath(new URL("apps", import.meta.url));
const FIXTURES = fileURLToPath(new URL("../../tests/fixtures/real-producers", import.meta.url));
const OTEL = ["opentelemetry-sdk", "opentelemetry-exporter-otlp-proto-http"];
const SPANS = "spans";

const PACKAGES = {
  otel: [...OTEL, "openai", "openinference-instrumentation-openai", "pydantic-ai-slim[openai]"],
  mlflow: ["mlflow", "openai"],
  adk: [...OTEL, "google-adk", "litellm"],
  autogen: ["autogen-agentchat", "autogen-ext[openai]"],
  inspect: ["inspect-ai", "openai"],
  node: [
    "@opentelemetry/sdk-node",
    "ai",
    "@ai-sdk/openai",
    "zod",
    "openai",
    "@arizeai/openinference-instrumentation-openai",
  ],
};

interface Producer {
  app: string;
  packages: keyof typeof PACKAGES;
  /** The files that it writes, or the folders of one file. What it sends to `collect` is in `spans`. */
  outputs: string[];
  env?: Record<string, string>;
}

const GZIP = { OTEL_EXPORTER_OTLP_COMPRESSION: "gzip" };
const AS_JSON = { OTEL_EXPORTER_OTLP_PROTOCOL: "http/json" };

const PRODUCERS: Record<string, Producer> = {
  "openinference-python": { app: "with_openinference.py", packages: "otel", outputs: [SPANS] },
  "openinference-js": {
    app: "with-openinference.mjs",
    packages: "node",
    outputs: [SPANS],
    env: { ...AS_JSON, ...GZIP },
  },
  "pydantic-ai": { app: "with_pydantic_ai.py", packages: "otel", outputs: [SPANS, "messages.json"], env: GZIP },
  "vercel-ai": { app: "with-vercel-ai.mjs", packages: "node", outputs: [SPANS] },
  inspect: { app: "with_inspect.py", packages: "inspect", outputs: ["logs"] },
  mlflow: { app: "with_mlflow.py", packages: "mlflow", outputs: ["traces.jsonl"] },
  adk: { app: "with_adk.py", packages: "adk", outputs: [SPANS, "session.json"] },
  autogen: { app: "with_autogen.py", packages: "autogen", outputs: ["team-state.json"] },
};

/** Gives each output's text by its fixture's name, without the names of this machine and its folders. */
async function produce(name: string, producer: Producer, modelUrl: string): Promise<Map<string, string>> {
  const { app, packages, outputs } = producer;
  const isNode = packages === "node";
  const peer = await installed(packages, isNode ? "npm" : "pypi", PACKAGES[packages]);
  const cwd = await mkdtemp(join(tmpdir(), "producer-"));
  await cp(APPS, cwd, { recursive: true });
  if (isNode) await symlink(join(peer, "node_modules"), join(cwd, "node_modules"));
  const collect = outputs.includes(SPANS) ? await startCollect(join(cwd, SPANS)) : undefined;
  try {
    const env = { ...quietEnvironment(cwd), ...producer.env, OPENAI_API_KEY: "none", OPENAI_BASE_URL: modelUrl };
    const endpoint = collect && { OTEL_EXPORTER_OTLP_ENDPOINT: collect.url.origin };
    await run(isNode ? process.execPath : join(peer, "bin", "python"), [app], { cwd, env: { ...env, ...endpoint } });
    const texts = new Map<string, string>();
    for (const output of outputs) {
      const path = extname(output) ? output : join(output, (await readdir(join(cwd, output)))[0] ?? "");
      const text = (await readFile(join(cwd, path), "utf8"))
        .replaceAll(cwd, "/app")
        .replaceAll(peer, "/peer")
        .replaceAll(process.execPath, "node");
      const fixture = `${name}-${extname(output) ? output : output + extname(path)}`;
      texts.set(fixture, text.replaceAll(`"${hostname()}"`, '"host"').replaceAll(modelUrl, "http://localhost/v1"));
    }
    return texts;
  } finally {
    if (collect?.child.kill()) await once(collect.child, "exit");
    await rm(cwd, { recursive: true });
  }
}

const { values, positionals } = parseArgs({ options: { save: { type: "boolean" } }, allowPositionals: true });
const model = await mockModel();
const modelUrl = `http://127.0.0.1:${(model.address() as AddressInfo).port}/v1`;
await mkdir(FIXTURES, { recursive: true });
for (const name of positionals.length > 0 ? positionals : Object.keys(PRODUCERS)) {
  const producer = PRODUCERS[name];
  if (!producer) throw new Error(`"${name}" is none of ${Object.keys(PRODUCERS).join(", ")}`);
  for (const [file, text] of await produce(name, producer, modelUrl)) {
    if (values.save) await writeFile(join(FIXTURES, file), text);
    const found: unknown[] = [];
    for await (const one of read(text, { file, onProblem: ({ cause }) => found.push(cause) }))
      found.push(outlineOf(one));
    const isRight = isDeepStrictEqual(found, [EXPECTED]);
    console.log(`${file}: ${isRight ? "right" : `WRONG ${JSON.stringify(found, null, 2)}`}`);
    if (!isRight) process.exitCode = 1;
  }
}
model.close();
