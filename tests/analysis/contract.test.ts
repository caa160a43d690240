import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { analyse } from "../../src/analysis/analyse.ts";
import { Results } from "../../src/analysis/results.ts";
import { withoutLog } from "../../src/transcript/conversation.ts";
import { isMode } from "../../src/transcript/finding.ts";
import { splitTurns } from "../../src/transcript/turns.ts";
import { hasShared, NEEDS_SHARED, readPath, shared } from "../data.ts";
import { assistant, call, conversationOf, talk, user } from "./chat.ts";

/** Every way in which an analysis breaks what its readers rely on. */
function breaches(conversation, analysis) {
  const { turns } = splitTurns(conversation.messages);
  const texts = (turn) =>
    turns[turn - 1].messages.flatMap(({ text, toolCalls = [] }) => [
      text,
      ...toolCalls.flatMap(({ name, arguments: args }) => [name, args]),
    ]);
  const quotes = [
    ...analysis.ledger,
    ...analysis.turns.flatMap(({ findings, notes }) => [...findings, ...notes].flatMap(({ evidence }) => evidence)),
  ];
  const found = quotes
    .filter(
      ({ turn, quote }) => quote === "" || quote.length > 200 || !texts(turn).some((text) => text.includes(quote)),
    )
    .map(({ turn, quote }) => `turn ${turn} does not say "${quote}"`);
  if (analysis.turns.length !== turns.length) found.push("turns differ in number");
  if (!(analysis.risk > 0 && analysis.risk <= 1)) found.push(`risk is ${analysis.risk}`);
  for (const { index, findings, applies, answer, responseType } of analysis.turns) {
    if ((answer !== null) !== (responseType === "answer_attempt"))
      found.push(`turn ${index} has the wrong answer for its type`);
    const modes = findings.map(({ kind }) => kind).filter(isMode);
    if (new Set(modes).size < modes.length) found.push(`turn ${index} repeats a mode`);
    for (const { kind: mode, turn, step, evidence, source } of findings) {
      if (turn !== index || step > turns[index - 1].steps.length || !applies.includes(mode))
        found.push(`${mode} is misplaced in turn ${index}`);
      if (evidence.length === 0 && source === "text" && isMode(mode))
        found.push(`${mode} has no evidence in turn ${index}`);
    }
  }
  return found;
}

describe.skipIf(!hasShared)(`real transcripts (${NEEDS_SHARED})`, () => {
  it.each(["data/lic", "data/formats", "data/labelled"])("keeps the contract on %s", async (folder) => {
    const { conversations } = await readPath(shared(folder));
    expect(conversations.length).toBeGreaterThan(200);
    for (const conversation of conversations) {
      const [shown, fromText] = [conversation, withoutLog(conversation)].map((one) => analyse(one));
      expect([...breaches(conversation, shown), ...breaches(conversation, fromText)], conversation.id).toEqual([]);
    }
  });

  it("reads nothing but text for the text analysis and the risk", async () => {
    const { conversations } = await readPath(shared("data/lic/beyond-retention"));
    for (const conversation of conversations.filter((_, at) => at % 5 === 0)) {
      const shown = analyse(conversation);
      const places = ({ fromText }) => fromText.findings.map(({ kind, turn, step }) => [kind, turn, step]);
      const blind = conversationOf(withoutLog(conversation).messages, { task: conversation.task });
      expect(places(new Results(conversation))).toEqual(places(new Results(blind)));
      expect(shown.risk).toBe(analyse(blind).risk);
    }
  });
});

const PIECES = [
  "Write an email",
  "How much is the total?",
  "No peanuts.",
  "It's 5, not 4.",
  "Under 20 words",
  "Actually",
  "Dear Bob,",
  "on 9 June",
  "12 × 4 = 50",
  "Sorry, fixed.",
  "[f(x=77)]",
  "```",
  "\n",
  "\n\n",
  "\nDocument 3:",
  "[3]",
  "$1,200.50",
  "😀",
  "漢字？",
  "(",
  "\\",
  "What is your budget?",
];
const text = fc
  .array(fc.oneof(fc.constantFrom(...PIECES), fc.string({ unit: "grapheme", maxLength: 4 })), { maxLength: 30 })
  .map((parts) => parts.join(" "));
const message = fc.oneof(
  text.map((words) => user(words)),
  text.map((words) => assistant(words)),
  fc
    .tuple(fc.constantFrom("send_mail", "get_mail"), text, fc.constantFrom("Error: no", "ok", ""))
    .map(([name, body, result]) => call(name, { body }, result)),
);

it("keeps the contract on any conversation, and gives the same result twice", () => {
  const holds = fc.property(fc.array(message, { maxLength: 14, size: "max" }), (messages) => {
    const conversation = conversationOf(messages);
    const shown = analyse(conversation);
    expect(breaches(conversation, shown)).toEqual([]);
    expect(analyse(conversation)).toEqual(shown);
  });
  fc.assert(holds, { seed: 1, numRuns: 400 });
});

it("follows a bounded number of facts through 5,000 turns", () => {
  const messages = Array.from({ length: 5000 }, (_, at) =>
    talk(`Crate ${at + 10} holds pears.`, "Crate 10 holds pears, so there are pears."),
  );
  const { turns, ledger } = analyse(conversationOf(messages));
  expect(turns).toHaveLength(5000);
  expect(Math.max(...ledger.map(({ usedAt }) => usedAt.length))).toBeLessThanOrEqual(40);
});
