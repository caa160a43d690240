import type { Conversation } from "../../src/transcript/conversation.ts";
import { splitTurns } from "../../src/transcript/turns.ts";
import { groupBy, inProject, load, readLines } from "./data.ts";

export type Label = [turn: number, kind: string, strength: "plain" | "arguable"];

interface LabelLine {
  file: string;
  id: string;
  turns: number;
  labels: Label[];
  /** By a second labeller, on some conversations. */
  second?: Label[];
  /** It was drawn for having a flag, so it measures precision and says nothing of what is missed. */
  drawn?: true;
  /** It was drawn unread, and nothing is fitted on it. These are its flags then, which no later rule can flatter. */
  blind?: [turn: number, kind: string][];
}

export interface Labelled extends LabelLine {
  source: string;
  conversation: Conversation;
}

export function sourceOf(file: string): string {
  if (file.startsWith("formats/")) return /tau|glaive|mt-bench/.exec(file)?.[0] ?? "assistants";
  const set = /craigslist|agentrx|hotpotqa/.exec(file)?.[0];
  return set ?? /([\w-]+)\.jsonl?$/.exec(file)?.[1] ?? file;
}

export const labelLines = (): LabelLine[] => readLines(inProject("scripts/detectors/labels/turns.jsonl"));

/** The model-labelled conversations, without the ratings and scores that came with them. */
export async function loadLabelled(data: string): Promise<Labelled[]> {
  const all: Labelled[] = [];
  for (const [file, lines] of groupBy(labelLines(), ({ file }) => file)) {
    const byId = groupBy(await load(data, file), ({ id }) => id);
    for (const line of lines) {
      const found = byId.get(line.id)?.find(({ messages }) => splitTurns(messages).turns.length === line.turns);
      if (!found) throw new Error(`${file} has no conversation ${line.id} of ${line.turns} turns.`);
      all.push({ ...line, source: sourceOf(file), conversation: bare(found) });
    }
  }
  return all;
}

export function bare(conversation: Conversation): Conversation {
  const messages = conversation.messages.map(({ feedback, ...message }) => message);
  return { ...conversation, messages, metadata: {}, task: null, score: null };
}

export const strengthOf = (labels: Label[], turn: number, kind: string): Label[2] | undefined =>
  labels.find((label) => label[0] === turn && label[1] === kind)?.[2];
