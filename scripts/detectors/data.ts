import { createReadStream, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import { readFile } from "../../src/formats/read.ts";
import type { Conversation } from "../../src/transcript/conversation.ts";
import { splitTurns } from "../../src/transcript/turns.ts";

export const inProject = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** The `data` folder under the command's first argument. Exits with a message where there is none. */
export function dataFolder(): string {
  const root = resolve(process.argv[2] ?? inProject("../shared"));
  if (existsSync(join(root, "data/lic"))) return join(root, "data");
  console.error(`No transcripts at ${join(root, "data/lic")}. Name the folder that holds data/ as the first argument.`);
  console.error("docs/measurements.md lists the public sets that belong in it.");
  process.exit(2);
}

/**
 * The conversations of a file, or of every JSON and JSONL file under a folder. They are keyed by file and position,
 * so that labels and seeded draws outlive a change in how the product computes identity.
 */
export async function load(data: string, path: string): Promise<Conversation[]> {
  const root = join(data, path);
  const names = statSync(root).isDirectory() ? readdirSync(root, { recursive: true, encoding: "utf8" }).sort() : [""];
  const conversations: Conversation[] = [];
  for (const file of names.map((name) => join(root, name)).filter((file) => /\.jsonl?$/.test(file))) {
    const name = relative(data, file).replaceAll(sep, "/");
    let position = 0;
    for await (const event of name.endsWith("mt-rag.json") ? readMtRag(file) : readFile(name, createReadStream(file))) {
      if (event.kind === "conversation") conversations.push({ ...event.conversation, key: `${name}#${++position}` });
    }
  }
  return conversations;
}

type Said = { speaker: string; text: string };

/** mt-rag has a task for each turn, and the last task of a conversation holds all of it. */
function readMtRag(file: string): ReturnType<typeof readFile> {
  const { tasks } = readJson<{ tasks: { task_id: string; input: Said[]; targets: Said[] }[] }>(file);
  const lines = [...groupBy(tasks, ({ task_id }) => task_id.split("<")[0] ?? "")].map(([id, own]) => {
    const said = own
      .map(({ input, targets }) => [...input, ...targets])
      .reduce((a, b) => (b.length > a.length ? b : a));
    const messages = said.map(({ speaker, text }) => ({
      role: speaker === "user" ? "user" : "assistant",
      content: text,
    }));
    return Buffer.from(`${JSON.stringify({ id, messages })}\n`);
  });
  return readFile("mt-rag.jsonl", Readable.from(lines));
}

export const readJson = <Shape>(path: string): Shape => JSON.parse(readFileSync(path, "utf8"));

export const readLines = <Shape>(path: string): Shape[] =>
  readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** Failing runs go on for hundreds of turns and would otherwise outweigh the rest. */
const MEASURED_TURNS = 12;

export function opening(conversation: Conversation): Conversation {
  const { turns } = splitTurns(conversation.messages);
  if (turns.length <= MEASURED_TURNS) return conversation;
  return { ...conversation, messages: turns.slice(0, MEASURED_TURNS).flatMap((turn) => turn.messages) };
}

export function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    group.push(item);
    groups.set(keyOf(item), group);
  }
  return groups;
}

export async function loadTau(data: string): Promise<Conversation[]> {
  return [...(await load(data, "formats/tau-bench")), ...(await load(data, "formats/tau2-bench"))];
}
