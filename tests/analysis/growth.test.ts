import fc from "fast-check";
import { expect, it, onTestFinished } from "vitest";
import { LONG_RUNS } from "../../scripts/detectors/measures/growth-shapes.ts";
import { Results } from "../../src/analysis/results.ts";
import { compileCues } from "../../src/analysis/text/lexicon.ts";
import { NumberSet, overlap, setOf } from "../../src/analysis/text/number-set.ts";
import { scan } from "../../src/analysis/text/scan.ts";
import { digestOf } from "../../src/query/digest.ts";
import { pairResults } from "../../src/transcript/turns.ts";
import { conversationOf } from "./chat.ts";

const { lexicon } = compileCues({});

/** Counts the reads of a message's or a call's fields, and the lookups of a word or a number. */
function workCounter() {
  let work = 0;
  const { has } = NumberSet.prototype;
  NumberSet.prototype.has = function (value) {
    work++;
    return has.call(this, value);
  };
  onTestFinished(() => {
    NumberSet.prototype.has = has;
  });
  const watched = (item) =>
    new Proxy(item, {
      get(target, name) {
        work++;
        return target[name];
      },
    });
  return (messages) => {
    const conversation = conversationOf(
      messages.map((message) => watched({ ...message, toolCalls: message.toolCalls?.map(watched) })),
    );
    work = 0;
    digestOf(new Results(conversation));
    return work;
  };
}

it.each(Object.entries(LONG_RUNS))(
  "does at most about four times the work for four times the length: %s",
  (_, make) => {
    const workFor = workCounter();
    const [small, large] = [200, 800].map((size) => workFor(make([...Array(size).keys()])));
    // Some rules read only a bounded number of calls, so the work can grow more slowly than the length.
    expect(large / small).toBeGreaterThan(1.5);
    expect(large / small).toBeLessThan(5);
  },
  30_000,
);

it("keeps 5,000 characters of a sentence's text, and all of its numbers", () => {
  const [sentence] = scan(`${"a".repeat(70_000)} 42`, lexicon).sentences;
  expect([sentence.text.length, sentence.numbers]).toEqual([5000, [42]]);
});

it("reads up to 20 groups of digits as one number", () => {
  const count = (groups) => scan(`1${",000".repeat(groups)}`, lexicon).sentences[0].numbers.length;
  expect([count(20), count(21)]).toEqual([1, 2]);
});

it("sees nothing of a longer text that was scanned before", () => {
  scan("abcdefgh 123456", lexicon);
  expect(scan("abcdefgh 12", lexicon).sentences[0].numbers).toEqual([12]);
});

it("holds the same numbers as a Set", () => {
  const numbers = fc.array(fc.oneof(fc.integer({ min: -20, max: 20 }), fc.double({ noNaN: true })), { size: "large" });
  const agrees = (first, second) => {
    const [set, expected] = [new NumberSet(0).addAll(first), new Set(first)];
    expect(set.values.map((value) => value + 0)).toEqual([...expected]);
    expect(second.map((value) => set.has(value))).toEqual(second.map((value) => expected.has(value)));
    const common = [...expected].filter((value) => second.includes(value)).length;
    expect(overlap(set, setOf(second))).toBe(expected.size === 0 ? 0 : common / expected.size);
  };
  fc.assert(fc.property(numbers, numbers, agrees), { seed: 1 });
});

function pairedBySearch(messages) {
  const waiting = [];
  return messages.flatMap((message, position) => {
    waiting.push(...(message.toolCalls ?? []).toReversed());
    if (message.role !== "tool") return [];
    const at = waiting.findLastIndex((call) =>
      message.toolCallId && call.id ? call.id === message.toolCallId : !message.name || call.name === message.name,
    );
    return waiting.splice(at, 1).map((call) => [call.arguments, position]);
  });
}

it("pairs results with calls as a search from the nearest call would", () => {
  const id = fc.constantFrom(undefined, "", "1", "2");
  const calls = fc.array(fc.record({ id, name: fc.constantFrom("", "a", "b"), arguments: fc.uuid() }), {
    maxLength: 3,
  });
  const message = fc.oneof(
    fc.record({ role: fc.constant("assistant"), toolCalls: calls }),
    fc.record({ role: fc.constant("tool"), toolCallId: id, name: fc.constantFrom(undefined, "a", "b") }),
  );
  const agrees = (messages) => {
    const pairs = [...pairResults(messages)].map(([call, result]) => [call.arguments, messages.indexOf(result)]);
    expect(pairs).toEqual(pairedBySearch(messages));
  };
  fc.assert(fc.property(fc.array(message, { maxLength: 14 }), agrees), { seed: 1, numRuns: 500 });
});
