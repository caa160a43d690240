/** The public transcripts of ../shared/data, repeated to any number, a conversation a line. */

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { shuffler } from "d3-array";
import { randomLcg } from "d3-random";
import { sessionSpans } from "../collect/spans.ts";
import { cycle } from "./runs.ts";

export const DATA = fileURLToPath(new URL("../../../../shared/data", import.meta.url));

type Fields = Record<string, unknown>;
type Message = Fields & { role: string; content: string };

interface Tau2 {
  info: { agent_info: { llm: string }; environment_info: { domain_name: string; policy: string } };
  tasks: { id: string; evaluation_criteria?: { actions?: Fields[] } }[];
  simulations: { id: string; task_id: string; reward_info?: { reward: number }; messages: Message[] }[];
}

/** With null for the NaN that the floor cannot parse. */
function textsIn(folder: string, pattern: RegExp): string[] {
  return readdirSync(join(DATA, folder), { recursive: true, encoding: "utf8" })
    .filter((name) => pattern.test(name))
    .sort()
    .map((name) => readFileSync(join(DATA, folder, name), "utf8").replaceAll('": NaN', '": null'));
}

function linesIn(folder: string): Fields[] {
  return textsIn(folder, /\.jsonl$/).flatMap((text) =>
    text
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  );
}

/** A file of tau2-bench holds the policy and the tasks once, so each run is given its own as a plain record. */
function plainRuns({ info, tasks, simulations }: Tau2): Fields[] {
  return simulations.map(({ id, task_id, reward_info, messages }) => ({
    id,
    model: info.agent_info.llm,
    task: info.environment_info.domain_name,
    task_id,
    score: reward_info?.reward,
    expected_actions: tasks.find((task) => task.id === task_id)?.evaluation_criteria?.actions,
    messages: [{ role: "system", content: info.environment_info.policy }, ...messages],
  }));
}

const SOURCES = {
  lic: () => linesIn("lic"),
  agents: () => textsIn("formats/tau2-bench", /\.json$/).flatMap((text) => plainRuns(JSON.parse(text))),
  coding: () => textsIn("coding/runs", /\.json$/).map((text): Fields => JSON.parse(text)),
  chats: () => [...linesIn("chats"), ...linesIn("rated/uss")],
};

export const REPEATED = [...Object.keys(SOURCES), "traces"];

const IDS = ["id", "conv_id", "task_id", "instance_id"];

/**
 * A copy has ids of its own, so it is neither dropped as a repeat nor one more trial. Its messages end in white space
 * of its own, so that no cache of whole messages is hit. System prompts repeat in real logs too, and stay.
 */
function copyOf(record: Fields, copy: number): Fields {
  const mark = copy === 0 ? "" : copy.toString(2).replaceAll("0", "\t").replaceAll("1", " ");
  const marked = (message: Message): Message =>
    message.role !== "system" && typeof message.content === "string" && message.content !== ""
      ? { ...message, content: message.content + mark }
      : message;
  const entries = Object.entries(record).map(([name, value]) => {
    if (IDS.includes(name)) return [name, `${value}-${copy}`];
    return [name, name === "messages" || name === "trace" ? (value as Message[]).map(marked) : value];
  });
  return Object.fromEntries(entries);
}

/** A chat as one request of an OpenTelemetry exporter. */
function traced({ messages }: Fields, position: number): object {
  const said = messages as Message[];
  const exchanges = said.flatMap(({ role, content }, at): [string, string][] =>
    role === "assistant" ? [[said[at - 1]?.content ?? "", content]] : [],
  );
  return { resourceSpans: [{ scopeSpans: [{ spans: sessionSpans(position, exchanges, "hex") }] }] };
}

/** Gives the record at each position. The source is shuffled, so that a small corpus is a fair sample of it. */
export function repeatsOf(kind: string): (position: number) => object {
  const source = SOURCES[(kind === "traces" ? "chats" : kind) as keyof typeof SOURCES]();
  const records = shuffler(randomLcg(0.5))(source);
  return (position) => {
    const record = copyOf(cycle(records, position), Math.floor(position / records.length));
    return kind === "traces" ? traced(record, position) : record;
  };
}
