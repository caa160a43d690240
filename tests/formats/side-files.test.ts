import { expect, test } from "vitest";
import { readFiles, reread } from "../../src/formats/read.ts";
import { inputOf } from "../../src/store/files.ts";
import { assistant, user } from "../build.ts";
import { jsonl, readTogether } from "../data.ts";
import { zip } from "./packing.ts";

const chat = jsonl([{ messages: [user("Hi"), assistant("Hello")] }]);
const answer = { question: "Why?", answer: "Because." };
const session = "projects/app/0a1b2c3d-0000-4000-8000-00000000abcd";

test("the files beside transcripts make no conversations, and one warning", async () => {
  const { conversations, problems } = await readTogether({
    [`${session}.jsonl`]: chat,
    [`${session}/subagents/agent-a1.meta.json`]: '{"agentType": "Explore"}',
    [`${session}/subagents/workflows/wf_1/journal.jsonl`]: jsonl([{ type: "result", agentId: "a1", result: answer }]),
    [`${session}/tool-results/toolu_1.txt`]: jsonl([answer]),
    "projects/app/sessions-index.json": '{"version": 1, "entries": [{"sessionId": "a", "firstPrompt": "Hi"}]}',
    "projects/app/memory/style.md": "# Style",
    "export/user.json": '{"id": "user-1"}',
    "export/message_feedback.json": "[]",
    "export/chat.html": "<html>\n</html>",
    "logs/logs.json": '{"run.eval": {"status": "success"}}',
  });
  expect(conversations).toHaveLength(1);
  expect(problems).toMatchObject([{ kind: "warning", cause: expect.stringContaining("passed over, with 8 more") }]);
});

test("such a name does not hide a file of one's own", async () => {
  const { conversations, problems } = await readTogether({ "user.json": chat, "logs.json": '{"frage": "Wie?"}' });
  expect(conversations).toHaveLength(1);
  expect(problems).toMatchObject([{ kind: "unreadable", file: "logs.json", remedy: "mapping" }]);
});

test("a zip's images are a warning, not a file that could not be read", async () => {
  const archive = await zip({ "a.png": Buffer.from("89504e470d0a1a0a0000000d", "hex"), chat });
  expect((await readTogether({ archive })).problems).toMatchObject([{ kind: "warning", file: "archive/a.png" }]);
});

test.each(["folder", "zip"])(
  "ChatGPT's thumbs reach their replies from a %s, and are stored with them",
  async (packing) => {
    const node = (id, parent, role) => [
      id,
      { id, parent, message: { id, author: { role }, content: { content_type: "text", parts: [`Text ${id}`] } } },
    ];
    const mapping = Object.fromEntries([
      node("a", null, "user"),
      node("b", "a", "assistant"),
      node("c", "b", "user"),
      node("d", "c", "assistant"),
    ]);
    const chats = { "conversations.json": JSON.stringify([{ id: "one", current_node: "d", mapping }]) };
    const files = {
      ...chats,
      "message_feedback.json": JSON.stringify([
        { message_id: "b", conversation_id: "one", rating: "thumbsDown", content: '{"tags": ["not-helpful"]}' },
        { id: "d", conversation_id: "one", rating: "thumbs_up", content: "{}" },
      ]),
    };
    const given = packing === "zip" ? { "export.zip": await zip(files) } : files;
    const inputs = Object.entries(given).map(([name, data]) => inputOf({ name, blob: new Blob([data]) }));
    const events = [];
    for await (const event of readFiles(inputs)) events.push(event);
    expect(events).toHaveLength(1);
    const [{ conversation, source }] = events;
    expect(conversation.messages.map(({ feedback }) => feedback)).toEqual([
      undefined,
      { positive: false, comment: "not-helpful" },
      undefined,
      { positive: true },
    ]);
    expect(conversation.key).toBe((await readTogether(chats)).conversations[0].key);
    expect(await reread(source, conversation.key, conversation.file)).toEqual(conversation);
  },
);
