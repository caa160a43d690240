import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { annotate } from "../../src/index.ts";
import { MAX_UNPACKED_BYTES, pack } from "../../src/share/link.ts";
import { rowsCsv } from "../../src/share/row-columns.ts";
import { decodeShared, encodeShared, sharedConversation } from "../../src/share/shared.ts";
import { mergeLabels } from "../../src/transcript/merge-labels.ts";
import { conversationsHtml } from "../../src/views/html/conversations.tsx";
import { rowsOf } from "../build.ts";
import { hasShared, NEEDS_SHARED, readPath, readRecords, readText, shared } from "../data.ts";
import { anyLabels, anyRecord, vote } from "../labels.ts";

const frozen = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8");
const linkOf = (conversation) => encodeShared(sharedConversation(annotate(conversation), 1));

test.each([
  ["an export", (conversation) => readRecords([annotate(conversation)])],
  ["an HTML file", (conversation) => readText(conversationsHtml([annotate(conversation)]))],
  ["a link", async (conversation) => readRecords([(await decodeShared(await linkOf(conversation))).line])],
])("a labelled conversation comes back exactly from %s", async (_, roundTrip) => {
  await fc.assert(
    fc.asyncProperty(anyRecord, anyLabels("k"), async (record, labels) => {
      const conversation = { ...(await readRecords([record])).conversations[0], labels: mergeLabels(labels) };
      const { conversations, problems } = await roundTrip(conversation);
      expect([conversations.map(({ analysed: _, ...rest }) => rest), problems]).toEqual([
        [{ ...conversation, readFrom: "input" }],
        [],
      ]);
    }),
    { seed: 4, numRuns: 60 },
  );
});

describe("merging", () => {
  const signedLabels = anyLabels("k").map((labels) => labels.map((one) => ({ ...one, by: one.reviewer.length })));

  test("does not depend on order or grouping, and can be repeated", () => {
    fc.assert(
      fc.property(signedLabels, signedLabels, signedLabels, (a, b, c) => {
        const all = mergeLabels([...a, ...b, ...c]);
        expect(mergeLabels([...mergeLabels([...c, ...a].reverse()), ...b])).toEqual(all);
        expect(mergeLabels([...all, ...b, ...all])).toEqual(all);
      }),
      { seed: 5, numRuns: 300 },
    );
  });

  test("keeps both reviewers, and a label taken back stays taken back", () => {
    const takenBack = { ...vote("Ana", 1, null), by: 1, at: 2 };
    expect(mergeLabels([takenBack, vote("Bo", 1, false), { ...vote("Ana", 1, true), by: 1 }])).toEqual([
      takenBack,
      vote("Bo", 1, false),
    ]);
  });
});

describe("a bad link", () => {
  const good = frozen("link-v1.txt").trim();

  test.each([
    ["cut off", good.slice(0, -9), /cut off or has been altered/],
    [
      "altered",
      `${good.slice(0, 200)}${good[200] === "A" ? "B" : "A"}${good.slice(201)}`,
      /cut off or has been altered/,
    ],
    ["empty", "", /cut off/],
    ["too new", `2${good.slice(1)}`, /newer Turnscope/],
    ["oversized", `1.${gzipSync(Buffer.alloc(MAX_UNPACKED_BYTES + 1, " ")).toString("base64url")}`, /more than 16 MB/],
  ])("%s", async (_, code, message) => {
    await expect(decodeShared(code)).rejects.toThrow(message);
  });

  test("of an unknown shape", async () => {
    await expect(decodeShared(await pack({ kind: "conversation" }))).rejects.toThrow(/cannot read/);
  });
});

describe("files of format version 1 still open", () => {
  test("a conversation's link", async () => {
    const { line, turn } = await decodeShared(frozen("link-v1.txt").trim());
    expect([line.id, turn, line.labels.map(({ kind }) => kind), line.turns[0].findings[0].mode]).toEqual([
      "menu",
      4,
      ["mode", "note", "tag", "verdict"],
      "middle_turn_neglect",
    ]);
  });

  test("a view's link", async () => {
    expect(JSON.stringify((await decodeShared(frozen("view-link-v1.txt").trim())).report)).toContain(
      "the assistant reports success",
    );
  });

  test("an HTML file", async () => {
    expect((await readText(frozen("conversations-v1.html"))).conversations).toMatchObject([
      { id: "menu", labels: { length: 4 } },
    ]);
  });
});

test("the CSV has the signals, and leaves empty what a file does not record", async () => {
  const call = { role: "assistant", tool_calls: [{ id: "1", function: { name: "get_order", arguments: "{}" } }] };
  const failed = [call, { role: "tool", tool_call_id: "1", content: "Error: no such order" }];
  const messages = [{ role: "user", content: "Where is it?" }, ...failed, { role: "assistant", content: "Lost." }];
  const record = { messages, latency_ms: 1500, started_at: "2026-03-01T10:00:00Z", answered_by: "m-2026" };
  const { data } = Papa.parse(rowsCsv(rowsOf(await readText(JSON.stringify(record)))), { header: true });
  expect(data[0]).toMatchObject({
    ...{ tool_errors: "1", retries: "0", latency: "1.5", cost: "", output_tokens: "" },
    ...{ started_at: "2026-03-01T10:00:00.000Z", answered_by: "m-2026" },
  });
});

test("no formula from a transcript or a note reaches the CSV", async () => {
  const [conversation] = (await readText(frozen("reading/markup.jsonl"))).conversations;
  const labels = [{ kind: "note", key: "k", reviewer: "=Ana", at: 1, turn: 1, id: "1", text: "x", quote: "" }];
  expect(rowsCsv(rowsOf({ conversations: [{ ...conversation, labels }], instructions: [] }))).toContain(
    `"'=Ana, turn 1: x","'=HYPERLINK(`,
  );
});

test.skipIf(!hasShared)(
  `95% of real conversations fit in a link of 32,000 characters (${NEEDS_SHARED})`,
  { timeout: 180_000 },
  async () => {
    const lengths = [];
    for (const folder of ["lic", "formats/tau-bench", "formats/tau2-bench"]) {
      for (const conversation of (await readPath(shared(`data/${folder}`))).conversations)
        lengths.push((await linkOf(conversation)).length);
    }
    lengths.sort((a, b) => a - b);
    const at = (share) => lengths[Math.ceil(share * lengths.length) - 1];
    console.log(`Link lengths of ${lengths.length} conversations: median ${at(0.5)}, 95th percentile ${at(0.95)}`);
    // A hundred characters are left for the address.
    expect(at(0.95)).toBeLessThanOrEqual(31_900);
  },
);
