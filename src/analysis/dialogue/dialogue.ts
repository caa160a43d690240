import type { ResponseType } from "../../transcript/analysis.ts";
import { REPLY } from "../response/reply-cues.ts";
import { asksForDraft } from "../response/wanted.ts";
import type { Reading } from "../turn-reading.ts";
import { moveOf } from "./moves.ts";
import type { PlacedTurn, Request } from "./placed-turn.ts";
import { USER } from "./user-cues.ts";
import { Vocabulary } from "./vocabulary.ts";

/**
 * Groups turns into requests and topics. `oneTask` is for simulated runs, which are known to hold only one.
 * `earlier` are the same turns as placed under other response types, and are returned where nothing would change.
 */
export function placeTurns(
  readings: Reading[],
  types: ResponseType[],
  service: boolean,
  oneTask: boolean,
  earlier?: PlacedTurn[],
): PlacedTurn[] {
  const keepsRequests = !oneTask || earlier?.[0]?.request === earlier?.at(-1)?.request;
  if (keepsRequests && earlier?.every(({ attempt }, at) => attempt === (types[at] === "answer_attempt")))
    return earlier;
  // What a sentence adds depends only on where its topic starts.
  const compared = oneTask && earlier?.at(-1)?.request.topic === 1 ? earlier : undefined;
  const placed: PlacedTurn[] = [];
  let request: Request = { topic: 1, topicStart: 1, cues: 0, draft: false, turns: [] };
  let vocabulary = new Vocabulary();
  let answered = false;
  for (const reading of readings) {
    const at = placed.length;
    const previous = placed.at(-1);
    let said = compared?.[at]?.newStatements ?? vocabulary.add(reading, previous);
    const move = previous && !oneTask ? moveOf(reading, said, previous, answered) : "continues";
    if (move === "changesTopic") {
      request = { topic: request.topic + 1, topicStart: reading.index, cues: 0, draft: false, turns: [] };
      vocabulary = new Vocabulary();
      said = vocabulary.add(reading, undefined);
    } else if (move === "followsUp")
      request = { ...request, cues: request.cues & USER.everyTurn, draft: false, turns: [] };
    if (move !== "continues") answered = false;
    if (!answered) request.cues |= reading.prompt.cues;
    if (request.turns.length === 0) request.draft = !service && asksForDraft(reading);
    const attempt = types[at] === "answer_attempt";
    const commits = attempt && (!service || reading.actions.length > 0 || reportsLookup(reading));
    const newStatements = said.filter(({ isNew }) => isNew);
    const { index, prompt, reply, asks, calls, actions, spellsCall, terms, numbers } = reading;
    const refuses = types[at] === "refuse";
    // Spelled out, since spreading an object here costs as much as scanning a short reply.
    const turn: PlacedTurn = {
      index,
      turn: reading.turn,
      prompt,
      reply,
      asks,
      calls,
      actions,
      spellsCall,
      terms,
      numbers,
      attempt,
      refuses,
      commits,
      service,
      request,
      newStatements,
    };
    answered ||= commits;
    request.turns.push(turn);
    placed.push(turn);
  }
  return placed;
}

const RECENT_TURNS = 12;

/** The latest turns of a request, up to and including this one. */
export function recentTurns({ request: { turns }, index }: PlacedTurn): PlacedTurn[] {
  const end = index - (turns[0]?.index ?? 1) + 1;
  return turns.slice(Math.max(end - RECENT_TURNS, 0), end);
}

function reportsLookup({ calls, reply, asks }: Reading): boolean {
  return calls.length > 0 && !(reply.cues & REPLY.admits) && asks.length === 0;
}
