import { asText, type Fields, fieldsOf, isObject, meansNothing, numberOf } from "../fields.ts";
import { callColumns, callIn } from "../message-dialects.ts";
import { reasoningBeside } from "../reasoning.ts";
import { CALL_ROLE } from "../roles.ts";
import { readUsage, usageColumns } from "../usage.ts";
import { decoded, isBlank } from "./paths.ts";

/** Some tables put a space after each comma. More than one is the text's own indent. */
export function cellText(value: unknown): unknown {
  return typeof value === "string" ? value.replace(/^ (?! )/, "") : (value ?? null);
}

/** The tokens that a row counts, in columns of its own or in an object. */
export function usageOf(row: Fields): Fields | undefined {
  const fields = fieldsOf(row);
  const held = decoded(fields.usage ?? fields.usage_metadata ?? fields.token_usage);
  const { inputTokens, outputTokens } = readUsage(isObject(held) ? held : usageColumns(fields));
  return (inputTokens ?? outputTokens) === undefined
    ? undefined
    : { input_tokens: inputTokens, output_tokens: outputTokens };
}

/** Beside a score, a bare `reasoning` is as likely the judge's. */
export function thoughtOf(row: Fields): string {
  const fields = fieldsOf(row);
  return reasoningBeside("score" in fields ? { ...fields, reasoning: null } : fields);
}

/** A `rating` beside a prompt and its reply is as likely a grader's, and is read as the score. */
export function verdictOf(row: Fields): unknown {
  const { feedback, user_feedback, thumbs, user_rating } = fieldsOf(row);
  return feedback ?? user_feedback ?? thumbs ?? user_rating;
}

/** A row as an OpenAI-style message. `beside` is the object that holds its text. */
export function messageOf(beside: Fields, speaker: string, role: string, text: unknown): Fields {
  const filled = Object.entries(fieldsOf(beside)).filter(([, value]) => !isBlank(value));
  const { tool_calls: listed, ...fields } = Object.fromEntries(filled);
  const message: Fields = { ...fields, role, content: cellText(text) };
  const { name, arguments: written } = callColumns(fields);
  if (role === "tool") return { ...message, name: fields.name ?? name };
  if (role !== "assistant") return message;
  message.usage = usageOf(beside);
  // Some tables count the calls in this column.
  if (listed !== undefined && !meansNothing(asText(listed)) && numberOf(listed) === undefined) {
    message.tool_calls = [decoded(listed)].flat();
  } else if (CALL_ROLE.test(speaker)) {
    message.tool_calls = [callIn(fields, text)];
    message.content = null;
  } else if (name !== undefined && written !== undefined) message.tool_calls = [{ name, arguments: written }];
  return message;
}

/** The calls that an exchange lists between its prompt and its reply, each with its result where it has one. */
export function callsOf(row: Fields): Fields[] {
  const calls = [decoded(fieldsOf(row).tool_calls)].flat().filter(isObject);
  return calls.map((call) => ({ role: "assistant", content: null, tool_calls: [call] }));
}
