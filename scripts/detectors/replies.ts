import { join } from "node:path";
import { readTurns } from "../../src/analysis/reading.ts";
import { loggedType } from "../../src/analysis/response/classify.ts";
import { type Wanted, wantedIn } from "../../src/analysis/response/wanted.ts";
import type { Reading } from "../../src/analysis/turn-reading.ts";
import type { ResponseType } from "../../src/transcript/analysis.ts";
import type { Conversation } from "../../src/transcript/conversation.ts";
import { splitTurns } from "../../src/transcript/turns.ts";
import { inProject, opening, readJson } from "./data.ts";
import { isHeldOutName } from "./split.ts";

export interface LabelledReply {
  reading: Reading;
  wanted: Wanted;
  type: ResponseType;
}

function labelled(text: string, type: ResponseType): LabelledReply[] {
  return readTurns(splitTurns([{ role: "assistant", text }]).turns).map((reading) => ({
    reading,
    wanted: wantedIn([]),
    type,
  }));
}

/** Replies whose type the simulator's own classifier logged. */
export function simulatedReplies(conversations: Conversation[]): LabelledReply[] {
  return conversations.flatMap((conversation) => {
    const { turns } = splitTurns(opening(conversation).messages);
    const readings = readTurns(turns);
    const wanted = wantedIn(readings);
    return readings.flatMap((reading, at) => {
      const log = turns[at]?.log;
      const type = log?.responseType ? loggedType(log) : null;
      return type ? [{ reading, wanted, type }] : [];
    });
  });
}

type Inscit = Record<string, { turns: { labels: { responseType: string; response: string }[] }[] }>;

/** "No answer, but here is something related" is neither clearly an attempt nor clearly not, and is left out. */
const INSCIT_TYPES: Record<string, ResponseType> = {
  directAnswer: "answer_attempt",
  clarification: "clarification",
  noAnswerNoRelevantInfo: "refuse",
};

export function inscitReplies(data: string, heldOut: boolean): LabelledReply[] {
  return Object.entries(readJson<Inscit>(join(data, "labelled/inscit/dev.json")))
    .filter(([name]) => isHeldOutName(name) === heldOut)
    .flatMap(([, { turns }]) => turns.flatMap(({ labels }) => labels))
    .flatMap(({ responseType, response }) => {
      const type = INSCIT_TYPES[responseType];
      return type ? labelled(response, type) : [];
    });
}

/** Model-written replies in the manner of support chats and everyday requests, by type. */
export function writtenReplies(name: string): LabelledReply[] {
  const byType = readJson<Record<ResponseType, string[]>>(inProject(`scripts/detectors/labels/${name}.json`));
  return Object.entries(byType).flatMap(([type, texts]) =>
    texts.flatMap((text) => labelled(text, type as ResponseType)),
  );
}
