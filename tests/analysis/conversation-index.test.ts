import { expect, test, vi } from "vitest";
import { LONG_RUNS } from "../../scripts/detectors/measures/growth-shapes.ts";
import { analyse } from "../../src/analysis/analyse.ts";
import { ConversationIndex } from "../../src/analysis/conversation-index.ts";
import { inQuotes } from "../../src/analysis/text/quote.ts";
import { scan } from "../../src/analysis/text/scan.ts";
import { DEFAULT_THRESHOLDS } from "../../src/analysis/thresholds.ts";
import { analysedDigestOf, analysedDigestsOf } from "../../src/query/digest.ts";
import { threadMessage } from "../../src/transcript/conversation.ts";
import { assistant, call, conversationOf, talk, user } from "./chat.ts";

vi.mock("../../src/analysis/text/quote.ts", { spy: true });
vi.mock("../../src/analysis/text/scan.ts", { spy: true });

const refund = (result) => call("refund_order", { order_id: "A-1", amount: 40 }, result);
const indexOf = (...messages) => new ConversationIndex(conversationOf(messages));

test("the rules and the marks read the same call", () => {
  const index = indexOf(user("Refund A-1."), refund("Error: busy"), refund("ok"));
  const [failed, retry] = index.calls;
  expect(index.failures[0].call).toBe(failed);
  expect(index.turns[0].actions[1]).toBe(retry);
  expect(retry.marks.map(({ kind }) => kind)).toEqual(["retry"]);
  expect(retry.operation.values()).toEqual([
    ["amount", "40"],
    ["order_id", "A-1"],
  ]);
});

test("the calls of a greeting and of a sub-agent are counted, and are no part of a turn's answer", () => {
  const helper = threadMessage("sub-agent", "Look", call("get_policy", {}, "Error: gone"));
  const index = indexOf(call("get_user", {}, "{}"), user("Refund A-1."), refund("ok"), helper);
  expect(index.calls.map(({ name, origin, failed }) => [name, origin, failed])).toEqual([
    ["get_user", "greeting", false],
    ["refund_order", "step", false],
    ["get_policy", "sub-agent", true],
  ]);
  expect(index.turns[0].calls.map(({ name }) => name)).toEqual(["refund_order"]);
});

test("text is scanned only when it is needed, and once for both views", () => {
  const index = indexOf(
    user("Add 2 and 3.", { shards: ["1"] }),
    assistant("The answer is 5.", { responseType: "hedge" }),
  );
  scan.mockClear();
  expect(index.signals.retries).toBe(0);
  expect(scan).not.toHaveBeenCalled();
  expect([index.turns[0].attempt, index.withLog().turns[0].attempt]).toEqual([true, false]);
  expect(scan).toHaveBeenCalledTimes(2);
});

test("a digest has the findings, and words none of them", () => {
  const dinner = "Here is a recipe: roast the chicken with lemon and garlic for an hour.";
  const conversation = conversationOf([
    ...talk("Suggest a dinner recipe.", dinner, "It must be vegetarian.", dinner, "It should serve 4 people.", dinner),
  ]);
  inQuotes.mockClear();
  const { findings } = analysedDigestOf(conversation, DEFAULT_THRESHOLDS);
  expect(findings.map(({ kind }) => kind)).toEqual(
    expect.arrayContaining(["premature_attempt", "middle_turn_neglect"]),
  );
  expect(inQuotes).not.toHaveBeenCalled();
  analyse(conversation);
  expect(inQuotes).toHaveBeenCalled();
});

test("conversations that are analysed together get what each gets alone", () => {
  const all = [2, 3, 5, 8].flatMap((size) =>
    Object.values(LONG_RUNS).map((make) => conversationOf(make([...Array(size).keys()]))),
  );
  const alone = all.map((one) => analysedDigestOf(one, DEFAULT_THRESHOLDS));
  expect(alone.filter(({ findings }) => findings.length > 0).length).toBeGreaterThan(10);
  expect(analysedDigestsOf(all, DEFAULT_THRESHOLDS)).toEqual(alone);
});
