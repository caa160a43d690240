import { readFile, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import react from "@vitejs/plugin-react";
import { build, preview } from "vite";
import { jsonl } from "../tests/data.ts";
import { runsSaying } from "../tests/many-kinds.ts";
import productConfig from "../vite.config.ts";
import { button, dropAndWait, expect, exportedRows, goTo, region, test } from "./workbench.ts";

const KINDS = JSON.stringify(fileURLToPath(new URL("../tests/many-kinds.ts", import.meta.url)));

/** The only change to the product: each thread registers sixty more kinds. */
const sixtyKinds = () => ({
  name: "sixty-kinds",
  transform: (code, id) =>
    id.endsWith("kinds/registry.ts")
      ? `${code}\nimport { MANY_KINDS } from ${KINDS};\nMANY_KINDS.forEach(registerKind);`
      : null,
});

test("one of sixty registered kinds shows on every screen and in the report", async ({ page, allowed }, info) => {
  const { resolve, worker } = productConfig({ command: "build" });
  const config = { configFile: false, resolve, logLevel: "error", build: { outDir: info.outputPath("app") } };
  await build({
    ...config,
    plugins: [react(), sixtyKinds()],
    worker: { ...worker, plugins: () => [...worker.plugins(), sixtyKinds()] },
  });
  const server = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
  const [url] = server.resolvedUrls.local;
  allowed.urls.push(url);
  const files = ["before.jsonl", "after.jsonl"].map((name) => info.outputPath(name));
  await writeFile(files[0], jsonl(runsSaying(0, "before")));
  await writeFile(files[1], jsonl(runsSaying(20, "after")));
  await page.goto(url);
  await expect(page.getByText(/^Reads OpenAI/)).toBeVisible();
  await dropAndWait(page, ...files);

  const cells = (await exportedRows(page, "Failure heatmap")).map(Object.values);
  expect(cells.filter(([title]) => title.startsWith("Says")).map((cell) => cell.slice(0, 4))).toEqual([
    ["Says 59", 1, 0, 60],
    ["Says 59", 2, 20, 60],
  ]);

  await goTo(page, "Compare");
  const signal = (await exportedRows(page, "Signals")).find((row) => row.Signal === "Says 59");
  expect(Math.abs(signal.Candidate - signal.Baseline)).toBeCloseTo(2 / 3);
  expect(signal["Corrected p"]).toBeLessThan(0.05);

  await goTo(page, "Overview");
  await button(page, "Report and share…").click();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download the report").click()]);
  const report = await readFile(await download.path(), "utf8");
  expect(report).toContain("Says 59");
  expect(report).toContain("The reply says 59.");
  await page.keyboard.press("Escape");

  await page.goto(`${url}#/conversations?mode=says_59`);
  await expect(page.getByRole("img", { name: "Says 59" }).first()).toBeVisible();
  await expect(page.getByText("20 of 60").first()).toBeVisible();
  await page
    .getByRole("link", { name: /Hello from desk/ })
    .first()
    .click();
  await expect(page.getByRole("article", { name: "Turn 2" }).getByText("The reply says 59.")).toHaveCount(2);
  await button(page, "Confirm").first().click();
  await page.getByLabel("Your name").fill("Ana");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Confirmed by Ana")).toHaveCount(1);

  await goTo(page, "Review");
  await expect(region(page, "The detectors against the reviewers").getByRole("row", { name: /Says 59/ })).toContainText(
    /40\s*1\s*0/,
  );
  await server.close();
});
