import { readdirSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { skimmer } from "../../src/engine/skim.ts";
import { printPhrases } from "../../src/query/grammar/print.ts";
import { conditionOf } from "../../src/query/grammar/read.ts";
import { scan } from "../../src/store/search/scan.ts";
import { assistant, user } from "../build.ts";
import { hasShared, NEEDS_SHARED, readPath, readRecords, readText, shared } from "../data.ts";

const fold = (text) =>
  text
    .replace(/[^\0-\x7f]/g, (unit) => (/^[^\0-\x7f]$/.test(unit.toUpperCase()) ? unit.toUpperCase() : unit))
    .replace(/[a-z]+/g, (word) => word.toUpperCase());
const unescaped = (json) => json.replace(/\\(u[\da-fA-F]{4}|["\\/bfnrt])/g, (one) => JSON.parse(`"${one}"`));
const textsOf = (messages) =>
  messages.flatMap(({ role, text, reasoning, toolCalls = [], thread }) => [
    text,
    role === "tool" ? unescaped(text) : "",
    reasoning ?? "",
    ...toolCalls.flatMap((call) => [call.name, call.arguments, unescaped(call.arguments)]),
    ...textsOf(thread?.messages ?? []),
  ]);

/** The scan, and the plain definition on the conversations as they were imported. */
function searchers({ conversations, sources }) {
  let end = 0;
  const records = sources.map(({ format, text }, at) => {
    const start = end;
    end += Buffer.byteLength(text);
    return { key: conversations[at].key, file: "f", format, line: 1, start, end };
  });
  const source = new Blob(sources.map(({ text }) => text));
  const folded = conversations.map(({ messages }) => textsOf(messages).map(fold));
  return {
    scanned: async (phrases) =>
      (await scan({ parts: [conditionOf(printPhrases(phrases))], source, records, ids: [] })).map(Boolean),
    defined: (phrases) =>
      folded.map((texts) =>
        phrases.every(({ text, negated }) => texts.some((one) => one.includes(fold(text))) !== negated),
      ),
  };
}

const finds = async (read, text) => (await searchers(await read).scanned([{ text, negated: false }]))[0];
const hex = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
const WRITERS = [
  (value) => JSON.stringify(value),
  (value) =>
    JSON.stringify(value, null, 1)
      .replace(/\n */g, " ")
      .replace(/[^\0-\x7f]/g, hex),
  (value) =>
    JSON.stringify(value)
      .replace(/[<>'+é]/g, (unit) => hex(unit).replace(/[a-f]/g, (one) => one.toUpperCase()))
      .replaceAll("/", "\\/"),
  (value) => JSON.stringify(value).replace(/[qQ]/g, hex),
];
const chunk = (content) => ({ object: "chat.completion.chunk", choices: [{ delta: { content } }] });
const called = (args) => ({ role: "assistant", tool_calls: [{ id: "1", function: { name: "f", arguments: args } }] });
const SHAPES = [
  ([a, b, c]) => ({ system: c, messages: [user(a), assistant(b)] }),
  ([a, b, c]) => ({ task: c, metadata: { c }, messages: [user(a), assistant(b)] }),
  ([a, b, c]) => ({ expected: { messages: [user(c)] }, messages: [user(a), { content: b, role: "assistant" }] }),
  ([a, b, c]) => ({ messages: [{ ...user(a), extra: { content: c } }, assistant(`<think>${b}</think>ok`)] }),
  ([a, b, c], write) => ({ messages: [user(a), called(write({ k: b })), { role: "tool", content: { k: c } }] }),
  ([a, b, c], write) => ({ messages: write([user(a), called(write({ k: b })), assistant(c)]) }),
  ([a, b, c]) => ({ request: { messages: [user(a)] }, response: [chunk(b), chunk(c)] }),
  ([a, b, c]) => ({
    conv_type: "full",
    trace: [user(a), { role: "log", content: { type: "state_transition", c } }, assistant(b)],
  }),
  ([a, b, c]) => ({
    conversations: [
      { from: "human", value: a },
      { from: "gpt", value: b, c },
    ],
  }),
];

test("the scan agrees with the plain definition, however the JSON is spelled", async () => {
  const unit = fc.constantFrom(..."aAqQnu éÉσςΣß退😀\"\\/\n<+':,{", "role", "content", "user", "00e9");
  const text = fc.string({ unit, minLength: 1, maxLength: 8 });
  const record = fc.tuple(fc.constantFrom(...SHAPES), fc.constantFrom(...WRITERS), fc.tuple(text, text, text));
  const phrase = fc.record({ text: fc.string({ unit, minLength: 1, maxLength: 2 }), negated: fc.boolean() });
  const searches = fc.array(fc.array(phrase, { minLength: 1, maxLength: 2 }), { minLength: 12, maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(record, searches, fc.nat(8), async ([shape, write, texts], searches, cut) => {
      const read = await readText(write(shape(texts, write)));
      expect(read.conversations).toHaveLength(1);
      const { scanned, defined } = searchers(read);
      const own = [...texts, texts[1] + texts[2]].map((text) => [
        { text: [...text.toUpperCase()].slice(cut % 3, cut + 1).join("") || text, negated: false },
      ]);
      for (const phrases of [...own, ...searches])
        expect([phrases, await scanned(phrases)]).toEqual([phrases, defined(phrases)]);
    }),
    { seed: 6, numRuns: 300 },
  );
});

test("a plain chat is decided from its source alone", () => {
  const source = JSON.stringify({ id: "x", messages: [user("A Café refund"), assistant("No.")] });
  const answers = ["REFUND", "café", "role", "user", "content", "absent", "refund:"].map((phrase) =>
    skimmer(conditionOf(phrase))(source, "openai-chat", ""),
  );
  expect(answers).toEqual([true, true, false, false, false, false, false]);
});

test("reasoning, other choices and streamed words are found", async () => {
  const choices = ["First", "Second"].map((content) => ({ message: { content, reasoning_content: `${content}ly` } }));
  expect(await finds(readRecords([{ request: { messages: [user("Hi")] }, response: { choices } }]), "secondly")).toBe(
    true,
  );
  expect(
    await finds(
      readRecords([{ request: { messages: [user("Hi")] }, response: [chunk("ref"), chunk("und")] }]),
      "refund",
    ),
  ).toBe(true);
});

describe.skipIf(!hasShared)(`real files (${NEEDS_SHARED})`, () => {
  const formats = hasShared ? readdirSync(shared("data/formats")).filter((name) => !name.includes(".")) : [];
  test.each([...formats.map((name) => `formats/${name}`), "lic/snowball-stateful"])("%s", async (folder) => {
    const all = await readPath(shared(`data/${folder}`));
    const step = Math.ceil(all.conversations.length / 12);
    const [conversations, sources] = [all.conversations, all.sources].map((list) =>
      list.filter((_, at) => at % step === 0),
    );
    const { scanned, defined } = searchers({ conversations, sources });
    // The readers word some log entries themselves.
    const said = textsOf(conversations.flatMap(({ messages }) => messages.filter(({ role }) => role !== "log")));
    const texts = [...said.filter(Boolean), ...sources.map(({ text }) => text)];
    const cuts = fc.sample(fc.tuple(fc.nat(), fc.nat(), fc.integer({ min: 3, max: 24 })), { seed: 6, numRuns: 40 });
    const phrases = cuts.map(([which, at, length]) => {
      const text = texts[which % texts.length];
      return text
        .slice(at % text.length)
        .slice(0, length)
        .toUpperCase();
    });
    for (const text of [...phrases, "role", "content", "user", "the"]) {
      const search = [{ text, negated: false }];
      expect([text, await scanned(search)]).toEqual([text, defined(search)]);
    }
  });
});
