import { appendFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "d3-array";
import { jsonl } from "../tests/data.ts";
import { assistant, chat, otlp, span, user } from "../tests/formats/traces/spans.ts";
import { failedCancellations, supportChats } from "../tests/support-chats.ts";
import { BUILT, fixture, serve } from "./command.ts";
import { button, expect, goTo, loaded, region, test } from "./workbench.ts";

const on = (day, records) =>
  records.map((one) => ({ ...one, id: `${one.id}-${day}`, timestamp: `2025-03-${day}T10:00:00Z` }));
const post = (server, body) =>
  fetch(`${server.url}v1/traces`, { method: "POST", headers: { "Content-Type": "application/json" }, body });

test("lines added to a watched file arrive with their findings, and disturb nobody", async ({
  page,
  allowed,
}, info) => {
  const log = info.outputPath("logs", "app.jsonl");
  mkdirSync(info.outputPath("logs"));
  const [first, ...others] = [...on("03", supportChats(12)), ...on("12", supportChats(12))];
  writeFileSync(log, jsonl([first, ...others]));
  const server = await serve([info.outputPath("logs"), "--watch"]);
  allowed.urls.push(server.url);
  await page.goto(server.printed);
  const week = region(page, "This week against the last");
  await expect(week).toContainText("No kind of finding, cause or topic is clearly new or rising");

  const added = jsonl(on("13", failedCancellations(15)));
  appendFileSync(log, added.slice(0, -40));
  await expect(loaded(page)).toHaveText("86 conversations");
  await expect(region(page, "Main findings")).toContainText("14 with a finding");
  await expect(week).toContainText("“Unrecovered error” is new.");

  await goTo(page, "Conversations");
  const list = region(page, "Conversation list");
  await list.locator(".list-scroller").evaluate((scroller) => scroller.scrollTo(0, 1500));
  await expect(list.getByText("cancel my subscription")).toHaveCount(0);
  const place = async (href) => (await list.locator(`[href="${href}"]`).boundingBox()).y;
  const href = await list.getByRole("link").nth(12).getAttribute("href");
  const before = await place(href);
  appendFileSync(log, added.slice(-40));
  await expect(page.getByRole("heading", { name: "87 conversations" })).toBeVisible();
  await expect.poll(() => list.locator(".list-scroller").evaluate(({ scrollTop }) => scrollTop)).toBeGreaterThan(1500);
  expect(await place(href)).toBe(before);

  await page.goto(`${server.printed}#/conversations?q=${first.id}`);
  await list.getByRole("link", { name: first.id }).click();
  await button(page, "Note C").click();
  await page.getByLabel("Your name").fill("Ann");
  await page.keyboard.press("Enter");
  const note = page.getByLabel(/^Note \(Enter/);
  await note.fill("Half a");
  const address = page.url();
  appendFileSync(log, jsonl([{ ...first, messages: [...first.messages, user("Any news?"), assistant("Not yet.")] }]));
  await expect(region(page, "Transcript")).toContainText("Not yet.");
  await page.keyboard.type(" thought");
  await page.keyboard.press("Enter");
  await expect(region(page, "Transcript")).toContainText("Half a thought");
  expect(page.url()).toBe(address);

  await page.reload();
  writeFileSync(info.outputPath("logs", "more.json"), JSON.stringify(supportChats(1), null, 2));
  await expect(loaded(page)).toHaveText("90 conversations");
  await expect(region(page, "Transcript")).toContainText("Half a thought");

  allowed.errors.push(/ERR_(CONNECTION|EMPTY)/);
  server.stop();
  await expect(region(page, "Watching")).toContainText("The turnscope command has stopped");
});

test("collect shows what a real exporter sent, and takes nothing from another origin's page", async ({
  page,
  allowed,
}, info) => {
  const server = await serve(["collect", "-o", info.outputPath("traces")]);
  allowed.urls.push(server.url);
  allowed.errors.push(/403|CORS|ERR_FAILED/);
  // The workbench's own policy would stop the request before it left.
  await page.route("**/other", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto("/other");
  const stray = JSON.stringify(otlp(chat("stray", 1, [user("Hi")], assistant("Hello"))));
  await page.evaluate(
    ([url, body]) =>
      Promise.allSettled(
        [{ mode: "no-cors" }, { headers: { "Content-Type": "application/json" } }].map((how) =>
          fetch(url, { method: "POST", body, ...how }),
        ),
      ),
    [`${server.url}v1/traces`, stray],
  );
  expect(readdirSync(info.outputPath("traces"))).toEqual([]);

  await page.goto(server.printed);
  await expect(region(page, "Watching")).toContainText(`OTEL_EXPORTER_OTLP_ENDPOINT=${server.url.slice(0, -1)}`);
  const lines = readFileSync(fixture("real-producers/pydantic-ai-spans.jsonl"), "utf8").trim().split("\n");
  for (const line of [...lines.toReversed(), lines[0]]) expect((await post(server, line)).status).toBe(200);
  await expect(region(page, "Main findings")).toContainText(/1 conversation\s*3 turns/);
  await page.goto("about:blank");
  server.stop();
});

const numbered = (from, count) =>
  JSON.stringify(otlp(...range(from, from + count).map((at) => span("t", at, { text: "x".repeat(2000) }))));
const storedIn = (folder) =>
  new Set(
    readdirSync(folder)
      .flatMap((name) => readFileSync(join(folder, name), "utf8").split("\n").filter(Boolean))
      .flatMap((line) => JSON.parse(line).resourceSpans[0].scopeSpans[0].spans.map(({ spanId }) => spanId)),
  );

// biome-ignore lint/correctness/noEmptyPattern: Playwright reads a test's needs from this pattern
test("killed under load, collect has every span that it acknowledged", async ({}, info) => {
  const folder = info.outputPath("traces");
  const acknowledged = [];
  let next = 0;
  for (const requests of [20, 25, 30]) {
    const server = await serve(["collect", "-o", folder]);
    const last = acknowledged.length + requests;
    const send = async () => {
      for (;;) {
        const from = 50 * next++;
        const { ok } = await post(server, numbered(from, 50));
        if (!ok || acknowledged.push(from) === last) server.stop("SIGKILL");
      }
    };
    await Promise.allSettled(range(8).map(send));
  }
  // The next start drops any half line.
  (await serve(["collect", "-o", folder])).stop();
  const stored = storedIn(folder);
  expect(acknowledged.length).toBeGreaterThanOrEqual(75);
  expect(acknowledged.flatMap((from) => range(from, from + 50)).filter((at) => !stored.has(`s${at}`))).toEqual([]);
});

// biome-ignore lint/correctness/noEmptyPattern: Playwright reads a test's needs from this pattern
test("on a full disk, collect asks for a retry and leaves its file whole", async ({}, info) => {
  const folder = info.outputPath("traces");
  const server = await serve(
    ["collect", "-o", folder],
    ["sh", "-c", 'ulimit -f 64; exec "$@"', "sh", process.execPath, BUILT],
  );
  const answers = [];
  for (const [from, count] of [
    [200, 100],
    [0, 2],
    [2, 100],
    [102, 1],
  ])
    answers.push(await post(server, numbered(from, count)));
  server.stop();
  expect(answers.map(({ status }) => status)).toEqual([503, 200, 503, 200]);
  expect(answers[0].headers.get("retry-after")).toBe("1");
  expect([...storedIn(folder)]).toEqual(["s0", "s1", "s102"]);
});
