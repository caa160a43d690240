import type { Metadata } from "../../transcript/metadata.ts";
import { namesIn } from "../../transcript/run-facts.ts";
import { rememberRecent } from "../remember.ts";
import type { Call } from "./call.ts";
import { effectOf, isVerb, NOUNS_TOO, toolWords, verbIn } from "./effects.ts";

/** `unknown` where nothing tells, as with a script, or a tool called `ledger`. */
type Access = "write" | "read" | "handoff" | "unknown";

const SAYS_DONE =
  /\b(?:successfully (?!retriev|fetch|found|loaded|read|quer|listed|searched|calculat|execut|ran\b|completed)|is now\b)|^\W*(?:created|updated|deleted|saved|sent|added|removed)\b|"(?:created|updated|deleted|saved|sent|rows_affected)":\s*(?:true|[1-9]\d{0,3}\b)/i;
const BARE_YES = /^\W*(?:(?:status|result)\W+)?(?:ok|done|success)(?:\W+true)?\W*$/i;
const FETCHES = /^(?:get|head)$/i;

const describedVerbs = rememberRecent(
  (listed) => new Map(namesIn(listed)?.map((entry) => entry.split(" ", 2) as [string, string])),
);

/** By the tool's description and name. A name such as `exchange_quote` yields to a description that opens with "Get". */
export function accessByName(name: string, { tool_verbs = "" }: Metadata): Access {
  const effect = effectOf({ name, arguments: "" });
  const verb = verbIn(name);
  if (effect === "handoff" || (verb && !NOUNS_TOO.has(verb))) return effect;
  const opening = describedVerbs(String(tool_verbs)).get(name) ?? "";
  const described = [opening, opening.replace(/s$/, ""), opening.replace(/es$/, "")].find(isVerb);
  // "Returns the balance" says nothing of sending goods back.
  if (described && described !== "return") return effectOf({ name: described, arguments: "" });
  return verb ? effect : opening === "returns" ? "read" : "unknown";
}

/** Whether a call changes something, by its command, its tool's description and name, and lastly its result. */
export function accessOf(call: Call, metadata: Metadata): Access {
  const { name, operation, result } = call;
  if (operation.access === "idle") return "read";
  if (operation.inShell) return operation.access === "other" ? "unknown" : operation.access;
  const named =
    operation.name === name ? accessByName(name, metadata) : accessByName(operation.name.slice(name.length), {});
  if (named !== "unknown") return call.effect === "write" && named === "read" && !verbIn(name) ? "write" : named;
  const method = operation.values().find(([field]) => field === "method")?.[1] ?? "";
  if (FETCHES.test(method)) return "read";
  const head = result?.slice(0, 200) ?? "";
  const [first = ""] = toolWords(name);
  const echoes = (): boolean =>
    first.length > 2 && new RegExp(`\\b${first.replace(/[ey]$/, "")}\\w?ed\\b`, "i").test(head);
  const isChange =
    call.effect === "write" || /^(?:put|patch|delete)$/i.test(method) || SAYS_DONE.test(head) || BARE_YES.test(head);
  return isChange || (head.length < 200 && echoes()) ? "write" : "unknown";
}
