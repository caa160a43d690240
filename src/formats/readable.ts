/** What can be imported, in few enough words to be read. The manual has the whole list. */
export const READABLE =
  "OpenAI-style messages, OpenAI and Anthropic logs and batches, Claude Code, Codex and other coding agents, ChatGPT, Open WebUI, agent frameworks, voice calls, OpenTelemetry, Langfuse, LangSmith, Inspect, promptfoo, tau-bench, ShareGPT, pasted chats and more, as JSON, JSONL, CSV or Parquet, also in gzip or zip";
