import { once } from "node:events";
import * as fs from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { protobufOf } from "../../src/cli/collect/messages.ts";
import { MAX_BODY, otlpReceiver } from "../../src/cli/collect/receiver.ts";
import { SpanFiles } from "../../src/cli/collect/span-files.ts";

const [JSON_TYPE, PROTOBUF] = ["application/json", "application/x-protobuf"];
const SPAN = {
  traceId: "5b8efff798038103d269b633813fc60c",
  spanId: "eee19b7ec3c1b174",
  startTimeUnixNano: "1700000000000000001",
  attributes: [{ stringValue: "é\n" }, { intValue: "0" }, { boolValue: false }, { doubleValue: "NaN" }].map(
    (value) => ({ key: "k", value }),
  ),
};
const request = (...spans) => ({ resourceSpans: [{ scopeSpans: [{ spans }] }] });
const binary = (span) => ({
  ...span,
  traceId: Buffer.from(span.traceId, "hex"),
  spanId: Buffer.from(span.spanId, "hex"),
});
const BODIES = {
  [JSON_TYPE]: JSON.stringify(request(SPAN), null, 2),
  [PROTOBUF]: protobufOf("Traces", request(binary(SPAN))),
};

let folder;
let files;
const server = createServer(otlpReceiver((line) => files.add(line)));
const post = (body, headers = {}, path = "/v1/traces", method = "POST") =>
  fetch(`http://127.0.0.1:${server.address().port}${path}`, {
    method,
    body,
    headers: { "content-type": JSON_TYPE, ...headers },
  });
const stored = () =>
  fs.readdirSync(folder).flatMap((name) =>
    fs
      .readFileSync(join(folder, name), "utf8")
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line)),
  );

beforeAll(async () => {
  vi.spyOn(process.stderr, "write").mockReturnValue(true);
  await once(server.listen(0, "127.0.0.1"), "listening");
});
afterAll(() => server.close());
beforeEach(async () => {
  folder = fs.mkdtempSync(join(tmpdir(), "collect-"));
  files = await SpanFiles.in(folder);
  return () => fs.rmSync(folder, { recursive: true });
});

test.each([JSON_TYPE, PROTOBUF])(
  "%s, gzipped or not, is on disk as OTLP JSON when it is acknowledged",
  async (type) => {
    for (const [at, packing] of ["identity", "gzip"].entries()) {
      const response = await post(at ? gzipSync(BODIES[type]) : BODIES[type], {
        "content-type": type,
        "content-encoding": packing,
      });
      expect(stored()).toEqual(Array(at + 1).fill(request(SPAN)));
      expect([response.status, response.headers.get("content-type"), await response.text()]).toEqual([
        200,
        type,
        type === PROTOBUF ? "" : "{}",
      ]);
    }
    expect(fs.statSync(join(folder, fs.readdirSync(folder)[0])).mode & 0o077).toBe(0);
  },
);

test.each([
  ["another origin", 403, () => post(BODIES[JSON_TYPE], { origin: "http://localhost:1" })],
  ["a page with no origin of its own", 403, () => post(BODIES[JSON_TYPE], { origin: "null" })],
  ["a form", 415, () => post(BODIES[JSON_TYPE], { "content-type": "text/plain" })],
  ["an unknown packing", 415, () => post(BODIES[JSON_TYPE], { "content-encoding": "br" })],
  ["broken JSON", 400, () => post("{")],
  ["JSON of another shape", 400, () => post('{"resourceSpans": 1}')],
  ["broken protobuf", 400, () => post(BODIES[PROTOBUF].subarray(0, 20), { "content-type": PROTOBUF })],
  ["broken gzip", 400, () => post("{}", { "content-encoding": "gzip" })],
  ["a large body", 413, () => post(Buffer.alloc(MAX_BODY + 1))],
  [
    "a body that unpacks too large",
    413,
    () => post(gzipSync(Buffer.alloc(MAX_BODY + 1)), { "content-encoding": "gzip" }),
  ],
  ["another method", 405, () => post(undefined, {}, "/v1/traces", "GET")],
  ["an empty request", 200, () => post("", { "content-type": PROTOBUF })],
  ["metrics", 200, () => post('{"resourceMetrics": []}', {}, "/v1/metrics")],
])("%s gets %i, and nothing is written", async (_, status, send) => {
  expect((await send()).status).toBe(status);
  expect(stored()).toEqual([]);
});

test("a span with no id costs only itself", async () => {
  const response = await post(JSON.stringify(request(SPAN, { name: "lost" })));
  expect(await response.json()).toMatchObject({ partialSuccess: { rejectedSpans: "1" } });
  expect(stored()).toEqual([request(SPAN)]);
});

test("half a line that a killed command left is dropped at the next start", async () => {
  await post(BODIES[JSON_TYPE]);
  const path = join(folder, fs.readdirSync(folder)[0]);
  const whole = fs.readFileSync(path, "utf8");
  fs.appendFileSync(path, whole.slice(0, 30));
  await SpanFiles.in(folder);
  expect(fs.readFileSync(path, "utf8")).toBe(whole);
});
