import type { Role } from "../transcript/conversation.ts";

const ROLE_NAMES: Record<Role, string[]> = {
  system: ["system", "developer"],
  user: ["user", "human", "customer", "prompter"],
  assistant: [
    "assistant",
    "ai",
    "gpt",
    "model",
    "bot",
    "chatbot",
    "agent",
    "chatgpt",
    "bard",
    "bing",
    "claude",
    "gemini",
  ],
  tool: [
    "tool",
    "function",
    "observation",
    "environment",
    "ipython",
    "tool_response",
    "tool_result",
    "function_response",
    "function-response",
  ],
  log: ["log", "info"],
};
const ROLE_BY_NAME = new Map(
  Object.entries(ROLE_NAMES).flatMap(([role, names]) => names.map((name) => [name, role as Role] as const)),
);

/** The role that a speaker's name stands for, in any letter case. */
export function roleNamed(name: string): Role | undefined {
  return ROLE_BY_NAME.get(name) ?? ROLE_BY_NAME.get(name.normalize("NFKC").trim().toLowerCase());
}
