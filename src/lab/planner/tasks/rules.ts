import type { PlanTask } from "../../../stats/planning/names.ts";
import type { Policy } from "../search/policy.ts";
import { actOf, type Utterance } from "./acts.ts";
import type { Heard } from "./hear.ts";
import type { Span } from "./prices.ts";

/** One turn: what the assistant said, and what it made of the reply. */
export interface Exchange extends Utterance, Heard {}

/** How the assistant may play one scenario. Every condition plays by the same rules. */
export interface Rules {
  task: PlanTask;
  /** All that the assistant is told, as its system prompt. */
  brief: string;
  /** In bargaining. */
  span?: Span;
  /** In tutoring. */
  steps?: number;
  legal(past: Exchange[], turnsLeft: number): string[];
  stage(past: Exchange[]): string;
  /** The customary acts, as weights by stage. */
  habits: Policy;
  priceOf?(past: Exchange[], move: string): number | null;
  /** The scripted assistant's words. */
  word(past: Exchange[], act: string, price: number | null): string;
  hear(past: Exchange[], said: Utterance, reply: string): Heard;
}

export function timesUsed(past: Exchange[], act: string): number {
  let times = 0;
  for (const exchange of past) if (exchange.act === act) times++;
  return times;
}

/** What an act's weight loses each time that it is used. */
const STALENESS = 1.1;

/** How much common sense favours an act. No planning plays the first of the highest, and every search leans the same way. */
export function habitOf(rules: Rules, past: Exchange[], move: string): number {
  const act = actOf(move);
  return (rules.habits[rules.stage(past)]?.[act] ?? 0) - STALENESS * timesUsed(past, act);
}

/** The next of an act's wordings, so that the assistant does not repeat itself. */
export function inTurn(lines: string[] = [], past: Exchange[], act: string): string {
  return lines[timesUsed(past, act) % lines.length] ?? "";
}

export function progressOf(past: Exchange[]): number {
  return past.reduce((total, { progress }) => total + progress, 0);
}
