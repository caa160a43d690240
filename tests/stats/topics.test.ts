import { range } from "d3-array";
import { describe, expect, test } from "vitest";
import { applyFilter } from "../../src/query/filter.ts";
import { countBy } from "../../src/query/grouping.ts";
import { DEFAULT_SETTINGS } from "../../src/query/settings.ts";
import { atOnce, placeInTopics, retitled } from "../../src/query/topics.ts";
import { reportData, reportSchema } from "../../src/share/html/report-data.ts";
import { redactFigures } from "../../src/share/outgoing-report.ts";
import { withoutQuotes } from "../../src/share/redact-topics.ts";
import { DEFAULT_REDACTION } from "../../src/share/secrets.ts";
import { chatFigures } from "../../src/stats/chats/figures.ts";
import { chatSentences } from "../../src/stats/chats/sentences.ts";
import { heatmap } from "../../src/stats/heatmap.ts";
import { rowsFrom, rowsOf } from "../build.ts";
import { readRecords } from "../data.ts";
import { ASKS, supportChats } from "../support-chats.ts";

const read = async (records, settings) => rowsOf(await readRecords(records), settings);
const topicsById = (rows) => Object.fromEntries(rows.map(({ id, topic }) => [id, topic]));

describe("topics", () => {
  test("are the subjects, named by their words, in whatever order the records come", async () => {
    const rows = await read(supportChats(12));
    for (const { id, topic } of rows) expect(topic).toContain(id.split("-")[0]);
    expect([...countBy(rows, ({ topic }) => topic).values()]).toEqual([12, 12, 12]);
    expect(topicsById(await read(supportChats(12).reverse()))).toEqual(topicsById(rows));
    expect(heatmap(rows, "topic").columns).toHaveLength(3);
  });

  test("are not made of greetings, ids or one-off requests", async () => {
    const rows = await read(supportChats(4, { hi: ["Thanks!"], id: ["ana.lopez@acme.com 0x1f"] }));
    expect(rows.map(({ topic }) => topic)).toEqual(range(8).map(() => null));
    expect((await read(supportChats(1))).map(({ topic }) => topic)).toEqual([null, null, null]);
  });

  test("are found in a script without spaces", async () => {
    const rows = await read(
      supportChats(4, { a: ["我要申请退款", "请帮我退款"], b: ["我忘记了密码", "怎么重置密码"] }),
    );
    expect([...new Set(rows.map(({ topic }) => topic.match(/退款|密码/)[0]))]).toEqual(["退款", "密码"]);
  });

  test("stay as renamed and merged when more is imported, and an unlike import adds its own", async () => {
    const rows = await read(supportChats(12));
    const { topics, titles } = atOnce(placeInTopics(rows, new Map()));
    const kept = retitled(retitled(topics, titles[0], "Orders"), titles.at(-1), "Orders");
    const later = rowsFrom([{ title: "A refund for my damaged chair" }, { title: "Has the parcel had its delivery?" }]);
    const unlike = range(4).map((at) => ({ key: `u${at}`, dataset: "b", title: "Sourdough recipe", sequel: "" }));
    expect(atOnce(placeInTopics([...rows, ...later, ...unlike], kept)).titles).toEqual([
      ...titles.map((title, at) => (at >= 12 && at < 24 ? title : "Orders")),
      ...["Orders", "Orders"],
      ...unlike.map(() => "recipe, sourdough"),
    ]);
  });

  test("a filter also finds the topic that a record names itself", () => {
    const rows = rowsFrom([{ metadata: { topic: "billing" } }, {}]);
    expect(applyFilter(rows, { topic: ["billing"] }).map(({ id }) => id)).toEqual(["k0"]);
  });
});

/** Forty chats a subject, over forty days. */
function chats(isWrong, more = () => ({})) {
  return rowsFrom(
    Object.entries(ASKS).flatMap(([subject, asks]) =>
      range(40).map((at) => ({
        ...{ title: asks[at % 3], applies: [15], flagged: [Number(isWrong(subject, at))] },
        signals: { startedAt: Date.UTC(2026, 0, 1 + at) },
        ...more(subject, at),
      })),
    ),
  );
}
const claims = (rows) => chatSentences(chatFigures(rows)).map(({ claim }) => claim);
const refundsGoWrong = (subject, at) => at % (subject === "refund" ? 2 : 10) === 0;

describe("chats with no scores", () => {
  test("name the topic that goes wrong, and each sentence leads to its chats", () => {
    const rows = chats(refundsGoWrong);
    const sentences = chatSentences(chatFigures(rows));
    expect(sentences.map(({ claim }) => claim)).toEqual([
      "23% of chats show signs of going wrong.",
      expect.stringMatching(/^“.*refund.*”: 50% of chats go wrong, against 10% elsewhere\.$/),
      "The commonest sign is “Premature attempt”, in 28 of the 28.",
      "There is no clear rise or fall.",
    ]);
    expect(sentences[1].detail).toMatch(/One user wrote: “.*refund/);
    expect(sentences.map(({ pick }) => applyFilter(rows, pick).length)).toEqual([28, 20, 28, 14]);
  });

  test("claim no topic on a small difference, and see a rise", () => {
    const rows = chats((subject, at) => at >= (subject === "refund" ? 26 : 32));
    expect(claims(rows)).toContain("No topic clearly goes wrong more than the rest.");
    expect(claims(rows)).toContain("The share that goes wrong is rising.");
  });

  test("leave out what was not fully checked, and give way to scores", () => {
    const french = (subject) => (subject === "delivery" ? { limitation: "French" } : {});
    expect(chatFigures(chats(refundsGoWrong, french)).wrong).toEqual([24, 80]);
    expect(chatFigures(chats(refundsGoWrong, () => ({ score: 1 })))).toBeNull();
  });

  test("a report masks the words of titles and quotes, and a link has no quotes", async () => {
    const rows = chats(
      refundsGoWrong,
      (subject) => subject === "refund" && { title: "Refund from Zorblatt Industries." },
    );
    const about = { title: "", scope: "" };
    const data = reportData(rows, DEFAULT_SETTINGS, about);
    expect(data.chats.topics[0].title).toContain("zorblatt");
    const { value } = await redactFigures(
      { data, rows, about },
      { ...DEFAULT_REDACTION, patterns: ["Zorblatt Ind\\w+"] },
    );
    expect(JSON.stringify(value)).not.toMatch(/zorblatt|industries/i);
    expect(JSON.stringify(value)).toContain("The parcel delivery is late.");
    expect(JSON.stringify(reportSchema.parse(withoutQuotes(value)))).not.toContain("is late");
  });
});
