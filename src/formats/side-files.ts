import { isObject } from "./fields.ts";
import type { Problem } from "./problem.ts";

/** Claude Code keeps long tool results and workflow results here. They can hold anything, even a question and an answer. */
const SESSION_STORE =
  /(^|[/\\])([\da-f]{8}-[\da-f-]{27}[/\\](tool-results|workflows)[/\\]|workflows[/\\]wf_[\w-]+[/\\]journal\.jsonl$)/;

/** Gemini CLI lists its chats' prompts again, OpenHands its events in pages, and OpenCode its edits and to-do lists. */
const SECOND_COPY =
  /(^|[/\\])((\.(gemini|qwen)[/\\]tmp[/\\][^/\\]+|[\da-f]{64})[/\\]logs|event_cache[/\\]\d+-\d+|storage[/\\](session_diff|todo|project)[/\\]\w+)\.json$/;

const MEMORY_NOTE = /(^|[/\\])memory[/\\][^/\\]+\.md$/;

const SIDE_NAMES = [
  // Claude Code
  /^(agent-.+\.meta|sessions-index)\.json$/,
  // The exports of ChatGPT and Claude.ai
  /^(users?|user_settings|message_feedback|model_comparisons|shared_conversations|shopping|projects|memories)\.json$/,
  /^chat\.html$/,
  // Cline and its forks, OpenHands, Copilot CLI, VS Code and Continue
  /^(task_metadata|context_history|history_item|base_state|conversation_stats|workspace|sessions)\.json$|^focus_chain_.+\.md$|^workspace\.yaml$/,
  // Inspect
  /^eval-set\.json$/,
];

/** Whether a file is left unread for where it lies. */
export function isInSessionStore(file: string): boolean {
  return SESSION_STORE.test(file) || SECOND_COPY.test(file);
}

/** Whether a file in which no conversation was found is one that a tool writes beside its transcripts. */
export function isSideFile(file: string, firstRecord: unknown): boolean {
  const name = file.split(/[/\\]/).at(-1) ?? "";
  // Anyone's logs can have these names. Inspect's are keyed by the names of its log files.
  if (name === "logs.json" || name === "listing.json") {
    return isObject(firstRecord) && Object.keys(firstRecord).every((key) => /\.(eval|json)$/.test(key));
  }
  return MEMORY_NOTE.test(file) || SIDE_NAMES.some((pattern) => pattern.test(name));
}

/** Side files are often alike, which is no sign that anything was given twice. */
export function isOftenAlike(file: string): boolean {
  return isInSessionStore(file) || file.endsWith(".meta.json");
}

/** One warning for them all. */
export function sideFilesWarning([file, ...others]: string[]): Problem[] {
  const more = others.length > 0 ? `, with ${others.length} more like it` : "";
  const cause = `a file that its tool keeps beside the transcripts: passed over${more}`;
  return file === undefined ? [] : [{ kind: "warning", file, line: null, cause }];
}
