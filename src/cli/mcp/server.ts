import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";
import manifest from "../../../package.json" with { type: "json" };
import { UsageError } from "../errors.ts";
import type { FigureOptions } from "../options.ts";
import { ABOUT_DATA, type Answer, textOf } from "./answer.ts";
import { causesAnswer, checkAnswer, compareAnswer, searchAnswer, summaryAnswer, topicsAnswer } from "./answers.ts";
import { type Corpus, corpusAt, filesUnder } from "./corpus.ts";
import { runAnswer } from "./run.ts";

const SYNTAX = [
  'Terms are joined by a space, OR and brackets, and - negates: word, "a phrase",',
  "assistant:/pattern/ (also user, system, reasoning, args, result), tool:NAME, model:, task:, condition:, file:, cause:, kind:,",
  "meta.NAME:, score<1, turns>5, since:7d. Order: tool:a NOT AFTER tool:b (no earlier b). One turn: turn:(assistant:refund -tool:refund).",
].join(" ");

const query = z.string().min(1).max(2000);
const where = query.optional().describe("Only the runs that match this query, as search takes it");
const page = z.int().min(1).default(1);

/** No tool takes a path or writes anything. */
export function mcpServer(corpus: () => Promise<Corpus>, options: FigureOptions): McpServer {
  const instructions = `Shows where and why the user's LLM conversations and agent runs fail. Start with causes for agent runs, and with summary for chats. ${ABOUT_DATA}`;
  const server = new McpServer({ name: "turnscope", version: manifest.version }, { instructions });
  const add = <Shape extends z.ZodRawShape>(
    name: string,
    description: string,
    shape: Shape,
    answer: (corpus: Corpus, asked: z.output<z.ZodObject<Shape>>) => Promise<Answer>,
  ): void => {
    const inputSchema: z.ZodType = z.strictObject(shape);
    const annotations = { readOnlyHint: true, openWorldHint: false };
    server.registerTool(name, { description, inputSchema, annotations }, async (asked) => {
      try {
        const text = await textOf(await answer(await corpus(), asked as z.output<z.ZodObject<Shape>>));
        return { content: [{ type: "text", text }] };
      } catch (error) {
        // A message can name values from the files.
        const text = await textOf({ data: [error instanceof Error ? error.message : String(error)] });
        return { content: [{ type: "text", text }], isError: true };
      }
    });
  };
  add(
    "summary",
    "The main findings, accuracy, and each kind of failure with its count.",
    { where, page },
    summaryAnswer,
  );
  add(
    "causes",
    "What fails most: the causes of failed agent runs, largest first, each with an example run. With id, one cause's policy sentences, examples and advice.",
    { where, page, id: z.string().optional() },
    causesAnswer,
  );
  add("topics", "What users ask about, and which topics go wrong most.", { where, page }, topicsAnswer);
  add("search", `The runs that match a query, with their hits. ${SYNTAX}`, { query, page }, (runs, asked) =>
    searchAnswer(runs, { ...asked, where: asked.query }),
  );
  add(
    "run",
    "One run: its cause, expected actions and findings, and the messages round its bad step.",
    {
      id: z.string().describe("The run's key or id"),
      from: z.int().min(1).optional().describe("Start at this message #"),
      message: z.int().min(1).optional().describe("Give this message # in full"),
      offset: z.int().min(0).default(0),
    },
    (runs, asked) => runAnswer(runs, asked, options),
  );
  add(
    "compare",
    "What changed between two sets of runs, with tests of significance. Each is a query, such as model:a or file:runs/new.jsonl.",
    { baseline: query, candidate: query, page },
    compareAnswer,
  );
  add(
    "try_check",
    "Try a query as a check: how many runs it finds, accuracy with and without it, and examples. Nothing is saved.",
    { where: query, page },
    checkAnswer,
  );
  return server;
}

export async function serveMcp(paths: string[], options: FigureOptions): Promise<void> {
  if (options.ask)
    throw new UsageError("mcp only reads. Put the questions with annotate --ask, and give mcp its output");
  await filesUnder(paths);
  const corpus = corpusAt(paths, options);
  // Reading starts now, since a client waits only so long for an answer. The first question reports any failure.
  corpus().catch(() => {});
  serveStdio(() => mcpServer(corpus, options));
}
