import type { Conversation, SimulatorLog } from "../transcript/conversation.ts";
import type { Turn } from "../transcript/turns.ts";
import { placeTurns } from "./dialogue/dialogue.ts";
import type { Context } from "./kinds/kind.ts";
import { buildLedger } from "./ledger/ledger.ts";
import { Sources } from "./ledger/sources.ts";
import { readTurns } from "./reading.ts";
import { classify, loggedType } from "./response/classify.ts";
import { wantedIn } from "./response/wanted.ts";
import { isReadable } from "./text/language.ts";
import type { Thresholds } from "./thresholds.ts";
import { traceFailures } from "./tools/outcomes.ts";

/** Reads the text of a conversation into all that the detectors share. */
export function contextOf(turns: Turn[], conversation: Conversation, thresholds: Thresholds): Context {
  const readings = readTurns(turns);
  const readable = isReadable(readings);
  const wanted = wantedIn(readings);
  const types = readings.map((reading) => classify(reading, wanted));
  const placed = placeTurns(readings, types, wanted.service, false);
  const sources = new Sources(readings);
  const ledger = buildLedger(placed, sources, readable);
  return {
    turns: placed,
    types,
    ledger,
    sources,
    failures: traceFailures(readings, readable),
    readable,
    conversation,
    task: conversation.task,
    thresholds,
  };
}

/** The same text, seen with the simulator's response types and its knowledge that a run holds one task. */
export function withLoggedTypes(context: Context, logs: SimulatorLog[]): Context {
  const { turns, sources, readable } = context;
  const types = context.types.map((type, at) => loggedType(logs[at] ?? {}) ?? type);
  const oneTask = logs.some(({ shards }) => shards);
  const sameTasks = !oneTask || turns[0]?.request === turns.at(-1)?.request;
  if (sameTasks && turns.every(({ attempt }, at) => attempt === (types[at] === "answer_attempt"))) {
    return { ...context, types };
  }
  const placed = placeTurns(turns, types, turns[0]?.service ?? false, oneTask);
  return { ...context, turns: placed, types, ledger: buildLedger(placed, sources, readable, context.ledger) };
}
