import type { CallError, ErrorClass } from "../../transcript/cause.ts";
import type { Call } from "../tools/call.ts";
import { leavesDoubt } from "../tools/failure.ts";
import type { Failure } from "../tools/outcomes.ts";
import { leavesOf, parsed } from "./arguments.ts";

export const RATE_LIMIT = /rate.?limit|too many requests|\b429\b|quota|throttl|overloaded/i;
export const BAD_NEWS = /fail|cannot|no connection|no service|error|poor/i;
const BROKEN =
  /internal (?:server )?error|(?:service|server|temporarily|currently|backend|database) (?:is )?(?:unavailable|down)|bad gateway|(?:HTTP|status|code|error)\W{0,4}5\d\d\b|connection|ECONN|network error|try again later|Traceback|NullPointer|unauthori[sz]ed|(?:invalid|expired) (?:api key|token|credential)/i;

function classOf(call: Call): ErrorClass {
  const head = call.result?.slice(0, 400) ?? "";
  if (call.hasMark("guess")) return "unknown_tool";
  if (call.operation.inShell || /^exit ?code/i.test(head)) return "command";
  return RATE_LIMIT.test(head) ? "rate_limit" : leavesDoubt(head) || BROKEN.test(head) ? "broken" : "rejected";
}

const NAMES_ERROR = /^(?:E\s+)?[\w.]*(?:Error|Exception)\b|^FAILED|^(?:fatal|error)\b|not found|No such file|denied/i;

/** The line that says what went wrong, without the ids and numbers that differ from call to call. */
function messageOf({ result, operation }: Call): string {
  const text = result?.replace(/<\/?tool_use_error>/g, "").trim() ?? "";
  const fields = text.startsWith("{") && text.length < 2000 ? leavesOf(parsed(text)) : [];
  const field =
    fields.find(([name]) => /message|detail|reason/i.test(name)) ?? fields.find(([name]) => /error/i.test(name));
  const lines = (field?.[1] ?? text)
    .slice(-2000)
    .split("\n")
    .filter((line) => !/^\s*(?:<\/?\w+>\d*)*\s*$/.test(line));
  const named = lines.findLast((line) => NAMES_ERROR.test(line));
  let line = (named ?? (operation.inShell ? "Ended with an error status" : lines[0]) ?? "No message").slice(0, 300);
  // A program's exception is worded anew each time, so only its type makes a group.
  if (operation.inShell)
    line = /\w+(?:Error|Exception)\b|^FAILED|No such file or directory|command not found/.exec(line)?.[0] ?? line;
  for (const [, value] of operation.values().slice(0, 10))
    if (value.length > 3 && /[^a-z ]/.test(value)) line = line.replaceAll(value, "…");
  return line
    .replace(/^\W*error\W+/i, "")
    .replace(/^[a-z]/, (first) => first.toUpperCase())
    .replace(/(?<![\w.-])(?![45]\d\d [A-Z])[\w.#-]*\d[\w-]*(?:\.\d+)?/g, "…")
    .slice(0, 120)
    .trim();
}

export function callErrorOf({ call, outcome }: Failure): CallError {
  return {
    tool:
      (call.operation.inShell
        ? call.operation.name.replace(/^\S*\/|(?<=\.\w+) .*|(?<=^python)[\d.]+/g, "")
        : call.name
      ).slice(0, 80) || call.name,
    message: messageOf(call),
    class: classOf(call),
    recovered: outcome === "recovered",
  };
}
