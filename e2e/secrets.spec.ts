import { once } from "node:events";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { get } from "node:http";
import { gunzipSync } from "node:zlib";
import { hex, random } from "../tests/keys.ts";
import { fixture, linesOf, serve, turnscope } from "./command.ts";
import { button, expect, goTo, loaded, test } from "./workbench.ts";

/** Only secretlint knows the second. */
const KEYS = [`xai-${random(80)}`, `dapi${hex(32)}`];
const ADDRESS = "dana.whitlock@example.com";

/** A conversation with a finding, keys in its opening and a reviewer's work on it. */
async function leaky() {
  const { analysis: _, ...line } = linesOf(await turnscope(["annotate", fixture("chat.jsonl")])).find(
    ({ id }) => id === "menu",
  );
  line.messages.find(({ role }) => role === "user").text += ` ${KEYS.join(" ")} ${ADDRESS}`;
  const signed = { key: line.key, reviewer: "Anastasia", at: 1, turn: 1 };
  line.labels = [
    { ...signed, kind: "note", id: "n", text: "Between ourselves", quote: "" },
    { ...signed, kind: "verdict", passed: false },
  ];
  return JSON.stringify(line);
}

const found = (text) => [...KEYS, ADDRESS, "Anastasia", "Between ourselves"].filter((one) => text.includes(one));

test("the report command masks keys and leaves out reviewers, unless told otherwise", async () => {
  const input = await leaky();
  const report = async (...flags) => (await turnscope(["report", "-", "-o", "-", ...flags], { input })).stdout;
  expect(found(await report())).toEqual([ADDRESS]);
  expect(found(await report("--no-redact"))).toEqual([...KEYS, ADDRESS]);
  expect(found(await report("--redact-pattern", "whitlock", "--notes"))).toEqual(["Anastasia", "Between ourselves"]);
  const titled = await report("--redact", "emails", "--title", `${"Long ".repeat(38)}${ADDRESS}`);
  expect([found(titled), titled.includes("dana"), titled.includes("Long [redacted]")]).toEqual([[], false, true]);
});

test("compare's Markdown and a refused base URL give no key away", async () => {
  const input = ["a", "b"]
    .map((side) =>
      JSON.stringify({
        id: side,
        condition: side,
        model: `${side} ${KEYS[0]}`,
        messages: [
          { role: "user", content: "Hi" },
          { role: "assistant", content: "Hello" },
        ],
      }),
    )
    .join("\n");
  const sides = ["--baseline-where", "condition:a", "--candidate-where", "condition:b"];
  const { stdout } = await turnscope(["compare", "-", ...sides, "--markdown"], { input });
  expect([found(stdout), stdout.includes("redacted")]).toEqual([[], true]);
  for (const url of [`http://ana:${KEYS[0]}@127.0.0.1:1/v1`, `http://127.0.0.1:1/v1?key=${KEYS[0]}`]) {
    for (const command of [
      ["annotate", "-", "--judge", "m"],
      ["faults", "-o", "-", "--model", "m"],
    ]) {
      const { status, stderr } = await turnscope([...command, "--base-url", url], { input });
      expect([status, found(stderr), stderr]).toEqual([2, [], expect.stringContaining("no password and no query")]);
    }
  }
});

test("the server gives what is imported to the page that it opened, whose links and files are masked", async ({
  page,
  allowed,
}, info) => {
  const folder = info.outputPath("runs");
  await mkdir(folder, { recursive: true });
  await writeFile(`${folder}/a.jsonl`, `not JSON\n${await leaky()}`);
  await writeFile(`${folder}/scores.csv`, "id,score\nmenu,0\n");
  await writeFile(`${folder}/secrets.env`, `KEY=${KEYS[0]}\n`);
  await writeFile(`${folder}/credentials.json`, JSON.stringify({ api_key: KEYS[0] }));
  const server = await serve([folder]);
  const launch = new URL(server.printed).searchParams.get("launch");
  const status = async (path, host = "localhost") =>
    (await once(get(server.url + path, { headers: { host }, agent: false }), "response"))[0].resume().statusCode;
  const saved = async (name) => {
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
    return found(await readFile(await download.path(), "utf8"));
  };
  try {
    const { files } = await (await fetch(`${server.url}preload/${launch}/`)).json();
    expect(files).toEqual(["runs/a.jsonl", "runs/scores.csv"]);
    const paths = [`preload/${launch}/0`, `preload/${launch}/2`, "preload/0", "preload/other/0", "preload.json"];
    expect(await Promise.all(paths.map((path) => status(path)))).toEqual([200, 404, 403, 403, 404]);
    expect(await status(paths[0], "elsewhere.example")).toBe(403);

    allowed.urls.push(server.url);
    await page.goto(server.printed);
    await expect(loaded(page)).toHaveText("1 conversation");
    await goTo(page, "Overview");
    await button(page, "Report and share…").click();
    expect(await saved("Download the report")).toEqual([ADDRESS]);
    await page.getByLabel("E-mail addresses").check();
    await page.getByLabel(/reviewers' notes/).check();
    await page.reload();
    await button(page, "Report and share…").click();
    expect(await saved("Download the report")).toEqual(["Anastasia", "Between ourselves"]);
    await page.keyboard.press("Escape");
    await goTo(page, "Conversations");
    await button(page, "Export").click();
    expect(await saved("HTML file that replays them")).toEqual(["Anastasia", "Between ourselves"]);
    await page.keyboard.press("Escape");
    await page.getByRole("link", { name: /dinner menu/ }).click();
    await button(page, "Share…").click();
    const field = page.getByLabel("Link", { exact: true });
    await expect(field).toHaveValue(/#\/share\/1\./);
    const [base, code] = (await field.inputValue()).split("#/share/1.");
    const held = found(String(gunzipSync(Buffer.from(code, "base64url"))));
    expect([base, held]).toEqual([server.url, ["Anastasia", "Between ourselves"]]);
  } finally {
    await page.close();
    server.stop();
  }
});
