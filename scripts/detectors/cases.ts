import { readFileSync } from "node:fs";
import type { Conversation } from "../../src/transcript/conversation.ts";
import { inProject, load, readLines } from "./data.ts";

/** A failure or its near miss. One of `turns` must carry `mode`; where there are none, no turn may. */
export interface Pair {
  id: string;
  expect: { mode: string; turns: number[] };
  conversation: Conversation;
}

export const SEEN_PAIRS = ["tests/analysis/fixtures/modes.jsonl", "tests/analysis/fixtures/development-pairs.jsonl"];

export async function loadPairs(path: string): Promise<Pair[]> {
  const runs = new Map((await load(inProject(""), path)).map((run) => [run.id, run]));
  return readLines<Pair>(inProject(path)).map(({ id, expect }) => {
    const conversation = runs.get(id);
    if (!conversation) throw new Error(`Case ${id} of ${path} could not be read.`);
    return { id, expect, conversation };
  });
}

/** The kind and the turn that each letter of `written.txt` stands for. */
export const LETTERS: Record<string, [kind: string, turn: number]> = {
  c: ["user_corrects", 1],
  r: ["user_repeats", 1],
  f: ["user_frustrated", 1],
  a: ["assistant_repeats", 2],
  d: ["refusal", 1],
  h: ["handoff", 1],
};

/** Model-written exchanges, which teach the cues that are rare in the labelled chats. `like` lends its other fields. */
export function writtenExchanges(like: Conversation): { letters: string; conversation: Conversation }[] {
  const lines = readFileSync(inProject("scripts/detectors/labels/written.txt"), "utf8").trim().split("\n");
  return lines
    .filter((line) => !line.startsWith("#"))
    .map((line) => {
      const [letters = "", ...texts] = line.split(" | ");
      const messages = texts.map(
        (text, at) => ({ role: at % 2 ? "assistant" : "user", text: text.replaceAll("\\n", "\n") }) as const,
      );
      return { letters, conversation: { ...like, messages } };
    });
}
