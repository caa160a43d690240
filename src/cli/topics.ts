import type { Command } from "commander";
import { DEFAULT_TIMEOUT_SECONDS, type Endpoint, hostOf, ModelError } from "../lab/model/endpoint.ts";
import { countOf } from "../query/grouping.ts";
import type { TableRow } from "../query/table/table-row.ts";
import { requestsToEmbed, type Topics, withTopics } from "../query/topics.ts";
import { rateOf, topicFigures } from "../stats/chats/figures.ts";
import { count, counted, percent } from "../stats/wording.ts";
import { endpointOf } from "./endpoint.ts";
import { UsageError } from "./errors.ts";
import type { FigureOptions } from "./options.ts";
import { printWithRuns } from "./print-runs.ts";
import { PATHS, withFigures } from "./reading-options.ts";
import { readRows } from "./rows.ts";
import { print, table, warn } from "./terminal.ts";
import { name, number } from "./values.ts";

interface TopicsOptions extends FigureOptions {
  json?: boolean;
  embeddings?: string;
  baseUrl?: string;
  timeout: number;
}

export function addTopics(program: Command): void {
  const command = program
    .command("topics")
    .description("group the conversations by what users ask for")
    .argument("<PATH...>", PATHS)
    .option("--json", "print JSON, with each conversation's topic")
    .option("--embeddings <MODEL>", "group by this model's embeddings, in place of shared words", name)
    .option("--base-url <URL>", "its OpenAI-compatible server (or OPENAI_BASE_URL); the key is OPENAI_API_KEY")
    .option("--timeout <SECONDS>", "how long to wait for it", number({ min: 1 }), DEFAULT_TIMEOUT_SECONDS);
  withFigures(command).action(topicsCommand);
}

async function byEmbeddings(rows: TableRow[], endpoint: Endpoint): Promise<Topics> {
  const { embeddedTopics } = await import("../lab/model/embedded-topics.ts");
  const requests = requestsToEmbed(rows);
  warn(`sending the first messages of ${counted(requests.length, "conversation")} to ${hostOf(endpoint.baseUrl)}`);
  const found = await embeddedTopics(requests, endpoint).catch((error) =>
    Promise.reject(error instanceof ModelError ? new UsageError(error.message) : error),
  );
  return withTopics(new Map(), found);
}

async function topicsCommand(paths: string[], options: TopicsOptions): Promise<void> {
  const endpoint = options.embeddings && endpointOf(options.embeddings, options, "the server of the embeddings");
  const { rows } = await readRows(paths, options);
  const ranks = rows[0]?.block.ranks;
  if (endpoint) ranks?.placeIn(await byEmbeddings(rows, endpoint));
  const ids = new Map([...(ranks?.topics.topics ?? [])].map(([id, { title }]) => [title, id]));
  const topics = topicFigures(rows).sort((a, b) => b.conversations - a.conversations);
  if (options.json) {
    const listed = topics.map(({ title, conversations, wrong: [flagged, checked], worse, quotes }) => {
      return { id: ids.get(title), title, conversations, checked, flagged, worse, examples: quotes };
    });
    return printWithRuns({ topics: listed }, rows, ({ id, key, topic }) => ({
      id,
      key,
      topic: ids.get(topic ?? "") ?? null,
    }));
  }
  const placed = countOf(rows, (row) => row.topic !== null);
  const body = topics.map(({ title, conversations, wrong, worse, quotes: [quote = ""] }) => [
    title,
    quote.length > 60 ? `${quote.slice(0, 59)}…` : quote,
    count(conversations),
    `${percent(rateOf(wrong))}${worse ? " *" : "  "}`,
  ]);
  const sections = [
    `${counted(topics.length, "topic")}, with ${count(placed)} of ${counted(rows.length, "conversation")}.`,
    topics.length > 0
      ? table(["Topic", "Example", "Conversations", "With a finding  "], body, 2)
      : "A topic takes three conversations whose first messages share words.",
    topics.some(({ worse }) => worse) ? "* Clearly more than in the other conversations." : "",
  ];
  await print(sections.filter(Boolean).join("\n\n"));
}
