/**
 * Runs the exported tests with the real `inspect` and `promptfoo` against mocks on loopback, and checks that each
 * test ends as it does under `turnscope retest`. Both are installed apart from this project, and found on PATH.
 *
 *   npm run build && npm run trial:retest -- TAU_FILE [MOCK...]
 */

import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { rollups } from "d3-array";
import { table } from "../../src/cli/terminal.ts";
import { readTests, runnable, testsText } from "../../src/lab/retest/test.ts";
import { readPath } from "../../tests/data.ts";
import { modelServer } from "../../tests/model-server.ts";
import { doesWhatIsExpected, playing, repeatsTheRecord, wanders } from "../../tests/retest-mocks.ts";

const [file = "", ...chosen] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "turnscope-retest-"));
const main = resolve("dist/node/cli/main.js");
const env = {
  ...{ PATH: process.env.PATH, HOME: folder, OPENAI_API_KEY: "none", OPENAI_MODEL: "mock" },
  ...{ PROMPTFOO_DISABLE_TELEMETRY: "1", PROMPTFOO_DISABLE_UPDATE: "1", PROMPTFOO_DISABLE_SHARING: "1" },
  NODE_OPTIONS: `--import ${new URL("loopback-only.mjs", import.meta.url)}`,
};

/** promptfoo exits with 100 where a test fails. */
function run(command, words, baseUrl = "") {
  const options = { cwd: folder, env: { ...env, OPENAI_BASE_URL: baseUrl }, maxBuffer: 1 << 30 };
  return new Promise((done, fail) => {
    execFile(command, words, options, (error, out) => (error && error.code !== 100 ? fail(error) : done(out)));
  });
}

const turnscope = (...words) => run("node", [main, ...words]);

const RUNNERS = {
  async retest(url) {
    const out = await turnscope("retest", "tests.json", "--model", "mock", "--base-url", url, "--runs", "1", "--json");
    const pairs = JSON.parse(out).pairs;
    return new Map(pairs.map(({ id, control }) => [id, control.passed]));
  },
  async inspect(url) {
    const logs = mkdtempSync(join(folder, "logs-"));
    const model = ["--model", "openai/mock", "-M", "responses_api=false"];
    await run("inspect", ["eval", "inspect/task.py", ...model, "--log-dir", logs, "--display", "none"], url);
    const [log] = JSON.parse(await run("inspect", ["log", "list", "--json", "--absolute", "--log-dir", logs]));
    const dump = (await run("inspect", ["log", "dump", log.name])).replaceAll(": NaN", ": null");
    const samples = JSON.parse(dump).samples;
    const broken = samples.find(({ error }) => error);
    if (broken) throw new Error(JSON.stringify(broken.error));
    return new Map(
      samples.map(({ id, scores }) => [id, { C: true, I: false }[String(scores.keeps_rules?.value)] ?? null]),
    );
  },
  async promptfoo(url, tests) {
    await run(
      "promptfoo",
      ["eval", "-c", "promptfoo/promptfooconfig.yaml", "--no-table", "--no-share", "-o", "out.json"],
      url,
    );
    const results = JSON.parse(readFileSync(join(folder, "out.json"), "utf8")).results.results;
    const ERROR = 2;
    return new Map(
      results.map((one) => [
        tests[Number(one.vars.test) - 1]?.id ?? "",
        one.failureReason === ERROR ? null : one.success,
      ]),
    );
  },
};

await turnscope("export", resolve(file), "--as", "tests", "-o", "tests.json", "--threads", "1");
const set = readTests("tests.json", readFileSync(join(folder, "tests.json"), "utf8"));
const tests = runnable(set);

// Text that either tool would change, or act on, if it took it for a template, a path or code.
const BAIT = `file://bait.js {{ 6 * 7 }} {% raw %} {{ env.HOME }} {prompt} \${1} """ \\n`;
writeFileSync(join(folder, "bait.js"), 'require("node:fs").writeFileSync(__dirname + "/taken", "")');
for (const test of tests) {
  test.title = `${BAIT} ${test.title}`;
  for (const message of test.messages) if (message.role !== "assistant") message.text = `${BAIT} ${message.text}`;
  for (const tool of test.tools) tool.description = BAIT;
}
writeFileSync(join(folder, "tests.json"), testsText(set));
for (const target of ["inspect", "promptfoo"]) await turnscope("export", "tests.json", "--as", target, "-o", target);

const MOCKS = {
  repeats: repeatsTheRecord,
  expected: doesWhatIsExpected((await readPath(file)).conversations),
  wanders,
};
const lines = [];
for (const [mock, play] of Object.entries(MOCKS).filter(([name]) => chosen.length === 0 || chosen.includes(name))) {
  let own;
  for (const [name, runner] of Object.entries(RUNNERS)) {
    const server = await modelServer(playing(tests, play));
    const verdicts = await runner(server.url, tests).finally(server.stop);
    own ??= verdicts;
    const apart = tests.filter(({ id }) => !verdicts.has(id) || verdicts.get(id) !== own?.get(id));
    const isIntact = server.requests.every(
      ({ body }) => body.messages[0].content.startsWith(BAIT) && body.tools[0].function.description === BAIT,
    );
    const counts = new Map(
      rollups(
        [...verdicts.values()],
        ({ length }) => length,
        (passed) => passed,
      ),
    );
    const figures = [true, false, null].map((passed) => counts.get(passed) ?? 0);
    lines.push([
      mock,
      name,
      isIntact ? "intact" : "CHANGED",
      ...[...figures, server.requests.length, apart.length].map(String),
    ]);
    if (apart.length > 0) console.error(`${name} differs under ${mock}: ${apart.map(({ id }) => id).join(", ")}`);
    if (apart.length > 0 || !isIntact || existsSync(join(folder, "taken"))) process.exitCode = 1;
  }
}
console.log(table(["Mock", "Runner", "Text", "Pass", "Fail", "No verdict", "Calls", "Unlike retest"], lines, 3));
console.log(`The files are in ${folder}.`);
