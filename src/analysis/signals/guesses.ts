import { inQuotes } from "../text/quote.ts";
import type { Call } from "../tools/call.ts";
import { isVerb, toolWords } from "../tools/effects.ts";

const NO_SUCH_TOOL =
  /\b(?:unknown|unrecogni[sz]ed|no such|undefined) (?:tool|function|action|operation)\b|\b(?:tool|function|operation)(?: named)?(?: [`'"\\]*[\w.-]*[`'"\\]*)? (?:is |was )?(?:not found|does not exist)|is not a valid tool|(?:unknown|no_such)_(?:tool|operation)|tool_not_found/i;
const NO_SUCH_COMMAND =
  /command not found|^(?:\S*sh: \d+: )\S+: not found|\b(?:unknown|unrecogni[sz]ed|no such|invalid) (?:sub)?command\b|is not a \w+ command|is not recognized as (?:an internal|the name)|invalid choice:/im;
const HEAD = 400;
/** Two failures in a row are too few to show guessing, since two real tools can differ only in their verb. */
const SHORTEST_RUN = 3;

/** Marks calls to names that do not exist. `offered` is null where the file does not list the tools. */
export function markGuesses(calls: Call[], offered: string[] | null): void {
  if (!offered && !calls.some(({ failed }) => failed)) return;
  const real = new Set(offered);
  for (const call of calls) if (call.succeeded) real.add(call.operation.name).add(call.name);
  for (const call of calls) {
    const reason = whyUnknown(call, real, offered !== null);
    if (reason) call.mark("guess", reason);
  }
  let run: Call[] = [];
  for (const call of calls) {
    const isCandidate = call.failed && !real.has(call.operation.name);
    if (!isCandidate || !run[0] || nounsOf(run[0]) !== nounsOf(call)) {
      markNearMisses(run);
      run = [];
    }
    if (isCandidate) run.push(call);
  }
  markNearMisses(run);
}

function whyUnknown(call: Call, real: Set<string>, isListed: boolean): (() => string) | null {
  const {
    name,
    failed,
    result,
    operation: { inShell },
  } = call;
  const said = failed ? (result ?? "").slice(0, HEAD) : "";
  if (inShell && NO_SUCH_COMMAND.test(said)) return () => "Tries a command that the shell says does not exist.";
  // A call with no name is malformed, and no guess.
  if (name === "" || real.has(name)) return null;
  if (isListed) return () => `Calls ${inQuotes(name)}, which is not among the tools on offer.`;
  if (inShell || !NO_SUCH_TOOL.test(said)) return null;
  return () => `Calls ${inQuotes(name)}, and is told that there is no such tool.`;
}

function markNearMisses(run: Call[]): void {
  if (run.length < 2) return;
  const names = new Set(run.map(({ operation }) => operation.name));
  const spellings = new Set(run.map((call) => stemsOf(call).join()));
  if (names.size < SHORTEST_RUN && spellings.size === names.size) return;
  for (const call of run.filter((one) => !one.hasMark("guess"))) {
    call.mark(
      "guess",
      () => `Tries ${inQuotes(call.operation.name)}, one of ${names.size} similar names that fail in a row.`,
    );
  }
}

function stemsOf({ operation }: Call): string[] {
  return toolWords(operation.name)
    .map((word) => word.replace(/s$/, ""))
    .sort();
}

/** A name that is all verbs, such as `refund`, is about its last word. */
function nounsOf(call: Call): string {
  const stems = stemsOf(call);
  return (
    stems.filter((stem) => !isVerb(stem)).join() || (toolWords(call.operation.name).at(-1)?.replace(/s$/, "") ?? "")
  );
}
