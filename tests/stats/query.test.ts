import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Results } from "../../src/analysis/results.ts";
import { digestOf } from "../../src/query/digest.ts";
import { applyFilter, describeClause, isFilterName } from "../../src/query/filter.ts";
import { complete } from "../../src/query/grammar/complete.ts";
import { printQuery } from "../../src/query/grammar/print.ts";
import { readQuery } from "../../src/query/grammar/read.ts";
import { Vocabulary } from "../../src/query/grammar/vocabulary.ts";
import { DEFAULT_SETTINGS } from "../../src/query/settings.ts";
import { buildRows } from "../../src/query/table/build.ts";
import { assistant, user } from "../build.ts";
import { readRecords } from "../data.ts";

const turns = (count) => Array.from({ length: count }, () => [user("Hello"), assistant("Hi.")]).flat();
const { conversations } = await readRecords([
  { id: "a", model: "gpt-4o", task: "math", score: 1, metadata: { heat: 0, region: "eu" }, messages: turns(1) },
  { id: "b", model: "llama3:8b", task: "math", score: 0.5, metadata: { heat: "0.7" }, messages: turns(3) },
  { id: "c", model: "a/b-4.1", task: "long, hard", score: 0, metadata: { heat: 1, "größe €": 2 }, messages: turns(12) },
  { id: "d", model: "gpt-4o", task: "code", messages: turns(14) },
]);
const rows = buildRows(
  conversations.map((one) => digestOf(new Results(one))),
  DEFAULT_SETTINGS,
);
const vocabulary = new Vocabulary(rows, [], ["größe €", "heat", "region"]);
const read = (text) => readQuery(text, vocabulary);

test.each([
  ["model:gpt-4o", "ad"],
  ["Model=GPT-4O", "ad"],
  ["model:llama3:8b", "b"],
  ["model:a/b-4.1,llama3:8b", "bc"],
  ["model:a/b-4.1 model:llama3:8b", "bc"],
  ["-model:gpt-4o", "bc"],
  ["-model:gpt-4o,a/b-4.1", "b"],
  ['task:"long, hard",code', "cd"],
  ["task:“long, hard”", "c"],
  ["score<1", "bc"],
  ["score < 1", "bc"],
  ["score:>=50%", "ab"],
  ["-score<1", "ad"],
  ["score>0 score<1", "b"],
  ["score<1 score<0.5", "c"],
  ["score:0.50", "b"],
  ['score:""', "d"],
  ["turns:12,3", "bc"],
  ["turns:11-15", "cd"],
  ["turns>=12 tool_calls:0", "cd"],
  ["meta.heat>0.5", "bc"],
  ["heat:1.0", "c"],
  ['meta."größe €">1', "c"],
  ['region:""', "bcd"],
  ["multiTurn:no", "a"],
  ["outcome:failed,partial task:math", "b"],
])("%s lists %s", (text, ids) => {
  const { filter, phrases, problems } = read(text);
  expect([phrases, problems]).toEqual([[], []]);
  expect(Object.keys(filter).every(isFilterName)).toBe(true);
  expect(applyFilter(rows, filter).map(({ id }) => id)).toEqual([...ids]);
});

test.each([
  ["TypeError: x", ["TypeError:", "x"]],
  ["https://example.com/a?b=c,d", ["https://example.com/a?b=c,d"]],
  ["Departure: 07:00 user: hi", ["Departure:", "07:00", "user:", "hi"]],
  ["print(x) (see log) AND /api/v1/ -(a :)b)", ["print(x)", "(see", "log)", "AND", "/api/v1/", "-(a", ":)b)"]],
  ["a<b x==1 std::map", ["a<b", "x==1", "std::map"]],
  ["don't 'quote' 5\"", ["don't", "'quote'", '5"']],
  ["退款　возврат", ["退款", "возврат"]],
  ["--verbose -5 -> -", ["--verbose", "-5", "->", "-"]],
  ['{"a": 1} "b":2', ['{"a":', "1}", '"b":2']],
  ['"say ""hi""" "model:x" "C:\\dir\\"', ['say "hi"', "model:x", "C:\\dir\\"]],
  ["llama3:8b constructor:x", ["llama3:8b", "constructor:x"]],
])("%s is text", (text, words) => {
  expect(read(text)).toMatchObject({ problems: [], phrases: words.map((word) => ({ text: word, negated: false })) });
  expect(read(text).filter).toEqual({});
});

test("doubtful text is searched for, with a note", () => {
  expect(read("colour:red 404 NOT FOUND").notes).toEqual([
    "There is no field “colour”, so colour:red is searched for as text.",
    expect.stringMatching(/^NOT is searched for as a word/),
  ]);
});

test.each([
  ["x modle:gpt-4o", "modle", /no field “modle”/, "x model:gpt-4o"],
  ["scroe<1", "scroe", /no field/, "score<1"],
  ["regoin:eu", "regoin", /no field/, "meta.region:eu"],
  ["model:gpt-40 y", "gpt-40", /No conversation has model:gpt-40\. Its values: gpt-4o, llama3:8b/, "model:gpt-4o y"],
  ["mode:premature", "premature", /No conversation has/, "mode:premature_attempt"],
  ['a "no refund', '"no refund', /not closed/, 'a "no refund"'],
  ['task:"long, hard', '"long, hard', /not closed/, 'task:"long, hard"'],
  ["score<", "score<", /needs a number/, '"score<"'],
  ["turns>many", "many", /needs a number/, '"turns>many"'],
  ["since:yesterday", "yesterday", /needs a date/, '"since:yesterday"'],
  ["risk>50", "50", /from 0 to 1/, "risk>0.5"],
  ["region>3", "3", /not a number/, '"region>3"'],
  ["task: write it", "task:", /needs a value/, '"task:" write it'],
  ["file:///tmp/a", "///tmp/a", /No conversation has/, '"file:///tmp/a"'],
])("%s is refused, with its place and a fix", (text, place, message, fixed) => {
  const [problem, ...others] = read(text).problems;
  expect([text.slice(problem.start, problem.end), problem.fixes[0].query, others]).toEqual([place, fixed, []]);
  expect(problem.message).toMatch(message);
  expect(read(fixed).problems).toEqual([]);
});

test("clauses are put in words", () => {
  expect([describeClause("-model", ["a", "b"]), describeClause("toolCalls>=", ["2"])]).toEqual([
    "Model: not a or b",
    "Tool calls >= 2",
  ]);
});

describe("completion", () => {
  const offered = (text) =>
    complete(text.replace("|", ""), text.indexOf("|"), vocabulary).map(({ query, conversations }) => [
      query,
      conversations,
    ]);

  test("offers names, of metadata too", () => {
    expect(offered("x -mod|").map(([query]) => query)).toEqual(["x -model:", "x -mode:"]);
    expect(offered("reg| x")).toEqual([["meta.region: x", undefined]]);
    expect(offered('"mod|')).toEqual([]);
  });

  test("offers roles, turns, operators and ages", () => {
    const queries = (text) => offered(text).map(([query]) => query);
    expect(queries("a OR (assis|)")).toEqual(["a OR (assistant:)"]);
    expect(queries("tur|")).toEqual(["turn:(", "turn:last(", "turns>"]);
    expect(queries("user:a NOT|")).toEqual(["user:a NOT AFTER ", "user:a NOT BEFORE "]);
    expect(queries("since:|")).toEqual(["since:24h ", "since:7d ", "since:30d "]);
    expect([queries("NOT|"), queries('user:"no re|')]).toEqual([[], []]);
  });

  test("counts values under the other terms, and quotes them", () => {
    expect(offered("task:| model:gpt-4o")).toEqual([
      ["task:math model:gpt-4o", 1],
      ["task:code model:gpt-4o", 1],
      ['task:"long, hard" model:gpt-4o', 0],
    ]);
    expect(offered("task:math,h|")).toEqual([['task:math,"long, hard" ', 1]]);
  });
});

describe("any query", () => {
  const unit = fc.constantFrom(..."ab1 ,:\"“”-<>=\\.'é退\t", "model", "meta.", "OR", "score");
  const text = fc.string({ unit, maxLength: 8 });
  const some = (values) => fc.uniqueArray(values, { minLength: 1, maxLength: 3 });
  const limits = some(fc.integer({ min: -5, max: 500 }).map((number) => String(number / 4)));
  const phrases = fc.array(fc.record({ text: text.filter(Boolean), negated: fc.boolean() }), { maxLength: 3 });
  const options = { seed: 6, numRuns: 1000 };

  test("reads back as it was printed", () => {
    const clauses = { values: some(text), without: some(text), key: text.filter(Boolean), limits, phrases };
    fc.assert(
      fc.property(fc.record(clauses), ({ values, without, key, limits, phrases }) => {
        const datasets = values.map((name, at) => ({ id: `id${at}`, name }));
        const filter = {
          model: values,
          [`-meta.${key}x`]: without,
          "turns<=": limits,
          "-toolCalls>": limits,
          dataset: datasets.map(({ id }) => id),
          "-clean": ["yes"],
        };
        const words = new Vocabulary([], datasets, [`${key}x`]);
        words.valuesOf = (name) => filter[name] ?? filter[`-${name}`];
        const read = readQuery(printQuery({ filter, phrases }, datasets), words);
        expect(read).toEqual({ filter, phrases, problems: [], notes: [] });
      }),
      options,
    );
  });

  test("that is typed means the same once printed, or has a problem within it", () => {
    fc.assert(
      fc.property(fc.string({ unit, maxLength: 14 }), (typed) => {
        const { filter, phrases, problems } = read(typed);
        for (const { start, end } of problems) expect(typed.slice(start, end)).not.toBe("");
        for (const { query, caret } of complete(typed, typed.length, vocabulary))
          expect(caret).toBeLessThanOrEqual(query.length);
        expect(read(printQuery({ filter, phrases }, []))).toMatchObject({ filter, phrases, problems: [] });
      }),
      options,
    );
  });
});
