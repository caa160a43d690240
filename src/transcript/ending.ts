import type { Metadata } from "./metadata.ts";

/** How a run came to an end before its work was done. */
export const ENDINGS = ["crash", "limit", "filter"] as const;
export type Ending = (typeof ENDINGS)[number];

/** Such a field says that the run crashed, so it is kept however long its text is. */
export const ERROR_FIELD =
  /^(info\.)?(error|exception|traceback|crashed|is_error)([._](message|msg|type|code|name))?$/i;
const NO_ERROR = /^(false|0|none|null|nan|n\/a|no|ok|-|\s*)$/i;
const LIMIT_FIELD = /^(truncated|timed_?out)$/i;
const REASON_FIELD = /(^|\.)(finish|stop|done|end|exit|termination)_?(reason|status)$|^(status|ended)$/i;

/** Every field of every record is looked at, so one quick test rules out nearly all. */
const MAY_TELL = /error|exception|traceback|crashed|truncated|out$|reason|status|ended|limit/i;

/** The first that matches stands, so that "too_many_errors" is a limit and no crash. */
const REASONS: [Ending, RegExp][] = [
  ["filter", /filter|safety|recitation|blocklist|prohibited|spii|guardrail/i],
  [
    "limit",
    /^((model_)?length|incomplete)$|(?<![a-z])(max|cap)(?![a-z])|limit|too_many|exceeded|time[d_ ]*out|truncat|exit_(cost|context)/i,
  ],
  ["crash", /error|exception|crash|abort|cancel|killed|interrupt/i],
];

/** As the run's metadata records it. Null where it ended normally, or nothing says how. */
export function endingOf(metadata: Metadata): Ending | null {
  let ending: Ending | null = null;
  for (const name in metadata) {
    if (!MAY_TELL.test(name)) continue;
    const value = metadata[name];
    if (ERROR_FIELD.test(name) && !NO_ERROR.test(String(value))) return "crash";
    if (REASON_FIELD.test(name)) ending ??= REASONS.find(([, words]) => words.test(String(value)))?.[0] ?? null;
    // Inspect names the kind of limit that was reached. A number under that name is only a setting.
    else if (name === "limit" ? typeof value === "string" : value === true && LIMIT_FIELD.test(name))
      ending ??= "limit";
  }
  return ending;
}
