import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { annotate } from "../../src/index.ts";
import { DEFAULT_SETTINGS } from "../../src/query/settings.ts";
import { reportData, reportSchema } from "../../src/share/html/report-data.ts";
import { exampleLine } from "../../src/share/outgoing-report.ts";
import { exampleCandidates, exampleRows } from "../../src/stats/examples.ts";
import { MODES } from "../../src/transcript/finding.ts";
import { conversationsHtml } from "../../src/views/html/conversations.tsx";
import { excerpt, excerpts } from "../../src/views/html/excerpt.ts";
import { rendered } from "../../src/views/html/page.tsx";
import { reportHtml } from "../../src/views/html/report.tsx";
import { modeBits, rowsFrom, rowsOf as rowsOfRead } from "../build.ts";
import { readPath } from "../data.ts";
import { vote } from "../labels.ts";

const { conversations } = await readPath(fileURLToPath(new URL("../fixtures/reading/markup.jsonl", import.meta.url)));
const [markup] = conversations;
const HOSTILE = '"><img src=x>\n{"turnscope":1}';
const visible = (file) => file.slice(0, file.indexOf("<script"));

const signed = { key: markup.key, reviewer: HOSTILE, at: 1 };
const labels = [
  { ...signed, kind: "mode", turn: 1, mode: "unrecovered_error", present: true },
  { ...signed, kind: "note", turn: 1, id: "a", text: HOSTILE, quote: "</script><!--" },
  { ...signed, kind: "tag", tag: HOSTILE, present: true },
  { ...signed, kind: "tag", tag: "withdrawn", present: false },
  { ...signed, kind: "verdict", passed: false },
];
const line = annotate({ ...markup, model: HOSTILE, labels });

const rowsOf = (changes) => rowsFrom(changes.map((one) => ({ model: null, condition: null, ...one })));
const dataOf = (changes, title = "Report") => reportData(rowsOf(changes), DEFAULT_SETTINGS, { title, scope: title });

describe("an example", () => {
  const quotes = [{ text: "needle", kind: null }];

  test("is cut around the evidence", () => {
    const cut = excerpt(`${"word ".repeat(900)}needle ${"word ".repeat(900)}`, quotes);
    expect(cut).toMatch(/left out.* needle .*left out/);
    expect(cut.length).toBeLessThan(600);
  });

  test("keeps a quoted result with its own call, and no other call or reasoning", () => {
    const call = (name) => ({ name, arguments: "{}" });
    const messages = [
      { role: "system", text: "Rules" },
      { role: "user", text: "Find it" },
      { role: "assistant", text: "", reasoning: "Hmm", toolCalls: [call("first"), call("second")] },
      { role: "tool", text: "hay" },
      { role: "tool", text: "a needle" },
      { role: "assistant", text: "Done" },
    ];
    expect(excerpts(messages, quotes)).toEqual([
      { role: "user", text: "Find it", toolCalls: [] },
      { role: "assistant", text: "", toolCalls: [call("second")] },
      { role: "tool", text: "a needle" },
      { role: "assistant", text: "Done", toolCalls: [] },
    ]);
  });
});

describe("the conversations file", () => {
  const file = conversationsHtml([line, line], { key: line.key, turn: 1 });

  test("holds each conversation alone on a line, and nothing else that looks like one", () => {
    const lines = file.split("\n");
    expect(lines[0]).toBe("<!doctype html><!-- turnscope conversations 1 -->");
    const records = lines.filter((one) => one.startsWith('{"turnscope"'));
    expect(records.map((one) => JSON.parse(one))).toEqual([line, line]);
    expect(records.join("")).not.toContain("<");
    expect(file).not.toContain("<img");
    expect(file.match(/<\/script>/g)).toHaveLength(2);
  });

  test("allows its own script by hash", () => {
    const [, script] = file.match(/<script>(.*?)<\/script>/s);
    expect(file.match(/script-src '(.*?)'/)[1]).toBe(`sha256-${createHash("sha256").update(script).digest("base64")}`);
  });

  test("shows all of a long turn, with nothing left to a button", () => {
    const steps = Array.from({ length: 100 }, (_, at) => ({
      role: "assistant",
      text: `${"long ".repeat(900)}end ${at}.`,
    }));
    const shown = visible(
      conversationsHtml([annotate({ ...markup, messages: [{ role: "user", text: "Go" }, ...steps] })]),
    );
    expect(shown).toContain("end 99.");
    expect(shown.match(/<main.*<\/main>/s)[0]).not.toContain("<button");
  });

  test("shows the labels that stand, once", () => {
    for (const text of ["Added by", "Note by", ": bad", "#&quot;&gt;&lt;img"]) expect(visible(file)).toContain(text);
    for (const text of ["withdrawn", "Marked by"]) expect(visible(file)).not.toContain(text);
  });
});

describe("the report", () => {
  const premature = modeBits(["premature_attempt"]);
  const runs = ["a", "b"].flatMap((taskId) =>
    [0, 1].flatMap((score) => [
      { taskId, model: HOSTILE, condition: "full", family: "full", score: 1, applies: [0], flagged: [0] },
      {
        taskId,
        model: HOSTILE,
        condition: "sharded",
        family: "sharded",
        score,
        applies: [premature, premature],
        flagged: [score ? 0 : premature, 0],
      },
    ]),
  );

  test("has the figures that the runs give by hand", () => {
    const data = dataOf(runs);
    expect(data).toMatchObject({ conversations: 8, turns: 12, flagged: 2, scored: 8 });
    expect(data.modes[0]).toMatchObject({
      conversations: [2, 4],
      turns: [
        [2, 4],
        [0, 4],
      ],
    });
    expect(data.byTurnCount.series).toEqual([
      { name: "full", points: [{ value: 1, n: 4 }, null] },
      { name: "sharded", points: [null, { value: 0.5, n: 4 }] },
    ]);
    expect(data.retained.bars).toMatchObject([{ baseline: "full", kept: { value: 0.5 }, instructions: 2 }]);
    expect(data.spread.bars[1]).toMatchObject({ bad: 0.1, mean: 0.5, good: 0.9, conversations: 4 });
  });

  test("survives JSON and its schema, which refuses impossible figures", () => {
    const data = dataOf(runs, "long ".repeat(1000));
    expect(reportSchema.parse(JSON.parse(JSON.stringify(data)))).toEqual(data);
    for (const change of [{ turns: -1 }, { extra: 1 }, { modes: [{ ...data.modes[0], conversations: [2, 1] }] }]) {
      expect(reportSchema.safeParse({ ...data, ...change }).success).toBe(false);
    }
  });

  test("keeps names and transcripts as text", () => {
    const file = reportHtml(dataOf(runs, HOSTILE), [line]);
    expect(file).toContain("&lt;/script&gt;");
    expect(file).not.toMatch(/<img|<script/);
  });

  test("says what is missing, synthetic or scored by a judge", () => {
    expect(reportHtml(dataOf([]), [])).not.toMatch(/NaN|undefined/);
    expect(reportHtml(dataOf([{}]), [])).toContain("It needs scores");
    const file = reportHtml(dataOf([{ synthetic: true, judge: { score: 1, turnsRead: 1, findings: [] } }]), []);
    expect(file).toMatch(/written by a script.*gave 1 of the 1 scores/s);
  });

  test("keeps the sharded conditions, however small", () => {
    const others = [..."abcdefg"].flatMap((condition) => Array(3).fill({ condition, score: 1 }));
    const { series } = dataOf([...others, { condition: "sharded_mediated", family: "other", score: 0 }]).byTurnCount;
    expect(series.map(({ name }) => name)).toContain("sharded_mediated");
  });

  test("gives a confirmed finding's reason and evidence, and its examples follow the setting for reviews", async () => {
    const { conversations } = await readPath(fileURLToPath(new URL("../fixtures/chat.jsonl", import.meta.url)));
    const menu = conversations.find(({ messages }) => messages.some(({ text }) => text.includes("dinner menu")));
    const [found] = annotate(menu).turns[3].findings;
    const reportOn = (present, reviews) => {
      const labelled = { ...menu, labels: [{ ...vote("Ana", 4, present, found.mode), key: menu.key }] };
      const [row] = rowsOfRead({ conversations: [labelled] }, { reviews });
      return reportHtml(dataOf([]), [exampleLine(annotate(labelled), row)]);
    };
    const reason = rendered(found.reason);
    expect(reportOn(true, "both")).toContain(reason);
    expect(reportOn(true, "reviewed")).toContain(rendered(found.evidence[0].quote));
    expect(reportOn(true, "both")).not.toMatch(/Added by|Marked by/);
    expect(reportOn(false, "both")).not.toContain(reason);
    expect(reportOn(null, "reviewed")).not.toContain(reason);
    expect(reportOn(false, "detected")).toContain(reason);
  });

  test("names only the folders that tell files apart", () => {
    const data = dataOf(
      ["/home/ana/a/x.json", "/home/ana/b/x.json", "/home/ana/y.json"].map((file) => ({ file, score: 1 })),
    );
    expect(data.byTurnCount.series.map(({ name }) => name)).toEqual(["a/x.json", "b/x.json", "y.json"]);
  });

  test("keeps models apart, and names them, outside a sharded experiment", () => {
    const setups = [
      ["a", "retail"],
      ["b", "retail"],
      ["c", "airline"],
    ];
    const data = dataOf(setups.map(([model, condition]) => ({ model, condition, family: "other", score: 1 })));
    expect(data.byTurnCount.series.map(({ name }) => name)).toEqual(["a · retail", "b · retail", "c · airline"]);
  });

  test("takes distinct examples of every mode, and the same ones from a stream", () => {
    const rows = rowsOf(
      Array.from({ length: 200 }, (_, at) => ({
        taskId: `t${at % 23}`,
        risk: (at * 0.37) % 1,
        flagged: [modeBits([MODES[at % 4]])],
      })),
    );
    const examples = exampleRows(rows);
    expect(new Set(examples.map(({ taskId }) => taskId)).size).toBe(6);
    expect(new Set(examples.map(({ kindsFound }) => kindsFound)).size).toBe(4);
    expect(exampleRows([...exampleCandidates(rows.slice(0, 150)), ...rows.slice(150)])).toEqual(examples);
  });
});
