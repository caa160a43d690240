import { min } from "d3-array";
import type { Message, Run, ToolCall } from "../../transcript/conversation.ts";
import { pairResults, splitTurns, type Turn } from "../../transcript/turns.ts";
import {
  type Condition,
  type FieldCondition,
  isPlain,
  type OrderCondition,
  rowFieldsOf,
  type TextCondition,
  TOOL,
  type UnitCondition,
} from "../grammar/condition.ts";
import { loosely } from "../grammar/nearest.ts";
import { groupBy } from "../grouping.ts";
import { COMPARISONS } from "../quantities.ts";
import { finderOf, type Span } from "./finder.ts";
import { type Passage, passagesOf, unescaped, writtenPlaces } from "./passages.ts";

/** A text that makes a conversation match. */
export interface Spot extends Pick<Passage, "part" | "text" | "owner" | "message"> {
  /** From 1. What follows the last answered turn counts with it. */
  turn: number;
  /** The assistant message that holds it or comes before it in the turn, and at least 1. */
  step: number;
}

/** `start` and `end` are in `text`. */
export interface Hit extends Spot, Span {
  /** Empty where a turn or a call matches by what it lacks. */
  quote: string;
}

/** A plain word or phrase is also looked for in a conversation's id and task id. */
export function searchedIds({ id, taskId }: Pick<Run, "id" | "taskId">): string {
  return `${id}\n${taskId ?? ""}`;
}

/** One conversation as conditions read it. Each view of it is worked out when it is first asked for. */
export class Searched {
  readonly passages: Passage[];
  #turns: Turn[] | undefined;
  #places: { turn: number; step: number }[] | undefined;
  #calls: Map<Passage["owner"], ToolCall> | undefined;

  constructor(
    private readonly messages: Message[],
    readonly ids: string,
    readonly hasField: (field: FieldCondition) => boolean = () => false,
  ) {
    this.passages = passagesOf(messages);
  }

  get turns(): Turn[] {
    this.#turns ??= splitTurns(this.messages).turns;
    return this.#turns;
  }

  /** Nothing for a message that follows the last answered turn. */
  placeOf({ message }: Passage): { turn: number; step: number } | undefined {
    this.#places ??= this.turns.flatMap(({ index: turn, messages, steps }) => {
      let step = 0;
      return messages.map((one) => {
        if (steps[step]?.message === one) step++;
        return { turn, step: step || 1 };
      });
    });
    return this.#places[message];
  }

  callOf({ part, owner }: Passage): Passage["owner"] | undefined {
    if (part !== "result") return part === TOOL || part === "args" ? owner : undefined;
    if (!this.#calls) {
      const calls = new Map<Message, ToolCall>();
      const pair = (messages: Message[]): void => {
        for (const [call, result] of pairResults(messages)) calls.set(result, call);
        for (const { thread } of messages) if (thread) pair(thread.messages);
      };
      pair(this.messages);
      this.#calls = calls;
    }
    return this.#calls.get(owner) ?? owner;
  }
}

/** Counting needs no spans, and a pattern's cost several times as much as knowing that it matches. */
interface Found {
  passage: Passage;
  /** At least one, in order. */
  spans(): Span[];
}

/** Both look among some of a run's passages. `find` is asked only where the condition holds, unless `isPlaced`. */
interface Step {
  holds(among: Passage[], run: Searched): boolean;
  find(among: Passage[], run: Searched): Found[];
  /** It holds just where it finds something. */
  isPlaced?: boolean;
}

const NOTHING = (): Found[] => [];

function foundBy(step: Step, among: Passage[], run: Searched): Found[] | null {
  if (!step.isPlaced) return step.holds(among, run) ? step.find(among, run) : null;
  const found = step.find(among, run);
  return found.length > 0 ? found : null;
}

/** `readsIds` where the condition is about the whole run, and not about a place in it. */
function stepOf(condition: Condition, readsIds: boolean): Step {
  switch (condition.type) {
    case "and":
    case "or": {
      // A field may need the run's row to be built, so it is asked last.
      const cost = (term: Condition): number => rowFieldsOf(term).length;
      const steps = condition.terms.toSorted((a, b) => cost(a) - cost(b)).map((term) => stepOf(term, readsIds));
      const needsAll = condition.type === "and";
      return {
        holds: (among, run) => steps[needsAll ? "every" : "some"]((step) => step.holds(among, run)),
        find: (among, run) =>
          steps.flatMap((step) => (needsAll ? step.find(among, run) : (foundBy(step, among, run) ?? []))),
      };
    }
    case "not": {
      const step = stepOf(condition.of, readsIds);
      return { holds: (among, run) => !step.holds(among, run), find: NOTHING };
    }
    case "text":
      return textStep(condition, readsIds);
    case "field":
      if (condition.name === TOOL) return toolStep(condition.values);
      return { holds: (_, run) => run.hasField(condition), find: NOTHING };
    case "order":
      return orderStep(condition);
    default:
      return unitStep(condition);
  }
}

function textStep(condition: TextCondition, readsIds: boolean): Step {
  const { part } = condition;
  const finder = finderOf(condition);
  const countsIds = readsIds && isPlain(condition);
  const holdsIt = (passage: Passage): boolean => {
    if (part !== "text" && passage.part !== part) return false;
    if (finder.test(passage.text)) return true;
    const other = unescaped(passage);
    return other !== undefined && finder.test(other);
  };
  const spansIn = (passage: Passage): Span[] => {
    const spans = finder.spans(passage.text);
    const other = spans.length === 0 && unescaped(passage);
    if (!other) return spans;
    const written = writtenPlaces(passage.text);
    return finder.spans(other).map(({ start, end }) => ({ start: written(start), end: written(end) }));
  };
  return {
    holds: (among, run) => among.some(holdsIt) || (countsIds && finder.test(run.ids)),
    find: (among) => among.filter(holdsIt).map((passage) => ({ passage, spans: () => spansIn(passage) })),
    isPlaced: !countsIds,
  };
}

function toolStep(names: string[]): Step {
  const wanted = new Set(names.map(loosely));
  const isWanted = ({ part, text }: Passage): boolean => part === TOOL && wanted.has(loosely(text));
  return {
    holds: (among) => among.some(isWanted),
    find: (among) =>
      among.filter(isWanted).map((passage) => ({ passage, spans: () => [{ start: 0, end: passage.text.length }] })),
  };
}

function orderStep({ of, other, side, negated }: OrderCondition): Step {
  const [own, rival] = [stepOf(of, false), stepOf(other, false)];
  const sign = side === "AFTER" ? 1 : -1;
  const find: Step["find"] = (among, run) => {
    const found = foundBy(own, among, run);
    const others = (found && foundBy(rival, among, run)) ?? [];
    const edge = min(others, ({ passage }) => sign * passage.order) ?? Infinity;
    return (found ?? []).flatMap((one) => {
      const { passage } = one;
      if (sign * passage.order !== edge) return sign * passage.order > edge !== negated ? one : [];
      const rivals = others.flatMap((another) => (another.passage === passage ? another.spans() : []));
      const limit = min(rivals, ({ start }) => sign * start) ?? Infinity;
      const spans = one.spans().filter(({ start }) => sign * start > limit !== negated);
      return spans.length > 0 ? { passage, spans: () => spans } : [];
    });
  };
  return { holds: (among, run) => find(among, run).length > 0, find, isPlaced: true };
}

function unitStep({ type, which, of }: UnitCondition): Step {
  const step = stepOf(of, false);
  const [, sign = "", number] = /^(\D*)(\d+)$/.exec(which) ?? [];
  const isChosen = (turn: number, { turns }: Searched): boolean => {
    if (number === undefined) return which === ":" || turn === turns.length;
    return COMPARISONS.get(sign)?.(turn, Number(number)) ?? turn === Number(number);
  };
  const unitOf = (passage: Passage, run: Searched): unknown => {
    if (type === "call") return run.callOf(passage);
    const turn = run.placeOf(passage)?.turn;
    return turn && isChosen(turn, run) ? turn : undefined;
  };
  const unitsIn = (among: Passage[], run: Searched): Passage[][] => {
    const units = groupBy(among, (passage) => unitOf(passage, run));
    units.delete(undefined);
    return [...units.values()];
  };
  return {
    holds: (among, run) => unitsIn(among, run).some((unit) => step.holds(unit, run)),
    find: (among, run) =>
      unitsIn(among, run).flatMap((unit) => {
        const found = foundBy(step, unit, run);
        if (!found) return [];
        const passage = unit.find(({ part }) => part === "assistant" || part === TOOL) ?? (unit[0] as Passage);
        return found.length > 0 ? found : { passage, spans: () => [{ start: 0, end: 0 }] };
      }),
    isPlaced: true,
  };
}

/** Both lists are in the order of the transcript. They are null where the run does not match, and empty where it matches by what it lacks. */
export interface Matcher {
  test(run: Searched): boolean;
  spots(run: Searched): Spot[] | null;
  hits(run: Searched): Hit[] | null;
}

function spotOf(passage: Passage, run: Searched): Spot {
  const { part, owner, message, text } = passage;
  const last = run.turns.at(-1);
  const { turn, step } = run.placeOf(passage) ?? { turn: last?.index ?? 1, step: last?.steps.length || 1 };
  return { turn, step, message, part, owner, text };
}

export function matcherOf(condition: Condition): Matcher {
  const step = stepOf(condition, true);
  const found = (run: Searched): Found[] | undefined =>
    foundBy(step, run.passages, run)?.sort((a, b) => a.passage.order - b.passage.order);
  const hits: Matcher["hits"] = (run) => {
    const all = found(run);
    if (!all) return null;
    return [...groupBy(all, ({ passage }) => passage)].flatMap(([passage, own]) => {
      const spans = own.flatMap((one) => one.spans()).sort((a, b) => a.start - b.start || b.end - a.end);
      const spot = spotOf(passage, run);
      return spans
        .filter(({ start }, at) => start !== spans[at - 1]?.start)
        .map(({ start, end }) => ({ ...spot, start, end, quote: passage.text.slice(start, end) }));
    });
  };
  return {
    test: (run) => step.holds(run.passages, run),
    spots: (run) => found(run)?.map(({ passage }) => spotOf(passage, run)) ?? null,
    hits,
  };
}
