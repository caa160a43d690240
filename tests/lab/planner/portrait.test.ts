import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyse } from "../../../src/analysis/analyse.ts";
import { ModelError } from "../../../src/lab/model/endpoint.ts";
import { situationAt } from "../../../src/lab/planner/advice/situation.ts";
import { askPortrait } from "../../../src/lab/planner/portrait/ask.ts";
import { changesSince } from "../../../src/lab/planner/portrait/changes.ts";
import { estimatePortrait, estimatePortraits } from "../../../src/lab/planner/portrait/estimate.ts";
import { saidIn } from "../../../src/lab/planner/portrait/said.ts";
import { askPortraits } from "../../../src/lab/planner/portrait/series.ts";
import { USER_TYPES } from "../../../src/lab/planner/portrait/user-types.ts";
import { splitTurns } from "../../../src/transcript/turns.ts";
import { hasShared, NEEDS_SHARED, readPath, readRecords, shared } from "../../data.ts";

const quotes = (wishes) => wishes.map(({ quote }) => quote);
const entriesOf = ({ trait, style, goals, preferences }) => [trait, style, ...goals, ...preferences].filter(Boolean);

function portraitsOf(conversation) {
  return estimatePortraits(saidIn(splitTurns(conversation.messages)), analyse(conversation));
}

async function portraitsAfter(...said) {
  const messages = said.flatMap((content) => [
    { role: "user", content },
    { role: "assistant", content: "What else should I know?" },
  ]);
  return portraitsOf((await readRecords([{ messages }])).conversations[0]);
}

describe("the built-in estimate", () => {
  test("there are 20 user types", () => {
    expect(new Set(USER_TYPES.map(({ trait, style }) => `${trait} ${style}`)).size).toBe(20);
  });

  test("it grows turn by turn, and says what is new", async () => {
    const [first, second, third] = await portraitsAfter(
      "Hi! I need to plan a dinner for my team.",
      "I'm worried about the cost. The menu must be under 30 euros.",
      "Just tell me one place.",
    );
    expect(first).toMatchObject({ trait: null, preferences: [] });
    expect(quotes(first.goals)).toEqual(["I need to plan a dinner for my team."]);
    expect(second.trait).toEqual({ value: "neuroticism", turn: 2, quote: "I'm worried about the cost." });
    expect(changesSince(first, second)).toMatchObject({
      trait: true,
      style: false,
      added: [{ turn: 2, quote: "The menu must be under 30 euros." }],
    });
    expect(third.style.value).toBe("directive");
    expect(changesSince(second, third)).toMatchObject({ trait: false, style: true });
  });

  test("a replaced requirement stands until the turn that replaces it", async () => {
    const [, second, third] = await portraitsAfter(
      "Plan a dinner for the office.",
      "The budget is 300 euros.",
      "Actually the budget is 450 euros.",
    );
    expect(quotes(second.preferences)).toEqual(["The budget is 300 euros."]);
    expect(quotes(third.preferences)).toEqual(["Actually the budget is 450 euros."]);
  });

  test.each([
    "I don't have my booking number with me.",
    "I'll make sure to bring it next time.",
    "My user id is ana_77.",
    "Could you check again?",
    "No, that's all I need.",
    "I appreciate the offer, but it is too little.",
    "```\n// I'm worried that I need to fix this\n```",
    `Here it is. Read on. ${"The river rose. ".repeat(30)}I am so scared. ${"The river fell. ".repeat(30)}`,
  ])("it takes nothing from %#", async (message) => {
    const [first, second] = await portraitsAfter("I want to change my flight.", message);
    expect(entriesOf(second)).toEqual(entriesOf(first));
  });

  test("a log that repeats earlier messages counts each once", () => {
    const opening = "I want to sort a list. Just to confirm, it has numbers.";
    const portrait = estimatePortrait([opening, `So far:\n- I want to sort a list.\n${opening}`, opening]);
    expect(portrait.cues).toEqual({ conscientiousness: 1 });
    expect(portrait.goals).toHaveLength(1);
  });

  test("a long conversation keeps its first goal and its latest", () => {
    const said = Array.from({ length: 1000 }, (_, at) => `I want to order part ${at + 1}.`);
    expect(estimatePortrait(said).goals.map(({ turn }) => turn)).toEqual([1, 998, 999, 1000]);
  });

  test("every quote is in its own turn, and later turns change nothing", () => {
    const phrase = fc.constantFrom("I want to ", "I'd rather ", "lol ", "Why ", "- ", "go 7. ", "\n", "```", "😀");
    const message = fc.array(fc.oneof(phrase, fc.string())).map((parts) => parts.join(""));
    const holds = (said) => {
      for (const [at, portrait] of estimatePortraits(said).entries()) {
        expect(portrait).toEqual(estimatePortrait(said.slice(0, at + 1)));
        for (const { turn, quote } of entriesOf(portrait)) expect(said[turn - 1]).toContain(quote);
      }
    };
    fc.assert(fc.property(fc.array(message, { maxLength: 6 }), holds), { seed: 9, numRuns: 100 });
  });

  test.skipIf(!hasShared)(`on real runs it is the same with the later turns cut off (${NEEDS_SHARED})`, async () => {
    const { conversations } = await readPath(shared("data/formats/tau-bench/gpt-4o-airline.json"));
    expect(conversations.length).toBeGreaterThan(0);
    for (const conversation of conversations.slice(0, 8)) {
      for (const portrait of portraitsOf(conversation).slice(0, splitTurns(conversation.messages).turns.length)) {
        expect(situationAt(conversation, portrait.turn).portrait).toEqual(portrait);
      }
    }
  });
});

describe("a model's portrait", () => {
  const SAID = ["I want a  quiet room.", "Nothing above 90, please.", "And a late check-out."];
  const replying = (reply) => async (request) => ({ text: JSON.stringify(await reply(request)), finishReason: "stop" });

  test("keeps only entries whose quote the user has said, as the user wrote it", async () => {
    const chat = replying(() => ({
      trait: { value: "Neuroticism", quote: "I am terrified" },
      style: { value: "Behavioral", quote: "please" },
      goals: [{ summary: "A quiet room", quote: "a quiet room" }],
      preferences: [
        { summary: "Late check-out", quote: "a late check-out" },
        { summary: "Anything", quote: "" },
      ],
    }));
    const { portrait, dropped } = await askPortrait(chat, SAID.slice(0, 2));
    expect(dropped).toBe(3);
    expect(portrait).toMatchObject({
      trait: null,
      style: { value: "behavioural", turn: 2, quote: "please" },
      goals: [{ summary: "A quiet room", turn: 1, quote: "a  quiet room" }],
      preferences: [],
    });
  });

  test("an old quote is carried forward, while the prompt stops growing", async () => {
    const said = [SAID[0], ...Array(40).fill("Go on.")];
    const lengths = [];
    const chat = replying(({ messages }) => {
      lengths.push(messages[1].content.length);
      return { goals: [{ summary: "A room", quote: "quiet room" }], preferences: [] };
    });
    const made = [];
    await askPortraits(chat, { said, turns: said.map((_, at) => at + 1), earlier: null }, (one) => made.push(one));
    expect(made.at(-1).portrait.goals).toMatchObject([{ turn: 1 }]);
    expect(lengths.at(-1)).toBe(lengths[20]);
  });

  test("a malformed turn costs only itself, and a failing server stops the rest", async () => {
    const chat = replying(({ messages }) => {
      if (messages[1].content.includes("[Turn 3]")) throw new ModelError("Out of credit.", "run");
      return messages[1].content.includes("[Turn 2]") ? { goals: [], preferences: [] } : "no";
    });
    const made = [];
    const end = await askPortraits(chat, { said: SAID, turns: [1, 2, 3], earlier: null }, (one) => made.push(one));
    expect(made).toMatchObject([{ turn: 1, failure: expect.stringContaining("not the JSON") }, { dropped: 0 }]);
    expect(end).toEqual({ remaining: 1, stoppedBy: "Out of credit." });
  });
});
