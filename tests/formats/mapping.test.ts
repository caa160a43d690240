import { describe, expect, test } from "vitest";
import { previewOf } from "../../src/formats/mapping/preview.ts";
import { reread } from "../../src/formats/read.ts";
import { assistant, user } from "../build.ts";
import { jsonl, readRecords, readText, readTogether } from "../data.ts";

const chat = [user("Hi"), assistant("Hello"), user("It's late"), assistant("Bye")];
const SAID = "user: Hi | assistant: Hello | user: It's late | assistant: Bye";
const said = ({ messages }) => messages.map(({ role, text }) => `${role}: ${text}`).join(" | ");
const as = (shape) => chat.map(({ role, content }) => shape(role === "user", content));
const causes = ({ problems }) => problems.map(({ cause }) => cause);

describe("a conversation in an unknown record", () => {
  test.each([
    ["deep inside", { event: { payload: { log: chat } } }],
    ["as JSON text", { payload: JSON.stringify({ log: JSON.stringify(chat) }) }],
    [
      "as Python prints it",
      {
        messages: `[{'role': 'user', 'content': 'Hi'}, {'role': 'assistant', 'content': 'H\\x65llo', 'ok': True}\n {'role': 'user', 'content': "It's late"}, {'role': 'assistant', 'content': 'Bye', 'name': None}]`,
      },
    ],
    ["with other field names", { log: as((u, body) => ({ Sender: u ? "Customer" : "Support Bot", Body: body })) }],
    [
      "with other field names, under `messages`",
      { messages: as((u, text) => ({ speaker: u ? "USER" : "BOT", text })) },
    ],
    ["with the role in `type`", { items: as((u, text) => ({ type: u ? "human" : "ai", data: { content: text } })) }],
    ["with the role in an object", { log: as((u, text) => ({ author: { role: u ? "user" : "assistant" }, text })) }],
    ["with a flag for the role", { log: as((u, text) => ({ is_bot: !u, text })) }],
    [
      "as exchanges",
      {
        turns: [
          { user: "Hi", bot: "Hello" },
          { user: "It's late", bot: "Bye" },
        ],
      },
    ],
    [
      "as pairs",
      {
        history: [
          ["Hi", "Hello"],
          ["It's late", "Bye"],
        ],
      },
    ],
    ["as role and text pairs", { chat: as((u, text) => [u ? "human" : "ai", text]) }],
    ["as one labelled text", { text: "\n\nHuman: Hi\n\nAssistant: Hello\n\nHuman: It's late\n\nAssistant: Bye" }],
    ["as a history and an exchange", { history: chat.slice(0, 2), query: "It's late", response: "Bye" }],
    ["as a prompt and a completion that are lists", { prompt: chat.slice(0, 3), completion: chat.slice(3) }],
    ["as a state going in and coming out", { before: { log: chat.slice(0, 3) }, after: { log: chat } }],
    [
      "beside retrieved documents",
      {
        docs: [
          { author: "Ann", text: "A" },
          { author: "Bo", text: "B" },
        ],
        log: chat,
      },
    ],
  ])("%s", async (_, record) => {
    const { conversations, sources, problems } = await readRecords([record]);
    expect([conversations.map(said), problems]).toEqual([[SAID], []]);
    expect(await reread(sources[0], conversations[0].key, "input")).toEqual(conversations[0]);
  });

  test("the fields around it name it, score it and become metadata", async () => {
    const record = { id: 7, region: "EU", run: { Model: "m", plan: "pro", log: chat }, eval: { score: "0,5" } };
    const [found] = (await readRecords([record])).conversations;
    expect(found).toMatchObject({ id: "7", model: "m", score: 0.5, metadata: { region: "EU", plan: "pro" } });
  });

  test.each([
    [
      "a list",
      {
        model: "m",
        data: {
          items: [
            { id: "a", messages: chat },
            { id: "b", log: chat },
          ],
        },
      },
    ],
    [
      "an object keyed by id",
      {
        model: "m",
        byId: { a: { log: chat }, b: { log: chat }, c: { log: chat }, d: { log: chat }, e: { log: chat } },
      },
    ],
    ["a list of rows", { model: "m", rows: ["a", "b"].flatMap((id) => chat.map((one) => ({ chat_id: id, ...one }))) }],
  ])("a wrapper round %s gives each conversation its fields", async (_, record) => {
    const { conversations } = await readRecords([record]);
    expect(conversations.slice(0, 2).map((one) => [one.id, one.model, said(one)])).toEqual([
      ["a", "m", SAID],
      ["b", "m", SAID],
    ]);
  });

  test("two different conversations are not chosen between", async () => {
    const record = { left: chat, right: [user("Hi"), assistant("No")] };
    expect((await readRecords([record])).problems).toMatchObject([
      { kind: "unreadable", remedy: "mapping", cause: expect.stringContaining("several conversations (left, right)") },
    ]);
    const { conversations } = await readTogether({ file: jsonl([record]) }, [{ messages: "right" }]);
    expect(conversations.map(said)).toEqual(["user: Hi | assistant: No"]);
  });

  test("names in place of roles are guessed at, with one warning a file", async () => {
    const record = { dialogue: as((u, text) => ({ speaker: u ? "Ann" : "Bo", text })) };
    const read = await readRecords([record, record]);
    expect(read.conversations.map(said)).toEqual([SAID, SAID]);
    expect(read.conversations[0].messages[1].name).toBe("Bo");
    expect(causes(read)).toEqual([expect.stringContaining("the first to speak is read as the user")]);
  });
});

describe("rows", () => {
  const rows = (id, more = {}) => chat.map((one, at) => ({ "Conversation ID": id, seq: at, ...one, ...more }));

  test("interleaved and out of order, they make their conversations", async () => {
    const mixed = [...rows("a"), ...rows("b")].sort((a, b) => b.seq - a.seq);
    for (const text of [jsonl(mixed), JSON.stringify(mixed)]) {
      expect((await readText(text)).conversations.map((one) => [one.id, said(one)])).toEqual([
        ["a", SAID],
        ["b", SAID],
      ]);
    }
  });

  test("what only some rows have belongs to the conversation, and what they dispute does not", async () => {
    const own = rows("a").map((row, at) => ({
      ...row,
      ms: at,
      plan: "pro",
      ...(at % 2 && { call: { model: "m" }, score: at === 3 }),
    }));
    const { conversations } = await readRecords(own);
    expect(conversations).toMatchObject([{ score: 0.5, metadata: { plan: "pro", "call.model": "m" } }]);
    expect(conversations[0].metadata).not.toHaveProperty("ms");
  });

  test.each([
    ["models", [...rows("a", { model: "x" }), ...rows("a", { model: "y" })]],
    ["trials", [...rows("a", { trial: 1 }), ...rows("a", { trial: 2 })]],
    ["numbering that starts again", [...rows("a"), ...rows("a")]],
    [
      "an id on each first row only",
      [...rows("a"), ...rows("b")].map((row) => (row.seq ? { ...row, "Conversation ID": "" } : row)),
    ],
    ["a plain id that repeats", ["a", "b"].flatMap((id) => chat.map((one) => ({ id, ...one })))],
  ])("runs are told apart by %s", async (_, records) => {
    expect((await readRecords(records)).conversations.map(said)).toEqual([SAID, SAID]);
  });

  test("a change of model part-way, and an id for each message, split nothing", async () => {
    const routed = chat.map((one, at) => ({ id: at, model: at < 2 ? "x" : "y", ...one }));
    expect((await readRecords(routed)).conversations.map(said)).toEqual([SAID]);
  });

  test("an id under an unknown name is warned of", async () => {
    const records = ["a", "b"].flatMap((kunde) => chat.map((one) => ({ kunde, ...one })));
    for (const text of [jsonl(records), JSON.stringify(records)]) {
      expect(causes(await readText(text))).toEqual([expect.stringContaining("all 8 messages are read as one")]);
    }
  });

  test("exchanges join by session, and stand alone without one", async () => {
    const exchanges = [
      { Question: "Hi", Answer: "Hello" },
      { Question: "It's late", Answer: "Bye" },
    ];
    expect((await readRecords(exchanges.map((one) => ({ session: 1, ...one })))).conversations.map(said)).toEqual([
      SAID,
    ]);
    expect((await readRecords(exchanges)).conversations).toHaveLength(2);
  });

  test("an Alpaca input goes on from its instruction", async () => {
    const { conversations } = await readRecords([{ instruction: "Translate", input: "Hola", output: "Hello" }]);
    expect(conversations.map(said)).toEqual(["user: Translate | user: Hola | assistant: Hello"]);
  });
});

describe("a mapping", () => {
  const record = { nr: 3, bewertung: { wert: 1 }, verlauf: as((u, was) => ({ wer: u ? "Kundin" : "Maschine", was })) };
  const mapping = {
    messages: "verlauf",
    role: "wer",
    text: "was",
    id: "nr",
    score: "bewertung.wert",
    roles: { Kundin: "user", Maschine: "assistant" },
  };

  test("reads what cannot be guessed, and leaves other records to their formats", async () => {
    expect((await readRecords([record])).problems).toMatchObject([{ kind: "unreadable", remedy: "mapping" }]);
    const { conversations, problems } = await readTogether({ file: jsonl([record, { id: "x", messages: chat }]) }, [
      mapping,
    ]);
    expect([conversations.map((one) => [one.id, one.score, said(one)]), problems]).toEqual([
      [
        ["3", 1, SAID],
        ["x", null, SAID],
      ],
      [],
    ]);
  });

  test("a path that leads nowhere is warned of", async () => {
    const read = await readTogether({ file: jsonl([record]) }, [{ ...mapping, score: "note" }]);
    expect(causes(read)).toEqual(['the mapping names "note", which the record lacks']);
  });

  test("the preview offers the fields and speakers, inside a wrapper too", async () => {
    const preview = await previewOf([{ alle: [record, record] }], { ...mapping, records: "alle", roles: undefined });
    expect(preview.shown.map(said)).toEqual([SAID, SAID]);
    expect(preview.choices.entry.map(({ path }) => path)).toEqual(["wer", "was"]);
    expect(preview.speakers.map(({ name }) => name)).toEqual(["Kundin", "Maschine"]);
    const { conversations } = await readTogether({ file: jsonl([{ alle: [record, record] }]) }, [preview.mapping]);
    expect(conversations.map(said)).toEqual([SAID, SAID]);
  });
});
