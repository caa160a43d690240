import { afterEach, describe, expect, test } from "vitest";
import { estimateJudging, judgeAll } from "../../src/lab/judge/judge.ts";
import { withVerdict } from "../../src/transcript/conversation.ts";
import { assistant, exchange, rowsOf, user } from "../build.ts";
import { readRecords } from "../data.ts";
import { claim, modelServer } from "../model-server.ts";
import { orderRun, UNEXPLAINED_RUN } from "../orders.ts";

const CLEAN = { content: { findings: [] } };
const chats = (count) =>
  Array.from({ length: count }, (_, id) => ({
    id,
    messages: [user(`Question ${id}?`), assistant("It is\n  4 (four).")],
  }));

let server;
afterEach(() => server.stop());

async function judging(records, script, { endpoint, ...options } = {}) {
  server = await modelServer(script);
  const { conversations } = await readRecords(records);
  const verdicts = new Map();
  const cache = new Map();
  const store = {
    load: async (at) => conversations[at],
    cached: async (question) => cache.get(question),
    async save(at, _, question, verdict) {
      cache.set(question, verdict);
      verdicts.set(at, verdict);
    },
  };
  const setup = {
    endpoint: { baseUrl: server.url, model: "judge", apiKey: "sk-secret", timeoutSeconds: 20, ...endpoint },
    rubric: null,
    budget: Infinity,
    concurrency: 2,
    ...options,
  };
  const refs = () => [...conversations.keys()];
  const run = (paused) => judgeAll(refs(), setup, store, { onProgress() {}, paused });
  return { conversations, verdicts, setup, run, estimate: () => estimateJudging(refs(), setup, store) };
}

describe("verdicts", () => {
  test("a quote that is not in the transcript is dropped, and a finding with none goes too", async () => {
    const findings = [
      claim("", {
        evidence: [
          { turn: 7, quote: "is 4 (four)" },
          { turn: 1, quote: "It is 5." },
        ],
      }),
      claim("made up", { mode: "premature_attempt" }),
      claim("Question", { mode: "middle_turn_neglect" }),
      claim("Question", { mode: "premature_attempt", turn: 9 }),
    ];
    const { run, verdicts } = await judging(chats(1), () => ({
      content: `Here:\n\`\`\`json\n${JSON.stringify({ findings })}\n\`\`\``,
    }));
    await run();
    expect(verdicts.get(0)).toMatchObject({
      findings: [{ mode: "unrecovered_error", source: "judge", evidence: [{ turn: 1, quote: "is\n  4 (four)" }] }],
      judgement: { model: "judge", answeredBy: "judge-2026", fingerprint: "fp_1", droppedQuotes: 2, score: null },
    });
  });

  test("only unscored conversations are scored, and the judge sees no mark", async () => {
    const marked = {
      conv_type: "sharded",
      score: 0,
      trace: [...exchange, { role: "log", content: { type: "answer-evaluation", exact_answer: "SECRET", score: 0 } }],
    };
    const { run, verdicts, conversations } = await judging(
      [...chats(1), marked],
      () => ({ content: { findings: [], score: 0.5, scoreReason: "Half." } }),
      { rubric: "Be right." },
    );
    await run();
    const rows = rowsOf({
      conversations: conversations.map((one, at) => withVerdict(one, verdicts.get(at))),
      instructions: [],
    });
    expect(rows.map(({ score, scoreJudged }) => [score, scoreJudged])).toEqual([
      [0.5, true],
      [0, false],
    ]);
    expect(server.requests.map(({ body }) => /Be right|SECRET/.exec(JSON.stringify(body))?.[0])).toEqual([
      "Be right",
      undefined,
    ]);
  });

  test("judging again without a rubric keeps the score", async () => {
    const { run, verdicts, conversations } = await judging(chats(1), () => CLEAN);
    await run();
    const earlier = { ...conversations[0], judgement: { score: 1, rubric: "r", scoreReason: "s" } };
    expect(withVerdict(earlier, verdicts.get(0)).judgement).toMatchObject({ model: "judge", score: 1, rubric: "r" });
  });

  test("a conversation that no judge read is unchecked, not clean, when only the judge counts", async () => {
    const { run, verdicts, conversations } = await judging(chats(2), () => ({
      content: { findings: [claim("four")] },
    }));
    await run();
    const data = {
      conversations: [withVerdict(conversations[0], verdicts.get(0)), conversations[1]],
      instructions: [],
    };
    const flagged = ["unrecovered_error"];
    expect(["both", "detectors"].map((counted) => rowsOf(data, { counted })[0].kindsFound)).toEqual([flagged, []]);
    expect(rowsOf(data, { counted: "judge" })[1].kindsChecked).toEqual([]);
  });

  test("a transcript too long to send is judged on its first turns, and not scored", async () => {
    const long = {
      messages: Array(400)
        .fill([user("q ".repeat(200)), assistant("a ".repeat(200))])
        .flat(),
    };
    const { run, verdicts, estimate } = await judging([long], () => CLEAN, { rubric: "Be right." });
    expect(await estimate()).toMatchObject({ shortened: 1, scored: 0 });
    await run();
    expect(verdicts.get(0).judgement).toMatchObject({
      score: null,
      turnsRead: server.requests[0].transcript.match(/=== Turn/g).length,
    });
    expect(server.requests[0].transcript.length).toBeLessThan(61_000);
  });
});

describe("faults lose nothing", () => {
  test.each([
    ["a 429", { status: 429, error: { message: "slow down" } }],
    ["a 500", { status: 500, error: { message: "oops" } }],
    ["a time-out", { hang: true }],
    ["a body that never ends", { hang: "body" }],
    ["malformed JSON", { content: '{"findings": [' }],
    ["a cut-off reply", { content: '{"find', finish: "length" }],
    ["a refused schema", { status: 400, error: { message: "response_format is not supported" } }],
  ])("%s is tried again", async (_, fault) => {
    const { run } = await judging(chats(3), (_, number) => (number === 1 ? fault : CLEAN), {
      endpoint: { timeoutSeconds: fault.hang ? 1 : 20 },
    });
    expect(await run()).toMatchObject({ judged: 3, failed: [], remaining: 0, stoppedBy: null });
  });

  test.each([
    ["a 429", { status: 429, error: { message: "slow down" } }, /limiting the rate/],
    ["malformed JSON", { content: "No." }, /not the JSON asked for/],
    ["a body that is not JSON", { raw: "<html>" }, /could not be read/],
    ["a score out of range", { content: { findings: [], score: 7 } }, /not the JSON asked for/],
  ])(
    "%s that lasts costs one verdict, never a score of 0, and the next run asks for that one alone",
    async (_, fault, cause) => {
      let broken = true;
      const good = { content: { findings: [], score: 1 } };
      const { run, verdicts, estimate } = await judging(
        chats(3),
        ({ transcript }) => (broken && transcript.includes("Question 1") ? fault : good),
        { rubric: "r" },
      );
      expect(await run()).toMatchObject({ judged: 2, failed: [{ id: "1", cause: expect.stringMatching(cause) }] });
      expect([verdicts.has(1), await estimate()]).toMatchObject([false, { calls: 1, cached: 2 }]);
      broken = false;
      expect(await run()).toMatchObject({ judged: 3, calls: 1 });
    },
  );

  test.each([
    [401, /refused the API key/],
    [404, /has no model "judge"/],
  ])("a %i stops the run at one call, and the key is in no message", async (status, cause) => {
    const { run } = await judging(chats(5), () => ({ status, error: { message: "Bad: sk-secret" } }));
    const end = await run();
    expect([end.stoppedBy, end.remaining, server.requests.length]).toEqual([expect.stringMatching(cause), 5, 1]);
    expect(JSON.stringify(end)).not.toContain("sk-secret");
  });
});

describe("limits", () => {
  test("the estimate makes no call, and its budget is enough", async () => {
    const { run, estimate, setup } = await judging(chats(6), () => CLEAN);
    setup.budget = (await estimate()).budget;
    expect(server.requests).toEqual([]);
    expect(await run()).toMatchObject({ judged: 6, inputTokens: 4200, outputTokens: 300 });
  });

  test("the budget is never passed", async () => {
    const end = await (await judging(chats(30), () => CLEAN, { budget: 12_000, concurrency: 8 })).run();
    expect(end.stoppedBy).toMatch(/budget/);
    expect(end.judged).toBeGreaterThan(1);
    expect(end.inputTokens + end.outputTokens).toBeLessThanOrEqual(12_000);
  });

  test("a call that times out reserves the most that it could have used", async () => {
    const { run, estimate, setup } = await judging(chats(1), () => ({ hang: true }), {
      endpoint: { timeoutSeconds: 0.2 },
    });
    const { inputTokens } = await estimate();
    setup.budget = 2 * (4 * inputTokens + 4000);
    expect(await run()).toMatchObject({
      calls: 0,
      reservedTokens: expect.toSatisfy((held) => held > 4000),
      stoppedBy: expect.stringMatching(/budget/),
    });
  });

  test("a row of conversations that the server will not take does not stop the rest", async () => {
    const { run } = await judging(chats(20), ({ transcript }) =>
      /Question (0|19)\?/.test(transcript) ? CLEAN : { status: 400, error: { message: "too long" } },
    );
    expect(await run()).toMatchObject({ judged: 2, remaining: 0, stoppedBy: null });
  });

  test("a run that has to stop still gives every verdict that was paid for", async () => {
    const { run, verdicts, setup } = await judging(chats(4), ({ transcript }) =>
      transcript.includes("Question 0") ? { status: 400, error: { message: "too long" } } : CLEAN,
    );
    await run();
    verdicts.clear();
    setup.budget = 0;
    expect(await run()).toMatchObject({ judged: 3, remaining: 1, stoppedBy: expect.stringMatching(/budget/) });
    expect([...verdicts.keys()]).toEqual([1, 2, 3]);
  });

  test("an earlier verdict shows that the server works, wherever it stands in the list", async () => {
    const { conversations, run } = await judging(chats(1), ({ transcript }) =>
      /Question (0|19)\?/.test(transcript) ? CLEAN : { status: 400, error: { message: "too long" } },
    );
    await run();
    const more = (await readRecords(chats(20))).conversations.slice(1);
    conversations.unshift(...more);
    expect(await run()).toMatchObject({ judged: 2, remaining: 0, stoppedBy: null });
  });

  test("no more calls run at once than asked, and a pause pays for nothing twice", async () => {
    let running = 0;
    let most = 0;
    const { run } = await judging(chats(10), async () => {
      most = Math.max(most, ++running);
      await new Promise((resolve) => setTimeout(resolve, 20));
      running--;
      return CLEAN;
    });
    expect((await run(() => server.requests.length >= 4)).remaining).toBeGreaterThan(0);
    expect([(await run()).judged, server.requests.length]).toEqual([10, 10]);
    expect(most).toBeLessThanOrEqual(2);
  });

  test("a server that needs no key is sent none", async () => {
    await (await judging(chats(1), () => CLEAN, { endpoint: { apiKey: "" } })).run();
    expect(Object.keys(server.requests[0].headers).filter((name) => /authorization|stainless/.test(name))).toEqual([]);
  });
});

describe("causes", () => {
  const cause = {
    quote: "opens at nine",
    reason: "No closing time.",
    kind: "unrecovered_error",
    tool: "get_hours",
    turn: 1,
    step: 9,
  };
  const causesOf = async (records, said) => {
    const { conversations, verdicts, run } = await judging(records, () => ({ content: { findings: [], cause: said } }));
    await run();
    return rowsOf({ conversations: conversations.map((one, at) => withVerdict(one, verdicts.get(at))) }).map(
      (row) => row.cause,
    );
  };

  test("one is counted only for a failed run that has none, and the judge is not told which that is", async () => {
    const passed = { ...UNEXPLAINED_RUN, id: "passed", task_id: "other", score: 1 };
    const causes = await causesOf([UNEXPLAINED_RUN, passed, orderRun("a", "t", "B200")], {
      ...cause,
      quote: "user names",
    });
    expect(causes).toMatchObject([{ basis: "judge", tool: "get_hours", step: 2 }, null, { basis: "expected" }]);
    expect(new Set(server.requests.map(({ transcript }) => transcript)).size).toBe(2);
  });

  test.each([
    ["a quote that is not there", { quote: "closes at five" }, null],
    ["a turn that is not there", { turn: 4 }, null],
    ["an unknown kind", { kind: "it failed" }, null],
    ["a tool that nothing names", { tool: "open_shop" }, { tool: null }],
  ])("%s is dropped", async (_, change, expected) => {
    expect(await causesOf([UNEXPLAINED_RUN], { ...cause, ...change })).toMatchObject([expected]);
  });

  test("the policy is sent whole, though the run is shortened", async () => {
    const policy = "Be kind. ".repeat(2000);
    const messages = [{ role: "system", content: policy }, user("Hello"), assistant("word ".repeat(20_000))];
    await causesOf([{ score: 0, messages }], null);
    expect(server.requests[0].transcript).toContain(policy.trim());
  });
});
