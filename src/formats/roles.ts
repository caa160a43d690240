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
    "toolresult",
    "tool_call_result",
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

export const CALL_ROLE = /^(tool|function).?(calls?|use|call_invocation)$/i;

const SIDES: [Role, RegExp][] = [
  [
    "assistant",
    /\b(assistant|ai|bot|robot|chatbot|agent|llm|gpt|model|support(er)?|operator|out(bound|going)|tutor|teacher|doctor|therapist|sys)\b/,
  ],
  [
    "user",
    /\b(user|usr|human|customer|client|visitor|caller|guest|in(bound|coming)|seeker|student|patient|prompter)\b/,
  ],
];

/** The role that a speaker's name gives away, though it is none. */
export function roleSuggestedBy(speaker: string): Role | undefined {
  const name = speaker.trim().toLowerCase();
  if (CALL_ROLE.test(name)) return "assistant";
  if (/^(tool|function).?(call.)?output$/.test(name)) return "tool";
  if (/^(error|warning|debug|event|note|status)$/.test(name)) return "log";
  const sides = SIDES.filter(([, words]) => words.test(name.replace(/[_\d]/g, " ")));
  return roleNamed(name) ?? (sides.length === 1 ? sides[0]?.[0] : undefined);
}
