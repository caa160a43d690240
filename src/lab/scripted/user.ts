import { rememberLast } from "../../analysis/remember.ts";
import type { Chance } from "../chance.ts";
import type { Fact, Value } from "../instruction.ts";
import { capitalised, fieldOf, gistOf } from "../wording.ts";

const ADDING = ["", "", "Also, ", "Oh, and ", "One more thing: ", "I should have mentioned, ", "By the way, "];
const CORRECTING = ["Actually, ", "Not quite, ", "No, ", "Sorry, I should have said: ", "Small correction: "];
const CONFIRMING = ["Good guess: ", "You assumed right: ", "Just to confirm, "];
const PUTTING_OFF = ["Let me check on that. Meanwhile, ", "I'll come back to that. For now, ", "Before I forget, "];
const REPEATING = ["Like I said, ", "I mentioned this already: ", "As I told you earlier, "];
const NOTICES_MISTAKE = 0.35;

/** Reveals the next fact whatever the reply was, in words that fit the reply. */
export function userMessage(next: Fact, given: Fact[], reply: string, chance: Chance): string {
  const news = chance.pick(next.says);
  const missed = given.find(
    (fact) => reply.includes(fact.ask) || (showsWrongValue(reply, fact) && chance.happens(NOTICES_MISTAKE)),
  );
  if (missed) return `${chance.pick(REPEATING)}${chance.pick(missed.says)} Also, ${news}`;
  return capitalised(chance.pick(leadIns(next, reply)) + news);
}

function leadIns(next: Fact, reply: string): string[] {
  if (reply.includes(next.ask) || reply.includes("If we assume")) return [""];
  if (showsWrongValue(reply, next)) return CORRECTING;
  if (shows(reply, next, next.value)) return CONFIRMING;
  if (reply.endsWith("?") && !reply.includes("anything else")) return PUTTING_OFF;
  return next.guesses ? ["", "", "", "I should have said, "] : ADDING;
}

function showsWrongValue(reply: string, fact: Fact): boolean {
  return (fact.guesses ?? []).some((guess) => guess !== fact.value && shows(reply, fact, guess));
}

function shows(reply: string, fact: Fact, value: Value): boolean {
  return [gistOf(fact, value), fieldOf(fact.key, value)].some((form) => wordsOfReply(reply).includes(words(form)));
}

function words(text: string): string {
  return ` ${text
    .toLowerCase()
    .replace(/[^a-z0-9_-]+/g, " ")
    .trim()} `;
}

const wordsOfReply = rememberLast(words);
