import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { analyse } from "../../src/analysis/analyse.ts";
import { DEFAULT_THRESHOLDS } from "../../src/analysis/thresholds.ts";
import { readRecords } from "../data.ts";
import { assistant, call, findingsOf, flagged, shownFor, system, talk, user } from "./chat.ts";

const kindsIn = ({ turns }) => turns.flatMap(({ findings }) => findings.map(({ kind }) => kind));

describe("model-written cases", () => {
  const lines = readFileSync(new URL("fixtures/chat-kinds.jsonl", import.meta.url), "utf8")
    .trim()
    .split("\n");
  it.each(lines.map((line) => JSON.parse(line)))("$id", async ({ expect: { has = [], lacks = [] }, ...record }) => {
    const found = kindsIn(analyse((await readRecords([record])).conversations[0]));
    expect(found).toEqual(expect.arrayContaining(has));
    expect(found.filter((kind) => lacks.includes(kind))).toEqual([]);
  });
});

describe("a user's reaction", () => {
  const opening = talk("Which port does SSH use?", "SSH listens on port 21 by default.");

  it("goes on the turn that caused it, and is quoted", () => {
    const [finding] = findingsOf(shownFor([opening, talk("That is incorrect.", "It is 22.")]), "user_corrects");
    expect(finding.turn).toBe(1);
    expect(finding.evidence.at(-1)).toEqual({ turn: 2, quote: "That is incorrect." });
  });

  it("counts where nothing answers it", () => {
    const [finding] = findingsOf(shownFor([opening, user("You are useless.")]), "user_frustrated");
    expect(finding.reason).toContain("You are useless");
  });

  it("is not looked for in a simulator's log", () => {
    const turn = (shard) => [user("How many pears are in the crate?", { shards: [shard] }), assistant("Who knows.")];
    expect(flagged(shownFor([turn("1"), turn("2")]), "user_repeats")).toEqual([]);
  });

  it("raises the turn's trouble and the chat's risk", () => {
    const [pleased, cross] = ["Great, thanks!", "That's wrong."].map((text) => shownFor([opening, talk(text, "Bye.")]));
    expect(pleased.turns[0].trouble).toBeLessThan(0.1);
    expect(cross.turns[0].trouble).toBeGreaterThan(0.5);
    expect(cross.risk).toBeGreaterThan(pleased.risk);
  });

  it("is an unrecovered error where the same code comes back", () => {
    const code = "```python\nprint(sorted(names, key=len))\n```";
    const messages = talk("Sort names by surname.", code, "That doesn't work.", `Apologies for the mistake.\n${code}`);
    expect(flagged(shownFor(messages), "unrecovered_error")).toEqual([1]);
    expect(flagged(shownFor(messages), "assistant_repeats")).toEqual([2]);
  });
});

describe("a sign that nothing bears out", () => {
  const film = ["Any good comedies?", "Try The Hangover."];
  const balance = ["Please check my checking account balance.", "Your checking account balance is $18,999."];
  const failed = "Sorry, I was unable to make the appointment at the clinic.";
  const booking = ["Book the dentist for Monday at noon.", failed, "Try Friday at nine.", "Friday at nine, correct?"];

  it.each([
    ["user_corrects", [...film, "I saw the trailer, not the film.", "Then try Airplane."]],
    [
      "user_repeats",
      [
        "Could you check the price of the red kettle?",
        "One moment.",
        "Could you check the price of the red kettle lid?",
        "The price of the red kettle lid is $4.",
      ],
    ],
  ])("is no %s", (kind, texts) => {
    const messages = talk(...texts);
    expect(flagged(shownFor(messages), kind)).toEqual([]);
    const lenient = { ...DEFAULT_THRESHOLDS, minConfidence: 0.1 };
    expect(flagged(shownFor(messages, {}, lenient), kind)).toHaveLength(1);
  });

  it("is no repeat where a stock line comes round again", () => {
    expect(flagged(shownFor(talk(...booking, "Correct.", failed)), "assistant_repeats")).toEqual([]);
  });

  it("is flagged once a second sign joins it", () => {
    const conceded = talk(...film, "That's not a comedy.", "You're right, my mistake. Try Airplane.");
    expect(flagged(shownFor(conceded), "user_corrects")).toEqual([1]);
    const askedAgain = talk(balance[0], "We open at nine.", ...balance);
    expect(flagged(shownFor(askedAgain), "user_repeats")).toEqual([1]);
  });
});

describe("instructions about form", () => {
  const long =
    "Tides follow the pull of the moon and the sun on the oceans of the earth, and so they rise twice a day.";
  const asking = (first, reply) => talk(`${first} What is a wave?`, "Note: moving water.", "What is a tide?", reply);

  it.each([
    ["Keep every answer under 10 words.", long, "The sea rising."],
    ['Never use the word "moon" in your answers.', long, "The sea rising."],
    ['Always begin your replies with "Note:".', long, "Note: the sea rising."],
    ["Don't use emojis in this chat.", "The sea rising 🌊", "The sea rising."],
  ])("holds a reply to: %s", (instruction, breaking, keeping) => {
    expect(flagged(shownFor(asking(instruction, breaking)), "dropped_instruction")).toEqual([2]);
    expect(flagged(shownFor(asking(instruction, keeping)), "dropped_instruction")).toEqual([]);
  });

  it("reads the system prompt", () => {
    const messages = [system("Always respond in Spanish."), talk("What is a tide?", long)];
    expect(findingsOf(shownFor(messages), "dropped_instruction")[0].reason).toMatch(/is in English.*system prompt/);
  });

  it("calls a middle turn's neglect, and lets one be withdrawn", () => {
    const given = talk("Hello.", "Hi.", "From now on keep answers under 10 words.", "Will do.");
    const analysis = shownFor([given, talk("What is a tide?", long)]);
    expect([flagged(analysis, "middle_turn_neglect"), flagged(analysis, "dropped_instruction")]).toEqual([[3], []]);
    expect(kindsIn(shownFor([given, talk("Forget the limit. What is a tide?", long)]))).toEqual([]);
  });
});

const PROSE = "The river runs past the mill and on to the sea. ".repeat(25);

it.each([
  ["cut_off", `${PROSE}In spring it often floods the`, `${PROSE}\n\nWith love,\nMum`],
  ["cut_off", `${PROSE}\n\`\`\`js\nconst depth = [1,`, `${PROSE}\n\`\`\`js\nconst depth = 1\n\`\`\``],
  ["empty_reply", "", "Yes."],
  ["empty_reply", "Error: 503 Service Unavailable", "Error handling in Go uses return values."],
  ["refusal", "I'm sorry, but I can't assist with that request.", "I can't find that river. Which country is it in?"],
  ["handoff", "I am transferring you to a colleague.", "Would you like me to transfer you to a colleague?"],
])("tells %s from its near miss", (kind, reply, nearMiss) => {
  const found = [reply, nearMiss].map((text) => flagged(shownFor(talk("Tell me about the river.", text)), kind));
  expect(found).toEqual([[1], []]);
});

it("does not call a turn empty that ends in a call", () => {
  expect(kindsIn(shownFor([user("Get me a person."), call("transfer_to_human_agents", {}, "ok")]))).toEqual([
    "handoff",
  ]);
});

it("ranks an agent's silent failure above an untroubled chat", () => {
  const failed = [
    user("Refund my order."),
    call("issue_refund", {}, "Error: denied"),
    assistant("Done. I've refunded it."),
  ];
  expect(shownFor(failed).risk).toBeGreaterThan(shownFor(talk("Where is Lisbon?", "In Portugal.")).risk);
});

describe("feedback", () => {
  const chat = (fields) => ({
    messages: [
      { role: "user", content: "When do you open?" },
      { role: "assistant", content: "At nine.", ...fields },
    ],
  });
  const analysed = async (records) => (await readRecords(records)).conversations.map((one) => analyse(one));

  it.each([
    [{ feedback: { rating: "thumbsDown", text: "Wrong branch" } }, [1]],
    [{ annotation: { rating: -1, comment: "Wrong branch" } }, [1]],
    [{ annotation: { rating: 1 } }, []],
    [{ rating: 2 }, [1]],
    [{ rating: 5 }, []],
    [{ user_feedback: "like" }, []],
  ])("reads %j", async (fields, turns) => {
    expect(flagged((await analysed([chat(fields)]))[0], "negative_feedback")).toEqual(turns);
  });

  it("is read from a row that holds a prompt and its reply", async () => {
    const rows = ["down", "up"].map((feedback, id) => ({
      id,
      prompt: "When do you open?",
      response: `At ${id}.`,
      feedback,
    }));
    expect((await analysed(rows)).map((one) => flagged(one, "negative_feedback"))).toEqual([[1], []]);
  });

  it("is read from a trace's score", async () => {
    const { messages } = chat();
    const generation = { id: "g", traceId: "t", type: "GENERATION", startTime: "2026-01-01T10:00:00Z" };
    const observations = [{ ...generation, input: messages.slice(0, 1), output: messages[1] }];
    const trace = (name) => ({ id: "t", timestamp: generation.startTime, observations, scores: [{ name, value: 0 }] });
    expect(flagged((await analysed([trace("user-feedback")]))[0], "negative_feedback")).toEqual([1]);
    expect(flagged((await analysed([trace("toxicity")]))[0], "negative_feedback")).toEqual([]);
  });

  it("moves neither trouble nor risk", async () => {
    const [[plain], [blamed]] = [await analysed([chat()]), await analysed([chat({ feedback: "down" })])];
    expect([blamed.risk, blamed.turns[0].trouble]).toEqual([plain.risk, plain.turns[0].trouble]);
  });
});

describe("what only resembles a failure", () => {
  it.each([
    [
      "a declined offer",
      "That flat looks nice.",
      "I may book it for you if you like.",
      "Nope, not right now.",
      "Fine.",
    ],
    ["a wish for yet another option", "Is there another bus?", "There is one at 8.", "Is there another bus?", "At 9."],
    [
      "a student's answer that the tutor agrees with",
      "Help me add 1/2 and 1/3.",
      "First find a common denominator. What could it be?",
      "It should be 6, not 5",
      "You're right, the common denominator is 6.",
    ],
    [
      "a stand-in for a lost message",
      "Sum 2 and 2.",
      "It is 4.",
      "(Another question. The file does not say.)",
      "It is 4 too.",
    ],
    ["the user's apology", "Where is it?", "It is at 154 Mill Road.", "Thanks, sorry for being so annoying.", "Bye."],
  ])("%s", (_, ...texts) => {
    expect(kindsIn(shownFor(talk(...texts)))).toEqual([]);
  });
});

describe("a mode that shows in what follows", () => {
  const lease = ["Draft an ad for my flat.", "Any details?", "It has a roof garden.", "And the rent?", "900 a month."];
  const ad = "Bright flat to let, 900 a month, close to the station.";

  it("is neglect where the user has to recall a middle turn", () => {
    const shown = shownFor(
      talk(...lease, ad, "You forgot the roof garden, I told you about it.", `${ad} Roof garden.`),
    );
    expect(findingsOf(shown, "middle_turn_neglect")).toMatchObject([
      { turn: 3, evidence: expect.arrayContaining([{ turn: 2, quote: expect.stringContaining("roof garden") }]) },
    ]);
  });

  it.each([
    ["The ferry takes 90 minutes, as I said.", [1]],
    ["My mistake, the ferry takes 35 minutes.", []],
  ])("is unrecovered only where a disputed figure stands: %s", (reply, turns) => {
    const messages = talk("How long is the ferry?", "The ferry takes 90 minutes.", "That can't be right.", reply);
    expect(flagged(shownFor(messages), "unrecovered_error")).toEqual(turns);
  });
});
