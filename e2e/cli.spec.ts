import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFile, mkdir, readFile, writeFile } from "node:fs/promises";
import { expect, test } from "@playwright/test";
import { sampleFiles } from "../src/lab/sample.ts";
import { BUILT, fixture, linesOf, turnscope } from "./command.ts";

const CHAT = fixture("chat.jsonl");
const SAMPLE = `${(await sampleFiles())[0].text.split("\n").slice(0, 200).join("\n")}\n`;
const summary = async (args, options) => JSON.parse((await turnscope(["summary", "--json", ...args], options)).stdout);

test("annotate writes the promised fields, a line each, in input order", async () => {
  const result = await turnscope(["annotate", CHAT]);
  const lines = linesOf(result);
  expect([result.status, result.stderr, lines.map(({ id }) => id)]).toEqual([
    0,
    "",
    ["menu", "tickets", "refund", "capital"],
  ]);
  expect(lines[2]).toMatchObject({
    ...{
      model: null,
      task: null,
      taskId: null,
      condition: null,
      score: null,
      toolCalls: 1,
      outputTokens: null,
      risk: expect.any(Number),
    },
    turns: [
      {
        index: 1,
        responseType: "answer_attempt",
        findings: [
          { mode: "unrecovered_error", source: "text", confidence: expect.any(Number), reason: expect.any(String) },
        ],
      },
    ],
  });
});

test("annotated output is an input: it annotates to itself and gives the same summary", async () => {
  const { stdout } = await turnscope(["annotate", "-"], { input: SAMPLE });
  expect((await turnscope(["annotate", "-"], { input: stdout })).stdout).toBe(stdout);
  expect(await summary(["-", "--score", "best"], { input: stdout })).toEqual(
    await summary(["-", "--score", "best"], { input: SAMPLE }),
  );
});

test("a file written in format version 1 still opens", async () => {
  const lines = linesOf(await turnscope(["annotate", fixture("annotated-v1.jsonl")]));
  const frozen = linesOf({ stdout: await readFile(fixture("annotated-v1.jsonl"), "utf8") });
  const lasting = ({ id, key, file, score, metadata, messages, judgement }) => ({
    id,
    key,
    file,
    score,
    metadata,
    messages,
    judgement,
  });
  expect(lines.map(lasting)).toEqual(frozen.map(lasting));
  expect(linesOf(await turnscope(["annotate", CHAT])).map(({ key }) => key)).toEqual(frozen.map(({ key }) => key));
});

test("--text-only reads no log, and risk never does", async () => {
  const [logged, plain] = await Promise.all(
    [[], ["--text-only"]].map(async (flags) =>
      linesOf(await turnscope(["annotate", "-", ...flags], { input: SAMPLE })),
    ),
  );
  const sources = (lines) =>
    new Set(lines.flatMap(({ turns }) => turns.flatMap(({ findings }) => findings.map(({ source }) => source))));
  expect([sources(logged).has("log"), [...sources(plain)]]).toEqual([true, ["text"]]);
  expect(plain.map(({ risk, score }) => [risk, score])).toEqual(logged.map(({ risk, score }) => [risk, score]));
});

test("a skipped record is warned of on standard error, and the status is still 0", async () => {
  const { status, stdout, stderr } = await turnscope(["summary", fixture("reading/broken-line.jsonl"), "--json"]);
  expect([status, JSON.parse(stdout).skipped]).toEqual([0, 1]);
  expect(stderr).toMatch(/broken-line\.jsonl, line 2: not valid JSON/);
});

test("files stay apart until joined, and a copy is counted only when asked", async () => {
  const folder = test.info().outputPath("in");
  await mkdir(folder);
  await Promise.all(["a", "b"].map((name) => copyFile(CHAT, `${folder}/${name}`)));
  await writeFile(`${folder}/.hidden`, "junk");
  const shape = async (...flags) => {
    const { groups, skippedFiles } = await summary([folder, ...flags]);
    return [groups.map(({ conversations }) => conversations), skippedFiles];
  };
  expect(await Promise.all([shape(), shape("--keep-copies"), shape("--keep-copies", "--condition", "all")])).toEqual([
    [[4], 1],
    [[4, 4], 0],
    [[8], 0],
  ]);
});

test("the table names the score rule and labels synthetic data", async () => {
  expect((await turnscope(["summary", "-", "--score", "best"], { input: SAMPLE })).stdout).toMatch(
    /^200 conversations.*best attempt\.\n200 are synthetic/,
  );
});

for (const [args, message] of [
  [["annotate"], /missing required argument/],
  [["summary", CHAT, "--score", "worst"], /last, best/],
  [["summary", CHAT, "--score-field", "stars"], /no conversation has the field "stars"/],
  [["summary", CHAT, "--model-name", "a=b"], /no conversation has the model "a"/],
  [["annotate", CHAT, "--judge", "m"], /name the judge's server/],
  [["annotate", "no-such-file"], /no-such-file: no such file/],
  [["annotate", "package.json"], /unknown format[\s\S]*no conversation could be read/],
  [["sumary", CHAT], /sumary: no such file or command. Did you mean summary/],
  [["--port", "http"], /whole number/],
]) {
  test(`turnscope ${args.join(" ").replace(CHAT, "FILE")} exits with 2`, async () => {
    expect(await turnscope(args)).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
  });
}

test("a gate fails even when nothing reads its output", async () => {
  const sides = ["--baseline-where", "outcome:passed", "--candidate-where", "outcome:failed"];
  const child = spawn(process.execPath, [BUILT, "compare", "-", ...sides, "--gate"]);
  child.stdout.destroy();
  child.stdin.end(SAMPLE);
  expect((await once(child, "close"))[0]).toBe(1);
});

test("a crash does not pass for a failed gate", async () => {
  const crash = "data:text/javascript,process.stdout.write=()=>{throw%20Error('broken')}";
  expect(await turnscope(["summary", CHAT], { env: { NODE_OPTIONS: `--import=${crash}` } })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Error: broken"),
  });
});

test("the library gives what the commands give", async () => {
  const script = `
    import { createReadStream } from "node:fs";
    import * as turnscope from "turnscope";
    const open = () => turnscope.read(createReadStream(process.argv[1]), { file: process.argv[1] });
    const lines = [];
    for await (const conversation of open()) lines.push(turnscope.annotate(conversation));
    console.log(JSON.stringify([Object.keys(turnscope), lines, await turnscope.summarise(open())]));`;
  expect(JSON.parse(execFileSync(process.execPath, ["--input-type=module", "-e", script, CHAT]))).toEqual([
    ["annotate", "compare", "read", "search", "summarise"],
    linesOf(await turnscope(["annotate", CHAT])),
    await summary([CHAT]),
  ]);
});

test("two reviewers' files of one conversation are one run, and their tie decides nothing", async () => {
  const [line] = linesOf(await turnscope(["annotate", CHAT]));
  const copy = (reviewer, present) =>
    JSON.stringify({
      ...line,
      labels: [{ kind: "mode", key: line.key, reviewer, at: 1, turn: 4, mode: "middle_turn_neglect", present }],
    });
  const { conversations, modes } = await summary(["-", "--reviews", "reviewed"], {
    input: `${copy("Ana", true)}\n${copy("Bo", false)}\n`,
  });
  expect([conversations, modes[2].applicable]).toEqual([1, 0]);
});
