import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { DEFAULT_THRESHOLDS } from "../../src/analysis/thresholds.ts";
import { skimmer } from "../../src/engine/skim.ts";
import { analysedDigestOf, listedDigestOf } from "../../src/query/digest.ts";
import { printCondition, printPhrases, printQuery } from "../../src/query/grammar/print.ts";
import { conditionOf, readQuery } from "../../src/query/grammar/read.ts";
import { Vocabulary } from "../../src/query/grammar/vocabulary.ts";
import { compileQuery } from "../../src/query/match/compile.ts";
import { searchedIds } from "../../src/query/match/match.ts";
import { applyQuery, finderFor, soughtBy } from "../../src/query/match/rows.ts";
import { DEFAULT_SETTINGS } from "../../src/query/settings.ts";
import { buildRows } from "../../src/query/table/build.ts";
import { assistant, user } from "../build.ts";
import { readRecords } from "../data.ts";

const system = { role: "system", content: "Never promise a refund." };
const call = (name, args, result) => [
  { role: "assistant", tool_calls: [{ id: name, function: { name, arguments: args } }] },
  { role: "tool", tool_call_id: name, content: result },
];
const [lookUp, payBack] = [
  call("get_order", '{"id": 7}', "Error: gone"),
  call("refund", '{"to": "Jos\\u00e9 M"}', '{"city": "M\\u00e1laga"}'),
];
const { conversations, sources } = await readRecords([
  {
    id: "A",
    model: "gpt-4o",
    score: 1,
    timestamp: "2025-03-10T00:00:00Z",
    messages: [system, user("Refund?"), ...lookUp, ...payBack, assistant("Your **total** is *$1,200*.")],
  },
  {
    id: "B",
    model: "llama",
    score: 0,
    timestamp: "2025-03-01T00:00:00Z",
    metadata: { region: "eu west" },
    messages: [system, user("Hi"), ...payBack, assistant("Done."), user("Sure?"), ...lookUp, assistant("Refund made.")],
  },
  {
    id: "C",
    model: "llama",
    score: 0,
    messages: [
      system,
      user("404 NOT FOUND (see log)"),
      assistant("<think>Stall.</think>Sorry! $5 refund."),
      user("Bye"),
    ],
  },
]);
const rows = buildRows(
  conversations.map((one) => analysedDigestOf(one, DEFAULT_THRESHOLDS)),
  DEFAULT_SETTINGS,
);
const vocabulary = new Vocabulary(rows, [], ["region"]);

/** As a command finds them. */
function listed(text) {
  const read = readQuery(text, vocabulary);
  expect(read.problems).toEqual([]);
  const sought = soughtBy([text]);
  const found = conversations.map(finderFor(sought));
  return applyQuery(rows, read, { sought, found })
    .map(({ id }) => id)
    .join("");
}

function matched(text) {
  const query = compileQuery(text);
  return conversations.flatMap((one) => (query.match(one) ? one.id : [])).join("");
}

test.each([
  ["refund", "ABC"],
  ["assistant:refund", "BC"],
  ["user:refund", "A"],
  ["system:promise -user:promise", "ABC"],
  ["reasoning:stall -assistant:stall", "C"],
  ['args:"josé m"', "AB"],
  ["result:gone", "AB"],
  ["result:Málaga", "AB"],
  ["-result:málaga", "C"],
  ["assistant:done,sorry", "BC"],
  ["assistant:$1,200", "A"],
  ["assistant:$5,200", ""],
  ["assistant:refund -tool:refund", "C"],
  ["assistant:(done OR /^sor+y/)", "BC"],
  ["assistant:(refund -/made\\./)", "C"],
  ["assistant:/\\$\\d,\\d{3}/", "A"],
  ["assistant:/(?-i)refund/", "C"],
  ["text:/(?<!a )refund\\./", "C"],
  ["tool:/^get_/", "AB"],
  ['"total is $1,200."', "A"],
  ['"to tal"', ""],
  ["sorry OR done", "BC"],
  ["score>0 OR assistant:sorry", "AC"],
  ["model:llama assistant:done OR user:refund", "AB"],
  ["model:llama (assistant:done OR user:refund)", "B"],
  ["-(model:LLAMA user:bye)", "AB"],
  ["assistant:refund AND NOT tool:refund", "C"],
  ["model:llama AND model:gpt-4o", ""],
  ["model:llama model:gpt-4o", "ABC"],
  ["404 NOT FOUND (see log)", "C"],
  ["tool:refund NOT AFTER tool:get_order", "B"],
  ["tool:refund AFTER tool:Get-Order", "A"],
  ["tool:refund BEFORE tool:get_order", "B"],
  ["assistant:refund NOT BEFORE tool:refund", "BC"],
  ["assistant:sorry BEFORE assistant:refund", "C"],
  ["assistant:sorry AFTER assistant:refund", ""],
  ["turn:(tool:refund AND tool:get_order)", "A"],
  ["turn:(assistant:refund -tool:refund)", "BC"],
  ["turn:last(tool:refund)", "A"],
  ["turn:1(result:gone)", "A"],
  ["turn>1(result:gone)", "B"],
  ["-turn:(-tool:/./)", "AB"],
  ["turn:(user:bye)", ""],
  ["call:(tool:get_order result:error)", "AB"],
  ["call:(tool:refund result:error)", ""],
  ['meta.region:"eu west" OR user:bye', "BC"],
])("%s finds %s", (text, ids) => {
  const printed = printQuery(readQuery(text, vocabulary), []);
  expect([listed(text), matched(text), listed(printed)]).toEqual([ids, ids, ids]);
});

test("a hit has its turn, step, message and span, and none is of what is left out", () => {
  const hits = (text, at) =>
    compileQuery(text)
      .match(conversations[at])
      .map(({ turn, step, message, part, start, quote }) => [turn, step, message, part, start, quote]);
  expect(hits('assistant:refund args:"é M" (-sorry OR absent)', 1)).toEqual([
    [1, 1, 2, "args", 11, "\\u00e9 M"],
    [2, 2, 8, "assistant", 0, "Refund"],
  ]);
  expect(hits('"total is"', 0)).toEqual([[1, 3, 6, "assistant", 7, "total** is"]]);
  expect(hits("tool:refund NOT AFTER tool:get_order", 1)).toEqual([[1, 1, 2, "tool", 0, "refund"]]);
  expect(hits("turn:(-tool:refund)", 1)).toEqual([[2, 1, 6, "tool", 0, ""]]);
  expect(hits("-tool:refund", 2)).toEqual([]);
});

test("an age counts back from now", () => {
  vi.setSystemTime("2025-03-14T00:00:00Z");
  expect(["since:7d", "before:1w", "since:95h", "since:2w"].map(listed)).toEqual(["A", "B", "", "AB"]);
  vi.useRealTimers();
});

test("one conversation alone cannot answer for the others, or for a name that may be a field", () => {
  expect(() => compileQuery("a cause:x")).toThrow(/other runs.*“cause:x” at character 3/);
  expect(() => compileQuery("region:eu")).toThrow(/Try: meta.region:eu/);
});

test("a field of the records keeps the name of a role, for the values that it has", () => {
  const own = buildRows([listedDigestOf({ ...conversations[0], metadata: { user: "alice" } })], DEFAULT_SETTINGS);
  const read = (text) => readQuery(text, new Vocabulary(own, [], ["user"]));
  expect(read("user:alice")).toMatchObject({ filter: { "meta.user": ["alice"] }, phrases: [] });
  for (const text of ["user:bob", "user:(alice)"])
    expect(read(text)).toMatchObject({ phrases: [{ isExpression: true }] });
});

test.each([
  ["a OR (b c", "(", /not closed/],
  ["user:a b)", ")", /closes nothing/],
  ["user:a OR", "OR", /each side/],
  ["user:a OR ()", "(", /hold nothing/],
  ["asistant:refund", "asistant", /no field/],
  ["args:/tmp/file", "/tmp/file", /ends with \//],
  ["user:/a**/", "**", /has a mistake/],
  ["user:/a(?!b)/", "(?!", /no lookahead/],
  ["user:/[a-z]{1000}x.{1000}y.{1000}z.{1000}/", "/[a-z]{1000}x.{1000}y.{1000}z.{1000}/", /too large/],
  ["-user:a NOT AFTER user:b", "NOT AFTER", /text or a call/],
  ["turn:(user:a score<1)", "score<1", /whole run/],
  ["call:(user:a)", "user", /A call has/],
  ["turn:(tool:refnud)", "refnud", /No conversation has/],
])("%s is refused at its place", (text, place, message) => {
  const [problem] = readQuery(text, vocabulary).problems;
  expect([text.slice(problem.start, problem.end), problem.message]).toEqual([place, expect.stringMatching(message)]);
});

describe("a pattern", () => {
  const saying = (text) => ({ ...conversations[0], messages: [{ role: "user", text }] });

  test("that would backtrack for ever gives its answer", () => {
    expect(compileQuery("user:/^(a+)+$/").match(saying(`${"a".repeat(50_000)}!`))).toBeNull();
  });

  test("that is slow even so is stopped, and named", () => {
    let now = 0;
    const clock = vi.spyOn(Date, "now").mockImplementation(() => (now += 2000));
    expect(() => compileQuery("user:/a.b/").match(saying("a".repeat(200_000)))).toThrow(/\/a.b\/ is too slow/);
    clock.mockRestore();
  });
});

describe("any query", () => {
  const leaf = fc.constantFrom(
    ...["refund", "absent", '"total is"', "assistant:refund", "user:/hi|bye/", "args:josé", "result:/gone|never/"],
    ...["tool:refund", "tool:get_order", "tool:/^get_/", "text:done", "model:llama", "model:gpt-4o", "score<1"],
  );
  const { query } = fc.letrec((tie) => ({
    query: fc.oneof(
      { maxDepth: 3 },
      leaf,
      fc
        .tuple(tie("query"), fc.constantFrom(" ", " OR ", " AND ", " NOT ", " AFTER ", " NOT BEFORE "), tie("query"))
        .map((parts) => parts.join("")),
      fc.tuple(fc.constantFrom("(", "-(", "turn:(", "turn:last("), tie("query")).map((parts) => `${parts.join("")})`),
    ),
  }));

  test("finds the same runs in a table, alone, printed, and from the source", () => {
    fc.assert(
      fc.property(query, (text) => {
        const read = readQuery(text, vocabulary);
        fc.pre(read.problems.length === 0);
        const ids = matched(text);
        const again = [printQuery(read, []), printCondition(conditionOf(text))];
        expect([text, ...again].map(listed)).toEqual([ids, ids, ids]);
        const skim = skimmer(conditionOf(text));
        for (const [at, one] of conversations.entries())
          expect(skim(sources[at].text, sources[at].format, searchedIds(one))).not.toBe(!ids.includes(one.id));
      }),
      { seed: 17, numRuns: 200 },
    );
  });

  test("that is typed is read or refused, with its problem inside it", () => {
    const unit = fc.constantFrom(...'a ()/"-,:[\\', " OR ", " NOT ", " AND ", " AFTER ", "user:", "turn:(", "tool:");
    fc.assert(
      fc.property(fc.string({ unit, maxLength: 10 }), (text) => {
        const { problems, phrases } = readQuery(text, vocabulary, true);
        for (const { start, end } of problems) expect(text.slice(start, end)).not.toBe("");
        if (problems.length === 0) expect(() => conditionOf(printPhrases(phrases))).not.toThrow();
      }),
      { seed: 17, numRuns: 2000 },
    );
  });
});
