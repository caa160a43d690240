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

/** A place that makes a conversation match. `start` and `end` are in `text`. */
export interface Hit extends Span, Pick<Passage, "part" | "text" | "owner" | "message"> {
  /** From 1. What follows the last answered turn counts with it. */
  turn: number;
  /** The assistant message that holds it or comes before it in the turn, and at least 1. */
  step: number;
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

type Found = Span & { passage: Passage };

/** Both look among some of a run's passages. `find` is asked only where the condition holds. */
interface Step {
  holds(among: Passage[], run: Searched): boolean;
  find(among: Passage[], run: Searched): Found[];
}

const NOTHING = (): Found[] => [];

function foundBy(step: Step, among: Passage[], run: Searched): Found[] {
  return step.holds(among, run) ? step.find(among, run) : [];
}

function inOrder(a: Found, b: Found): number {
  return a.passage.order - b.passage.order || a.start - b.start;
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
        find: (among, run) => steps.flatMap((step) => (needsAll ? step.find(among, run) : foundBy(step, among, run))),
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
  const isRead = (passage: Passage): boolean => part === "text" || passage.part === part;
  const isIn = (passage: Passage): boolean => {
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
    holds: (among, run) =>
      among.some((passage) => isRead(passage) && isIn(passage)) ||
      (readsIds && isPlain(condition) && finder.test(run.ids)),
    find: (among) => among.filter(isRead).flatMap((passage) => spansIn(passage).map((span) => ({ ...span, passage }))),
  };
}

function toolStep(names: string[]): Step {
  const wanted = new Set(names.map(loosely));
  const isWanted = ({ part, text }: Passage): boolean => part === TOOL && wanted.has(loosely(text));
  return {
    holds: (among) => among.some(isWanted),
    find: (among) => among.filter(isWanted).map((passage) => ({ passage, start: 0, end: passage.text.length })),
  };
}

function orderStep({ of, other, side, negated }: OrderCondition): Step {
  const [own, rival] = [stepOf(of, false), stepOf(other, false)];
  const sign = side === "AFTER" ? 1 : -1;
  const find: Step["find"] = (among, run) => {
    const found = foundBy(own, among, run);
    if (found.length === 0) return found;
    const [outermost] = foundBy(rival, among, run).sort((a, b) => sign * inOrder(a, b));
    return found.filter((one) => (outermost !== undefined && sign * inOrder(one, outermost) > 0) !== negated);
  };
  return { holds: (among, run) => find(among, run).length > 0, find };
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
        if (!step.holds(unit, run)) return [];
        const found = step.find(unit, run);
        const passage = unit.find(({ part }) => part === "assistant" || part === TOOL) ?? (unit[0] as Passage);
        return found.length > 0 ? found : { passage, start: 0, end: 0 };
      }),
  };
}

export interface Matcher {
  test(run: Searched): boolean;
  /** In the order of the transcript. Null where the run does not match, and none where it matches by what it lacks. */
  hits(run: Searched): Hit[] | null;
}

export function matcherOf(condition: Condition): Matcher {
  const step = stepOf(condition, true);
  const test: Matcher["test"] = (run) => step.holds(run.passages, run);
  const hits: Matcher["hits"] = (run) => {
    if (!test(run)) return null;
    const last = run.turns.at(-1);
    const found = step.find(run.passages, run).sort((a, b) => inOrder(a, b) || b.end - a.end);
    return found
      .filter((one, at) => at === 0 || inOrder(one, found[at - 1] as Found) !== 0)
      .map(({ passage, start, end }) => {
        const { part, owner, message, text } = passage;
        const place = run.placeOf(passage) ?? { turn: last?.index ?? 1, step: last?.steps.length || 1 };
        return { ...place, message, part, owner, text, start, end, quote: text.slice(start, end) };
      });
  };
  return { test, hits };
}
