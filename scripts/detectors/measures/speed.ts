import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { analyse } from "../../../src/analysis/analyse.ts";
import { type Conversation, withoutLog } from "../../../src/transcript/conversation.ts";
import { writeCorpus } from "../../bench/corpus.ts";
import { load } from "../data.ts";

const ROUNDS = 5;
const CORPUS_SIZE = 1800;

/** Characters of text and of tool arguments: none of the file's own syntax, ids or log entries. */
function sizeOf(conversations: Conversation[]): number {
  const messages = conversations.flatMap(({ messages }) => messages).filter(({ role }) => role !== "log");
  const texts = messages.flatMap(({ text, toolCalls = [] }) => [text, ...toolCalls.map((call) => call.arguments)]);
  return texts.reduce((sum, text) => sum + text.length, 0) / 1e6;
}

/** In processor time. The fastest of several rounds, since anything else on the machine can only slow one down. */
function report(name: string, conversations: Conversation[]): void {
  let fastest = Number.POSITIVE_INFINITY;
  for (let round = 0; round < ROUNDS; round++) {
    const start = process.cpuUsage();
    for (const conversation of conversations) analyse(conversation);
    const { user, system } = process.cpuUsage(start);
    fastest = Math.min(fastest, (user + system) / 1e6);
  }
  const size = sizeOf(conversations);
  console.log(`  ${name}: ${size.toFixed(1)} MB in ${fastest.toFixed(2)} s, ${(size / fastest).toFixed(1)} MB/s`);
}

async function benchmarkCorpus(): Promise<Conversation[]> {
  const folder = mkdtempSync(join(tmpdir(), "turnscope-"));
  await writeCorpus(join(folder, "corpus.jsonl"), CORPUS_SIZE);
  return load(folder, "corpus.jsonl").finally(() => rmSync(folder, { recursive: true }));
}

export async function measureSpeed(simulated: Conversation[], others: Conversation[]): Promise<void> {
  console.log(`Speed, one core of ${cpus()[0]?.model}, Node ${process.version}`);
  report("all transcripts", [...simulated, ...others]);
  report("agents and chats", others);
  report("simulator logs, both analyses", simulated);
  report("simulator logs, text only", simulated.map(withoutLog));
  report("benchmark corpus (synthetic)", await benchmarkCorpus());
}
