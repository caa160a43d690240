/** The part of a check that reads a transcript. It is run once for each conversation, and its hits are kept. */

import { greatest, sum } from "d3-array";
import type { Detection } from "../../analysis/detection.ts";
import { cite, excerpt, inQuotes } from "../../analysis/text/quote.ts";
import { likenessOf, termsOfTurn } from "../../analysis/topics/likeness.ts";
import { Terms } from "../../analysis/topics/terms.ts";
import type { Check, Likeness } from "../../transcript/check.ts";
import type { Conversation } from "../../transcript/conversation.ts";
import type { Evidence } from "../../transcript/finding.ts";
import { splitTurns } from "../../transcript/turns.ts";
import { type Condition, withTextParts } from "../grammar/condition.ts";
import { conditionOf } from "../grammar/read.ts";
import { type Hit, matcherOf, Searched, type Spot, searchedIds } from "../match/match.ts";

/** Null where it does not match. With no detections it matches by what the conversation lacks. */
export type Prober = (conversation: Conversation) => Detection[] | null;

/** The library's checks can be functions, which never leave their thread. */
export type AnyCheck = Check & { prober?: Prober };

export type Probe = Condition | ({ type: "like" } & Likeness) | { type: "function"; id: string; prober: Prober };

/** The turn and the step of each hit, one after the other. Null where the probe does not match. */
export type Hits = number[] | null;

interface Plan {
  /** Its parts that read the transcript are among the probes. */
  condition: Condition | null;
  /** The probes that must match beside the condition. */
  others: Probe[];
  probes: Probe[];
}

const plans = new WeakMap<AnyCheck, Plan>();

/** Throws a `QueryError` at a mistake in the query. */
export function planOf(check: AnyCheck): Plan {
  const known = plans.get(check);
  if (known) return known;
  const { id, where, like, prober } = check;
  const { condition = null, parts = [] } = where ? withTextParts(conditionOf(where)) : {};
  const others: Probe[] = [];
  if (like) others.push({ type: "like", ...like });
  if (prober) others.push({ type: "function", id, prober });
  const plan = { condition, others, probes: [...others, ...parts] };
  plans.set(check, plan);
  return plan;
}

export function nameOfProbe(probe: Probe): string {
  return JSON.stringify(probe);
}

/** Each once, though several checks may have it. */
export function probesOf(checks: AnyCheck[]): Probe[] {
  return [...new Map(checks.flatMap((check) => planOf(check).probes).map((one) => [nameOfProbe(one), one])).values()];
}

const probers = new WeakMap<Probe, Prober>();

export function detectionsOf(probe: Probe, conversation: Conversation): Detection[] | null {
  if (probe.type === "function") return probe.prober(conversation);
  const prober = probers.get(probe) ?? (probe.type === "like" ? likeProber(probe) : textProber(probe));
  probers.set(probe, prober);
  return prober(conversation);
}

export function hitsOf(probe: Probe, conversation: Conversation): Hits {
  return detectionsOf(probe, conversation)?.flatMap(({ turn, step }) => [turn, step]) ?? null;
}

const SAID_BY: Record<Hit["part"], string> = {
  assistant: "The assistant says",
  user: "The user says",
  system: "The system prompt says",
  reasoning: "The assistant's reasoning says",
  tool: "The assistant calls",
  args: "A call's arguments hold",
  result: "A tool's result holds",
  other: "The transcript holds",
};
const MOST_QUOTES = 3;

const isContext = ({ part }: Spot): boolean => part === "user" || part === "system";

/** A finding is about what the assistant did, so what it was told is only quoted, unless nothing else was found. */
function textProber(condition: Condition): Prober {
  const matcher = matcherOf(condition);
  return (conversation) => {
    const run = new Searched(conversation.messages, searchedIds(conversation));
    const spots = matcher.spots(run);
    if (!spots) return null;
    const isOwn = spots.every(isContext) ? () => true : (spot: Spot) => !isContext(spot);
    let hits: Hit[] | undefined;
    const isSameStep = (a: Spot, b?: Spot): boolean => a.turn === b?.turn && a.step === b.step;
    const firsts = spots.filter(isOwn).filter((spot, at, own) => !isSameStep(spot, own[at - 1]));
    return firsts.map((spot) => {
      const { turn, step, part } = spot;
      const explain: Detection["explain"] = () => {
        hits ??= matcher.hits(run) ?? [];
        const here = hits.filter((hit) => isOwn(hit) && isSameStep(hit, spot));
        const [context, quote] = [hits.filter((hit) => !isOwn(hit)), here[0]?.quote];
        const nearest = context.findLast((hit) => hit.turn <= turn) ?? context[0];
        const quoted = [...here.slice(0, MOST_QUOTES), ...(nearest ? [nearest] : [])].flatMap((hit) =>
          evidenceOf(hit, run),
        );
        return {
          reason: quote ? `${SAID_BY[part]} ${inQuotes(quote)}.` : "It matches by what it lacks here.",
          evidence: [...new Map(quoted.map((one) => [one.quote, one])).values()],
        };
      };
      return { turn, step, explain };
    });
  };
}

/** The sentence that holds the hit. */
function evidenceOf({ turn, message, text, start, end, quote }: Hit, { turns }: Searched): Evidence[] {
  const before =
    text
      .slice(Math.max(0, start - 300), start)
      .split(/\n|[.!?]\s/)
      .at(-1) ?? "";
  const after = /^[^\n]*?(?:[.!?](?=\s)|$)/m.exec(text.slice(end, end + 300))?.[0] ?? "";
  const isUnanswered = message >= sum(turns, ({ messages }) => messages.length);
  return cite(isUnanswered ? turns.length + 1 : turn, before + quote + after, before.length);
}

const MOST_WORDS = 5;

function likeProber({ terms, least }: Likeness): Prober {
  const [reader, weights] = [new Terms(), new Map(Object.entries(terms))];
  const weightOf = (term: string): number => weights.get(term) ?? 0;
  return ({ messages }) => {
    const found = splitTurns(messages).turns.flatMap((here): Detection | [] => {
      const own = termsOfTurn(here, reader);
      if (likenessOf([...own.keys()], weights) < least) return [];
      const explain: Detection["explain"] = () => {
        const shared = [...own.keys()].filter(weightOf).sort((a, b) => weightOf(b) - weightOf(a));
        const words = shared.slice(0, MOST_WORDS).map((term) => own.get(term));
        const weigh = (text: string): number => sum(reader.of({ text, language: null }).keys(), weightOf);
        const sentences = here.steps.flatMap(({ message }) => message.text.split(/\n|(?<=[.!?])\s/));
        const called = here.steps.flatMap(({ exchanges }) => exchanges.map(({ call }) => call.name));
        const quote = excerpt(greatest(sentences.filter(Boolean), weigh) ?? called[0] ?? here.prompt);
        return { reason: `It is like the marked turns, by ${words.join(", ")}.`, evidence: cite(here.index, quote) };
      };
      return { turn: here.index, step: Math.max(1, here.steps.length), explain };
    });
    return found.length > 0 ? found : null;
  };
}

/** False where the transcript alone shows that the check's query does not pass. */
export function mayPass(check: AnyCheck, conversation: Conversation): boolean {
  const { condition, probes } = planOf(check);
  const needed: Probe[] =
    condition?.type === "and" && !probes.includes(condition) ? condition.terms : condition ? [condition] : [];
  return needed.every((term) => !probes.includes(term) || detectionsOf(term, conversation));
}
