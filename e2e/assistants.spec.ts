import { readFile } from "node:fs/promises";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { unzipSync } from "fflate";
import { parquetReadObjects } from "hyparquet";
import { hasShared, jsonl, NEEDS_SHARED, shared } from "../tests/data.ts";
import { ORDERS } from "../tests/orders.ts";
import { BUILT } from "./command.ts";
import { button, expect, goTo, pick, test } from "./workbench.ts";

/** These answers take about 3.2 characters a token. */
const CHARACTERS_OF_4000_TOKENS = 4000 * 3;

test("the SDK's client gets from what fails most to one run's bad step, in three calls and 4,000 tokens", async () => {
  test.skip(!hasShared, NEEDS_SHARED);
  const client = new Client({ name: "test", version: "1" });
  const args = [BUILT, "mcp", shared("data/formats/tau-bench/gpt-4o-airline.json")];
  await client.connect(new StdioClientTransport({ command: process.execPath, args }));
  const ask = async (name, given) => (await client.callTool({ name, arguments: given })).content[0].text;
  try {
    const causes = await ask("causes", {});
    const [, cause, id, turn, step] = /\(id (\S+)\).*\n +Run (\w+), turn (\d+), step (\d+)/.exec(causes);
    const runs = await ask("search", { query: `cause:${cause}` });
    const run = await ask("run", { id });
    expect(causes).toContain("200 conversations: 116 failed");
    expect(runs).toContain(`${/(\d+) failed runs/.exec(causes)[1]} of 200 runs match`);
    expect(run).toContain(`turn ${turn} BAD STEP assistant step ${step} calls ${cause.split(".")[1]} «{`);
    expect((causes + runs + run).length).toBeLessThan(CHARACTERS_OF_4000_TOKENS);
  } finally {
    await client.close();
  }
});

test("the page copies a cause's brief, and saves the list as Parquet", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await pick(page, "orders.jsonl", jsonl(ORDERS));
  await button(page, "Copy a brief").first().click();
  await expect(button(page, "Copied")).toBeVisible();
  const title = await page.locator(".cause-line h2").first().innerText();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    new RegExp(`^# ${title}\n[^]*\nWhere: run`),
  );

  await goTo(page, "Conversations");
  await button(page, "Export").click();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Parquet tables, zipped").click()]);
  const tables = unzipSync(await readFile(await download.path()));
  expect(Object.keys(tables)).toEqual(["conversations.parquet", "turns.parquet", "findings.parquet"]);
  expect(await parquetReadObjects({ file: new Uint8Array(tables["conversations.parquet"]).buffer })).toHaveLength(
    ORDERS.length,
  );
});
