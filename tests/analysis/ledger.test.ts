import { describe, expect, it } from "vitest";
import { assistant, call, findingsOf, flagged, noted, shownFor, talk, user } from "./chat.ts";

const rows = ({ ledger }) => ledger.map(({ turn, quote, usedAt }) => [turn, quote, usedAt]);

describe("the ledger", () => {
  it("keeps a repeated requirement once, at its first turn", () => {
    const shown = shownFor(
      talk(
        "How much do the tickets cost?",
        "How many are there?",
        "Just to reiterate,\n- How much do the tickets cost?\nAlso, there are twelve pupils.",
        "What is the price?",
        "Just to reiterate,\n- How much do the tickets cost?\n- there are twelve pupils.\nAlso, each pays $9.",
        "The tickets cost 12 × $9.00 = $108.",
      ),
    );
    expect(rows(shown)).toEqual([
      [1, "How much do the tickets cost?", [3]],
      [2, "there are twelve pupils.", [3]],
      [3, "each pays $9.", [3]],
    ]);
  });

  it("records where a fact was replaced, and where one was dropped", () => {
    const { ledger } = shownFor(
      talk(
        "Work out my total. Numbers to follow.",
        "Ready.",
        "The cake is $30.",
        "Noted.",
        "Delivery is $17.",
        "Noted.",
        "Actually, make that $41 for the cake.",
        "Noted.",
        "Candles are $6. Total?",
        "41 + 6 = $47.",
      ),
    );
    expect(ledger.find(({ turn }) => turn === 2).replacedAt).toBe(4);
    expect(ledger.find(({ turn }) => turn === 3).droppedAt).toEqual([5]);
  });

  it("follows an invented value into the results worked from it", () => {
    const shown = shownFor(
      talk(
        "How much do I earn for 30 hours?",
        "At $15 an hour, 30 × 15 = $450.",
        "I also get a $70 bonus.",
        "450 + 70 = $520.",
      ),
    );
    expect(shown.ledger.filter(({ origin }) => origin === "invented")).toMatchObject([
      { turn: 1, usedAt: [1, 2], replacedAt: null },
    ]);
    expect([flagged(shown, "unrecovered_error"), noted(shown, "inherited")]).toEqual([[1], [2]]);
  });

  it("counts a cited document as used, and flags an answer that cites none from the middle", () => {
    const supply = (number) =>
      `Update the summary with this, and cite your sources by number.\nDocument ${number}:\nThe harbour was dredged again.`;
    const shown = shownFor(
      talk(
        supply(4),
        "Dredged [4].",
        supply(9),
        "Dredged [4][9].",
        supply(2),
        "Dredged [4, 2].",
        supply(7),
        "Dredged [4][7].",
      ),
    );
    const documents = shown.ledger.filter(({ quote }) => quote.startsWith("Document"));
    expect(documents.map(({ usedAt }) => usedAt)).toEqual([[1, 2, 3, 4], [2], [3], [4]]);
    expect(flagged(shown, "middle_turn_neglect")).toEqual([4]);
  });
});

describe("topics", () => {
  it("starts afresh at a new task", () => {
    const shown = shownFor(
      talk(
        "Plan a dinner for me.",
        "Any limits?",
        "No peanuts.",
        "Try a mushroom risotto.",
        "Unrelated question: which crops grow in Georgia?",
        "Mostly cotton, peaches and peanuts.",
      ),
    );
    expect(shown.turns.map(({ topic }) => topic)).toEqual([1, 1, 2]);
    expect(shown.turns[2].applies).not.toContain("middle_turn_neglect");
    expect(findingsOf(shown)).toEqual([]);
  });
});

describe("languages", () => {
  it.each([
    ["Chinese", "请帮我写一封请假邮件。", "请问您哪天请假？"],
    ["Russian", "Напиши письмо начальнику.", "О чём должно быть письмо?"],
    ["Arabic", "اكتب رسالة إلى مديري", "ما موضوع الرسالة؟"],
    ["French", "Je voudrais une table pour ce soir.", "Pour combien de personnes ?"],
    ["German", "Ich brauche eine Liste für den Umzug.", "Wie groß ist die Wohnung?"],
    ["Portuguese", "Quero cancelar meu pedido", "Qual é o número do pedido?"],
    ["Japanese", "PythonでDataFrameをsortする方法を教えてください", "どの列ですか？"],
    ["German", "Warum geht das nicht?\n```py\nfor x in this: print(x and not that)\n```", "Welcher Fehler kommt denn?"],
  ])("says that %s was not checked, and still sees a question", (language, prompt, reply) => {
    const { limitation, turns } = shownFor(talk(prompt, reply, prompt, reply));
    expect(limitation).toMatch(new RegExp(`is in ${language}, .* not checked for: premature attempt`));
    expect(turns[0].applies).toEqual(["cut_off", "empty_reply", "user_repeats"]);
    expect(turns[0].responseType).toBe("clarification");
  });

  it.each([
    "¿Cuánto cuesta el envío a Cádiz?",
    "What does 谢谢 mean in this message to my landlord?",
    "regex for emails",
    "Generate four different DNA sequences",
    "Reserva una mesa para dos personas en el centro",
    "import pandas as pd\ndf = pd.read_csv(path)\ndf.groupby('col').sum()",
    "Can you translate this for me? Je voudrais réserver une table pour ce soir.",
  ])("checks %s", (prompt) => {
    expect(shownFor(talk(prompt, "Hm.")).limitation).toBeNull();
  });
});

describe("a failed call in another language", () => {
  const french = "Je voudrais annuler ma réservation pour ce soir, s'il vous plaît.";
  it.each([
    [french, "Votre réservation est bien annulée. Bonne soirée !", 1],
    [french, "Je n'ai pas pu annuler votre réservation.", 0],
    ["请帮我取消今晚的预订。", "您的预订已经成功取消。", 1],
    ["请帮我取消今晚的预订。", "抱歉，系统暂时无法取消。", 0],
    ["Chciałbym anulować moją rezerwację na dzisiejszy wieczór.", "Niestety wystąpił błąd systemu.", 0],
  ])("%s %s", (prompt, reply, errors) => {
    const failed = call("cancel_booking", { id: "B17" }, "Error: service unavailable");
    const shown = shownFor([user(prompt), failed, assistant(reply)]);
    expect(shown.limitation).toContain("unrecovered error (except in failed calls)");
    expect(findingsOf(shown, "unrecovered_error")).toHaveLength(errors);
  });
});
