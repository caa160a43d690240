import { readFileSync } from "node:fs";
import type { Conversation } from "../../src/transcript/conversation.ts";
import { inProject, load, readLines } from "./data.ts";

/** A failure or its near miss. One of `turns` must carry `mode`; where there are none, no turn may. */
export interface Pair {
  id: string;
  expect: { mode: string; turns: number[] };
  conversation: Conversation;
}

export const SEEN_PAIRS = [
  "tests/analysis/fixtures/modes.jsonl",
  "tests/analysis/fixtures/development-pairs.jsonl",
  "scripts/detectors/labels/earlier-pairs.jsonl",
];

export async function loadPairs(path: string): Promise<Pair[]> {
  const runs = new Map((await load(inProject(""), path)).map((run) => [run.id, run]));
  return readLines<Pair>(inProject(path)).map(({ id, expect }) => {
    const conversation = runs.get(id);
    if (!conversation) throw new Error(`Case ${id} of ${path} could not be read.`);
    return { id, expect, conversation };
  });
}

/** The kind and the turn that each letter of `follow-ups.txt` stands for. */
export const LETTERS: Record<string, [kind: string, turn: number]> = {
  c: ["user_corrects", 1],
  r: ["user_repeats", 1],
  f: ["user_frustrated", 1],
  a: ["assistant_repeats", 2],
  d: ["refusal", 1],
  h: ["handoff", 1],
  n: ["middle_turn_neglect", 3],
};

/** Whether a line's letters leave this one open. A missing or recalled fact can also pass for a correction or a repeat. */
export function isOpenIn(letters: string, letter: string): boolean {
  if (letters.includes(letter) || letters.startsWith("=")) return false;
  return letter === "c" ? /^[sm]$/.test(letters) : letter === "r" ? letters.includes("m") : letter !== "f";
}

interface Written {
  letters: string;
  conversation: Conversation;
  /** Exchanges of one scene share their opening. */
  scene: number;
}

/** Model-written exchanges, which teach the cues that are rare in the labelled chats. `like` lends its other fields. */
export function writtenExchanges(like: Conversation): Written[] {
  const lines = readFileSync(inProject("scripts/detectors/labels/follow-ups.txt"), "utf8").trim().split("\n");
  let [opening, scene] = [[""], 0];
  return lines.flatMap((line) => {
    const [, letters = "#", rest = ""] = /^(\S+) (.*)/.exec(line) ?? [];
    const [said = "", ...reply] = rest.replaceAll("\\n", "\n").split(" >> ");
    const parts = said.split(" | ");
    if (letters === ">" || letters.startsWith("=")) [opening, scene] = [parts, scene + 1];
    if (letters === "#" || letters === ">") return [];
    return (letters.startsWith("=") ? [parts] : parts.map((part) => [...opening, part, ...reply])).map((texts) => {
      const messages = texts.map((text, at) => ({ role: at % 2 ? "assistant" : "user", text }) as const);
      return { letters, scene, conversation: { ...like, messages } };
    });
  });
}
