import { AGENT_FORMATS } from "./agents/formats.ts";
import { annotated } from "./annotated.ts";
import { API_FORMATS } from "./api/formats.ts";
import { APP_FORMATS, APP_LOG_FORMATS } from "./apps/formats.ts";
import { EVAL_FORMATS } from "./evals/formats.ts";
import type { Format } from "./format.ts";
import { mapped } from "./mapping/mapped.ts";
import { sessionFormat } from "./session.ts";
import { textChat } from "./text/chat.ts";
import { TRACE_FORMATS } from "./traces/formats.ts";

/** The first format that matches a record reads it, so the most general comes last. */
export const FORMATS: Format[] = [
  annotated,
  ...EVAL_FORMATS,
  ...APP_LOG_FORMATS,
  ...AGENT_FORMATS,
  ...TRACE_FORMATS,
  ...APP_FORMATS,
  textChat,
  ...API_FORMATS,
];

export const session = sessionFormat(storedFormat);

export function storedFormat(id: string): Format | undefined {
  return [...FORMATS, session, mapped].find((format) => format.id === id);
}

export function formatName(id: string): string {
  return storedFormat(id)?.name ?? id;
}
