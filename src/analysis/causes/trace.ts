import type { Evidence, Occurrence } from "../../transcript/finding.ts";
import type { Turn } from "../../transcript/turns.ts";
import { rememberLast, rememberRecent } from "../remember.ts";
import { matchesOf } from "../text/matches.ts";
import { cite, inQuotes } from "../text/quote.ts";

export type Place = Pick<Occurrence, "turn" | "step">;

/** A sentence, and where it stands. A user's stands at the last step of the turn that answers it. */
export interface Said extends Place {
  text: string;
}

const BETWEEN_SENTENCES = /[.?!](?<!\b(?:e\.g|i\.e|Mrs?|Ms|Dr|[ap]\.m)\.)\s+(?=\D)|\n+|\\n/g;

export const sentencesOf = rememberRecent((whole): readonly string[] => {
  const text = whole.slice(0, 20_000);
  const sentences: string[] = [];
  let start = 0;
  for (const { 0: gap, index } of matchesOf(BETWEEN_SENTENCES, text)) {
    // A sentence keeps its stop.
    sentences.push(text.slice(start, ".?!".includes(gap.charAt(0)) ? index + 1 : index));
    start = index + gap.length;
  }
  sentences.push(text.slice(start));
  return sentences;
});

/** The first sentence of a turn's replies that passes. */
export function saidIn(turn: Turn | undefined, passes: (sentence: string) => boolean): Said | undefined {
  for (const { index: step, message } of turn?.steps ?? []) {
    const text = sentencesOf(message.text).find(passes);
    if (text && turn) return { turn: turn.index, step, text };
  }
  return undefined;
}

export function firstOf<Item, Found>(
  items: readonly Item[],
  find: (item: Item) => Found | undefined,
): Found | undefined {
  for (const item of items) {
    const found = find(item);
    if (found) return found;
  }
  return undefined;
}

export const stemOf = (word: string): string => (word.length > 4 ? word.replace(/(?:ation|ing|es|[esy])$/, "") : word);

/** A text is asked about one value after another. */
const plainly = rememberLast((text: string) =>
  text
    .toLowerCase()
    .replace(/,(?<=\d,)(?=\d{3})/g, "")
    .replaceAll("_", " "),
);

/** Whether a text holds a value as a whole word. */
export function mentions(text: string, value: string): boolean {
  const whole = plainly(text);
  const part = value.toLowerCase().replaceAll("_", " ");
  for (let at = whole.indexOf(part); at >= 0 && part; at = whole.indexOf(part, at + 1)) {
    if (!/\w/.test((whole[at - 1] ?? "") + (whole[at + part.length] ?? ""))) return true;
  }
  return false;
}

export const mentionsAmount = (text: string, amount: number): boolean =>
  mentions(text, String(amount)) || mentions(text, amount.toFixed(2));

export const quoted = (text: string): string => inQuotes(text.replace(/###[\w-]+###|[*#`\\]|^\W+/g, ""), 200);
export const citing = (said: Said | undefined): Evidence[] => (said ? cite(said.turn, said.text) : []);
