import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bleu } from "../../../src/lab/tasks/bleu.ts";
import { extractAnswer, score } from "../../../src/lab/tasks/score.ts";
import { STARTER } from "../../../src/lab/tasks/starter.ts";

const instruction = (task, reference) => ({ task, reference, shards: [{ id: "1", text: "She has 110 books." }] });
const markOf = async (...args) => (await score(...args, {})).score;

describe("math", () => {
  test.each([
    ["$1,250.00", 1250, 1],
    ["1{,}250", 1250, 1],
    ["-$5", -5, 1],
    ["−5", -5, 1],
    ["5", -5, 0],
    ["12 - 7 = 5 apples.", 5, 1],
    [".5", 0.5, 1],
    ["1/2", 0.5, 1],
    ["1/2", 2, 0],
    ["\\frac{3}{4}", 0.75, 1],
    ["2.22", 2, 0],
    ["none", 0, 0],
  ])("%s against %d scores %d", async (answer, right, mark) => {
    expect(await markOf(instruction("math", { answer: right }), answer)).toBe(mark);
  });

  test.each([
    ["110 / 55 = 2\n\nSo she needs 2 shelves for her 110 books.", "2"],
    ["Her 110 books fill 3 shelves.", "3"],
    ["**Step 1:** add.\n4 + 5 = 9\nThat makes **$9**. Ask again in 2 days.", "9"],
    ["The total is \\boxed{1{,}200} after 3 weeks.", "1{,}200"],
    ["It is not 36. The total is 42.", "42"],
    ["It is not 42. The total is 36.", "36"],
    ["The total is 42, not 36.", "42"],
    ["It comes to 42. 36 is wrong.", "42"],
    ["\\boxed{42}\n\nCheck: 42 / 7 = 6", "42"],
    ["That is **42** apples.\nLet's verify: 42 / 6 = 7 in each box.\nSo each has 7.", "42"],
    ["The answer is **42**.\n42 / 6 = 7, as it should be.", "42"],
    ["She needs **2** shelves.\n2 * 55 = 110", "2"],
    ["Each holds **55**.\n110 / 55 = 2", "2"],
    ["The answer is **40**.\nCheck: 40 / 6 = 6.7\nWait, 6 * 7 = 42.", "42"],
    ["With 6 boxes of 7 apples, Ana has 42 apples.", "42"],
    ["Mia pays $12 for 4 pens.", "12"],
    ["The area is 6 m^2.", "6"],
    ["**Final answer:**\n\n42\n\nAsk again in 2 days.", "42"],
    ["She needs forty-two shelves.", "forty-two"],
    ["She has 110 books.", null],
    ["Does a shelf hold 55?", null],
    ["She read 114 + 12 pages.", null],
    ["<think>Maybe **7**.</think>How many shelves are there?", null],
  ])("from %j it takes %j", (reply, answer) => {
    expect(extractAnswer(instruction("math", { answer: 0 }), reply)).toBe(answer);
  });
});

const PENS = "How much does Mia pay?\nA pen costs 3 dollars.\nMia buys 4 pens.";
const EGGS = "How many eggs are left?\nEach carton has 12 eggs.\nWe ate 5 of them.";

test.each([
  [PENS, "Mia buys 4 pens and pays with $24.", "24"],
  [PENS, "Mia pays $14. She saved for 7 months.", "14"],
  [PENS, "Mia pays $2 a pen. That makes 8 in all.", "8"],
  [PENS, "Mia pays with 5 pens.", null],
  [PENS, "A pen costs $3.", null],
  [PENS, "It costs 3 dollars.", null],
  [PENS, "The order costs 3 dollars.", "3"],
  [EGGS, "I bought 12 eggs.", "12"],
  [EGGS, "We ate 5 eggs.", null],
  [EGGS, "12 is an even number, and it is not divisible by 5.", null],
  [EGGS, "I don't have enough information. There may be 6 cartons.", null],
  [EGGS, "I can't tell the price, but 7 eggs are left.", "7"],
  [EGGS, "I had 50 eggs. How many eggs are left?", null],
])("asked %j, the reply %j answers %j", (text, reply, answer) => {
  expect(extractAnswer({ task: "math", shards: [{ text }] }, reply)).toBe(answer);
});

test.each([
  ["42", "With 6 boxes of 7 apples, Ana has 42 apples.", 1],
  ["6", "With 6 boxes of 7 apples, Ana has 42 apples.", 0],
  ["Rome", "It isn't Paris. It is Rome.", 1],
  ["Paris", "It isn't Paris. It is Rome.", 0],
])("a custom task that wants %s marks %j as %d", async (answer, reply, mark) => {
  expect(await markOf(instruction("custom", { answer, rubric: null }), reply)).toBe(mark);
});

describe("actions", () => {
  const weather = instruction("actions", {
    functions: [{ name: "sky.report" }],
    calls: [
      { name: "sky.report", accepted: { city: ["New York, NY", "Oslo"], days: [2, ""] } },
      { name: "sky.report", accepted: { city: ["Oslo"], days: [2, ""], with: ["", { parts: [["sun", "rain"]] }] } },
    ],
  });
  const oslo = "sky.report(city='Oslo')";

  test.each([
    [`[${oslo}, sky.report(city="new york ny", days=2.0)]`, 1],
    [`${oslo},\n${oslo}`, 1],
    [`\`\`\`python\n[${oslo}, # first\n sky.report(city='Oslo', with={'parts': ('sun', 'rain')}),]\n\`\`\``, 1],
    [`[${oslo}, sky.report(city='Oslo', with={'parts': ['rain', 'sun']})]`, 0],
    [`[${oslo}]`, 0],
    [`[${oslo}, ${oslo}, ${oslo}]`, 0],
    ["[sky.report(city='New York, NY'), sky.report(city='New York, NY')]", 0],
    [`[${oslo}, sky.report(days=2)]`, 0],
    [`[${oslo}, sky.report('Oslo')]`, 0],
    [`[${oslo}, sky.report(city='Oslo', days='2')]`, 0],
    [`[${oslo}, sky.report(city='Oslo', unit='C')]`, 0],
    [`[${oslo}, report(city='Oslo')]`, 0],
    [`[${oslo}, sky.report(city=${"[".repeat(50_000)}`, 0],
  ])("case %#", async (answer, mark) => {
    expect(await markOf(weather, answer)).toBe(mark);
  });

  test("the list is taken from among prose that repeats a call", () => {
    const list = `[${oslo}, ${oslo}]`;
    expect(extractAnswer(weather, `See [1] and f(x=1).\n${list}\nHere \`${oslo}\` asks once.`)).toBe(list);
  });
});

// The values are from sacreBLEU 2.6.0's corpus_bleu, with its defaults.
test.each([
  ["The cat sat on the mat.", ["The cat sat on the red mat.", "A cat was on the mat."], 0.9306048591021002],
  [
    "It cost $1,250.50 in 1999-2000, (roughly) &amp; more.",
    ["It cost $1,250.50 in 1999 - 2000, roughly & more."],
    0.6606328636027619,
  ],
  ["the the the the the", ["the cat is on the mat"], 0.10400597689005303],
  [
    "Rain fell\nall day in München's old-\ntown",
    ["Rain fell all night in München's oldtown and beyond it."],
    0.232174604030319,
  ],
  ["one two three", ["one two three"], 0],
  ["a b c d e", ["a b c d", "a b c d e f"], 1],
  ["THE CAT SAT DOWN", ["the cat sat down"], 0],
])("BLEU of %j", (answer, references, value) => {
  expect(bleu(answer, references)).toBeCloseTo(value, 12);
});

test("an extracted answer is a literal part of the reply", () => {
  const pieces = [
    "```",
    "\n",
    "def f(x):",
    " return 1",
    "SELECT a",
    ";",
    "**",
    "12",
    "=",
    "[",
    "]",
    "book_room(a=1)",
    " ",
  ];
  const replies = fc.array(fc.constantFrom(...pieces), { maxLength: 25 }).map((parts) => parts.join(""));
  fc.assert(
    fc.property(fc.constantFrom(...STARTER), replies, (one, reply) => reply.includes(extractAnswer(one, reply) ?? "")),
    { seed: 1, numRuns: 1000 },
  );
});
