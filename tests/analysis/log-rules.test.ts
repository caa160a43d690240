import { describe, expect, it } from "vitest";
import { analyse } from "../../src/analysis/analyse.ts";
import { Results } from "../../src/analysis/results.ts";
import { assistant, conversationOf, findingsOf, flagged, noted, shownFor, user } from "./chat.ts";

/** One turn per entry: the shard revealed, and the mark of an attempt or the type of another reply. */
const run = (...turns) =>
  turns.flatMap(([shard, outcome, answer = "7"]) => [
    user("Here is a little more.", shard === null ? undefined : { shards: [String(shard)] }),
    assistant(
      "It is 7.",
      typeof outcome === "number"
        ? { responseType: "answer_attempt", score: outcome, answer }
        : { responseType: outcome },
    ),
  ]);

describe("premature attempts, from the log", () => {
  it("flags a wrong attempt that a new shard follows, however much later", () => {
    const shown = shownFor(run([1, 0], [null, "clarification"], [2, 0.5], [3, 0]));
    expect(flagged(shown, "premature_attempt")).toEqual([1, 3]);
    expect(findingsOf(shown, "premature_attempt").map(({ source }) => source)).toEqual(["log", "log"]);
  });

  it("spares a right attempt, and one followed only by a shard already seen", () => {
    expect(flagged(shownFor(run([1, 1], [2, 0], [1, 0], [2, 0])), "premature_attempt")).toEqual([]);
  });

  it.each(["summary", "data2text", "translation"])("does not apply to %s", (task) => {
    const { turns } = shownFor(run([1, 0], [2, 0]), { task });
    expect(turns.flatMap(({ applies }) => applies)).not.toContain("premature_attempt");
  });
});

describe("unrecovered errors, from the log", () => {
  it("flags the first zero of the closing series and marks the rest", () => {
    const shown = shownFor(run([1, 0], [2, 1], [3, 0], [4, "discussion"], [5, 0]));
    expect(flagged(shown, "unrecovered_error")).toEqual([3]);
    expect(noted(shown, "recovered")).toEqual([2]);
    expect(noted(shown, "inherited")).toEqual([5]);
  });

  it.each([
    ["the run ends right", run([1, 0], [2, 1])],
    ["no turn follows the error", run([1, "clarification"], [2, 0])],
    ["the last mark is a fraction", run([1, 0], [2, 0.2])],
  ])("finds none where %s", (_, messages) => {
    expect(flagged(shownFor(messages), "unrecovered_error")).toEqual([]);
  });

  it("ignores the placeholder zeros of a summary", () => {
    expect(flagged(shownFor(run([1, 0], [2, 0], [3, 0]), { task: "summary" }), "unrecovered_error")).toEqual([]);
  });
});

describe("verbosity growth, from the log", () => {
  const grown = (first, second, thresholds) =>
    flagged(shownFor(run([1, 0, "x".repeat(first)], [2, 0, "x".repeat(second)]), {}, thresholds), "verbosity_growth");

  it("needs both the ratio and the characters, on the extracted answer", () => {
    expect([grown(400, 600), grown(401, 601), grown(100, 299)]).toEqual([[2], [], []]);
  });

  it("follows the user's thresholds", () => {
    expect(grown(100, 130, { growthRatio: 1.2, growthCharacters: 20, minConfidence: 0.5 })).toEqual([2]);
  });

  it("compares the replies where an extracted answer is empty", () => {
    expect(grown(0, 900)).toEqual([]);
  });
});

describe("the two analyses", () => {
  it("takes a logged type, reads refusal as refuse, and classifies any other from the text", () => {
    const { turns } = shownFor(run([1, "hedge"], [2, "refusal"], [3, "refinement"]));
    expect(turns.map(({ responseType }) => responseType)).toEqual(["hedge", "refuse", "answer_attempt"]);
  });

  it("adds a reviewer's finding to what is shown, and to nothing else", () => {
    const finding = {
      kind: "verbosity_growth",
      turn: 1,
      step: 1,
      source: "reviewer",
      confidence: 1,
      reason: "Too long.",
      evidence: [],
    };
    const conversation = conversationOf([user("Hi"), assistant("Hello")], { externalFindings: [finding] });
    const shown = analyse(conversation);
    expect(shown.turns[0].findings).toEqual([finding]);
    expect(shown.turns[0].applies).toContain("verbosity_growth");
    expect(new Results(conversation).fromText.findings).toEqual([]);
  });
});
