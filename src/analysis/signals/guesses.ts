import { inQuotes } from "../text/quote.ts";
import { isVerb, toolWords } from "../tools/effects.ts";
import { type Call, hasMark, hasSucceeded } from "./call.ts";

const NO_SUCH_TOOL =
  /\b(?:unknown|unrecogni[sz]ed|no such|undefined) (?:tool|function|action|operation)\b|\b(?:tool|function|operation)(?: named)?(?: [`'"\\]*[\w.-]*[`'"\\]*)? (?:is |was )?(?:not found|does not exist)|is not a valid tool|(?:unknown|no_such)_(?:tool|operation)|tool_not_found/i;
const NO_SUCH_COMMAND =
  /command not found|^(?:\S*sh: \d+: )\S+: not found|\b(?:unknown|unrecogni[sz]ed|no such|invalid) (?:sub)?command\b|is not a \w+ command|is not recognized as (?:an internal|the name)|invalid choice:/im;
const HEAD = 400;
/** Two real tools can differ in their verb alone, and both fail. */
const SHORTEST_RUN = 3;

/** Marks calls to names that do not exist. `offered` is null where the file does not list the tools. */
export function markGuesses(calls: Call[], offered: string[] | null): void {
  const real = new Set(offered);
  for (const call of calls) if (hasSucceeded(call)) real.add(call.operation).add(call.toolCall.name);
  for (const call of calls) {
    const reason = whyUnknown(call, real, offered !== null);
    if (reason) call.marks.push({ kind: "guess", reason });
  }
  let run: Call[] = [];
  for (const call of calls) {
    const isCandidate = call.failed && !real.has(call.operation);
    if (!isCandidate || !run[0] || nounsOf(run[0]) !== nounsOf(call)) {
      markNearMisses(run);
      run = [];
    }
    if (isCandidate) run.push(call);
  }
  markNearMisses(run);
}

function whyUnknown(call: Call, real: Set<string>, isListed: boolean): string | null {
  const { toolCall, failed, inShell, result } = call;
  const said = failed ? (result ?? "").slice(0, HEAD) : "";
  if (inShell && NO_SUCH_COMMAND.test(said)) return "Tries a command that the shell says does not exist.";
  // A call with no name is malformed, and no guess.
  if (toolCall.name === "" || real.has(toolCall.name)) return null;
  const tool = inQuotes(toolCall.name);
  if (isListed) return `Calls ${tool}, which is not among the tools on offer.`;
  return !inShell && NO_SUCH_TOOL.test(said) ? `Calls ${tool}, and is told that there is no such tool.` : null;
}

function markNearMisses(run: Call[]): void {
  if (run.length < 2) return;
  const names = new Set(run.map(({ operation }) => operation));
  const spellings = new Set(run.map((call) => stemsOf(call).join()));
  if (names.size < SHORTEST_RUN && spellings.size === names.size) return;
  for (const call of run.filter((one) => !hasMark(one, "guess"))) {
    const reason = `Tries ${inQuotes(call.operation)}, one of ${names.size} similar names that fail in a row.`;
    call.marks.push({ kind: "guess", reason });
  }
}

function stemsOf({ operation }: Call): string[] {
  return toolWords(operation)
    .map((word) => word.replace(/s$/, ""))
    .sort();
}

/** A name that is all verbs, such as `refund`, is about its last word. */
function nounsOf(call: Call): string {
  const stems = stemsOf(call);
  return stems.filter((stem) => !isVerb(stem)).join() || (toolWords(call.operation).at(-1)?.replace(/s$/, "") ?? "");
}
