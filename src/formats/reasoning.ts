import { type Fields, fieldsOf, isObject } from "./fields.ts";

/** Gateways repeat the same reasoning under several of these, so the first that holds any is taken. */
const NAMES = [
  "reasoning_content",
  "reasoning",
  "thinking",
  "thinking_blocks",
  "reasoning_details",
  "reasoning_text",
  "thought",
  "thoughts",
  "tool_plan",
];
/** Where LiteLLM and LangChain keep a provider's own fields. */
const HOLDERS = ["provider_specific_fields", "additional_kwargs"];
const BESIDE = new Set([...NAMES, ...HOLDERS]);
/** Signatures and ciphertext are under other names. */
const TEXT_NAMES = [
  "thinking",
  "think",
  "text",
  "reasoning_text",
  "reasoning",
  "content",
  "summary",
  "description",
  "details",
];

/** The reasoning that a message holds beside its content. */
export function reasoningBeside(fields: Fields): string {
  // A message has a few fields, and asking for one that it lacks costs more than going through them.
  if (!Object.keys(fields).some((name) => BESIDE.has(name))) return "";
  const own = firstText(fields, NAMES);
  if (own) return own;
  const holder = HOLDERS.find((name) => isObject(fields[name]));
  return holder ? firstText(fieldsOf(fields[holder]), NAMES) : "";
}

/** The words of reasoning that is a text, a block or a list of either. */
export function reasoningIn(value: unknown): string {
  if (typeof value === "string") return value;
  if (Array.isArray(value)) return value.map(reasoningIn).filter(Boolean).join("\n\n");
  return isObject(value) ? firstText(fieldsOf(value), TEXT_NAMES) : "";
}

function firstText(fields: Fields, names: string[]): string {
  for (const name of names) {
    const text = fields[name] ? reasoningIn(fields[name]) : "";
    if (text) return text;
  }
  return "";
}
