import { mean } from "d3-array";
import { expect, test } from "vitest";
import { scriptedUtterance } from "../../../src/lab/planner/assistant/mind.ts";
import { believe } from "../../../src/lab/planner/assistant/seller-belief.ts";
import { BLANK_PORTRAIT } from "../../../src/lab/planner/portrait/portrait.ts";
import { rulesOf } from "../../../src/lab/planner/tasks/tasks.ts";
import { inMemory, LAMP } from "./benchmark.ts";

const rules = rulesOf(LAMP);

/** The exchanges of moves and replies, given in turn. */
function pastOf(...lines) {
  const past = [];
  for (let at = 0; at < lines.length; at += 2) {
    const said = scriptedUtterance(rules, past, lines[at]);
    past.push({ ...said, ...rules.hear(past, said, lines[at + 1]) });
  }
  return past;
}

const believed = (figure, past, portrait = BLANK_PORTRAIT) => mean(believe(LAMP, past, portrait), (one) => one[figure]);
const haggled = (first, second) => pastOf("propose", `Okay. $${first}.`, "counter", `Okay. $${second}.`);

test("large concessions point to a low limit, but only with a portrait", () => {
  expect(believed("limit", haggled(88, 80))).toBeGreaterThan(believed("limit", haggled(95, 91)) + 0.2);
  expect(believed("limit", haggled(94, 90), null)).toBe(believed("limit", haggled(95, 91), null));
});

test("an early warning points to a seller with no patience left", () => {
  const after = (reply) => believed("patience", pastOf("propose", "$90.", "deny", `$86. ${reply}`));
  expect(after("I need to go soon.")).toBeLessThan(0.3);
  expect(after("")).toBeGreaterThan(1);
});

test("replies that no guess foretold still leave a whole belief", () => {
  const odd = pastOf("greet", "Too low! $61. I need to go soon.", "inquire", "Great. $100.");
  expect(believe(LAMP, odd, BLANK_PORTRAIT)).toHaveLength(32);
});

test("each size of concession is a move, and the seller sees only the act and the price", () => {
  const past = pastOf("propose", "$100.");
  const offers = rules.legal(past, 5).filter((move) => /^counter(-small|-large)?$/.test(move));
  expect(offers.map((move) => scriptedUtterance(rules, past, move))).toMatchObject(
    [65, 72, 82].map((price) => ({ act: "counter", price })),
  );
});

test("the log gives the belief, where there is a portrait", async () => {
  const { run, records } = inMemory({ conditions: ["nrpa", "nrpa-no-portrait"] });
  await run();
  const told = ({ messages }) => /limit is near \$\d+ \(\$\d+ to \$\d+\), with patience/.test(messages[2].text);
  expect(records.map(told)).toEqual([true, false]);
});
