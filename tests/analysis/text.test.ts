import { expect, it } from "vitest";
import { compileCues } from "../../src/analysis/text/lexicon.ts";
import { scan } from "../../src/analysis/text/scan.ts";
import { assistant, call, shownFor, talk, user } from "./chat.ts";

const { lexicon, cue } = compileCues({ greets: "^ good morning|evening", counts: "# more" });
const sentences = (text) => scan(text, lexicon).sentences;

it.each([
  ["twelve, $12.00 or doce", [12, 12, 12]],
  ["twenty-five and two hundred, not 3 million", [25, 200, 3e6]],
  ["1,200.50 or 1.200,50 or 84,5", [1200.5, 1200.5, 84.5]],
  ["[1,2,3]", [1, 2, 3]],
  ["2. Add 7", [7]],
])("reads the numbers of %s", (text, numbers) => {
  expect(sentences(text).flatMap((sentence) => sentence.numbers)).toEqual(numbers);
});

it("splits sentences, but not at abbreviations or inside code", () => {
  const found = sentences("Ask Dr. Lee at 8 a.m. today. Ready?\n```js\na. b ? c : d\n```");
  expect(found.map(({ text, question, code }) => [text, question, code])).toEqual([
    ["Ask Dr. Lee at 8 a.m. today.", false, false],
    ["Ready?", true, false],
    ["a. b ? c : d", false, true],
  ]);
});

it("gives a word one stem whatever its case, accent or ending", () => {
  expect(sentences("Peanuts booked cerámica")[0].terms).toEqual(sentences("peanut booking CERAMICAS")[0].terms);
});

it("matches a phrase only in its place", () => {
  expect(sentences("Good evening. A good morning. Five more.").map(({ cues }) => cues)).toEqual([
    cue.greets,
    0,
    cue.counts,
  ]);
});

it.each([
  ["answer_attempt", "Your parcel arrives on Friday. Is there anything else I can do?"],
  ["answer_attempt", "El paquete llega el viernes. ¿Algo más?"],
  ["clarification", "Sorry about that. Which order is it?"],
  ["interrogation", "Which order is it? And when did you place it?"],
  ["discussion", "Got it, thanks."],
  ["hedge", "If it was sent by air, it comes on Friday. If it went by sea, it comes in May."],
  ["refuse", "I'm sorry, but I can't track parcels."],
  ["missing", ""],
])("classifies as %s: %s", (type, reply) => {
  expect(shownFor(talk("Where is my parcel?", reply)).turns[0].responseType).toBe(type);
});

it("takes a call that changes something for an attempt, and a lookup for none", () => {
  const typeAfter = (tool) =>
    shownFor([user("My order is late."), call(tool, {}, "ok"), assistant("What else happened?")]).turns[0].responseType;
  expect([typeAfter("cancel_order"), typeAfter("get_order")]).toEqual(["answer_attempt", "clarification"]);
});
