import { copyFile, mkdir } from "node:fs/promises";
import { hasShared, NEEDS_SHARED } from "../tests/data.ts";
import { SAMPLES } from "../tests/sources.ts";
import { linesOf, turnscope } from "./command.ts";
import { button, drop, expect, region, test } from "./workbench.ts";

test("every sample file, under a meaningless name, gives its count in the page and from the command", async ({
  page,
}, info) => {
  test.skip(!hasShared, NEEDS_SHARED);
  test.setTimeout(400_000);
  await mkdir(info.outputPath("files"));
  const copies = SAMPLES.map((_, at) => info.outputPath("files", `f${1000 + at}`));
  for (const [at, { path }] of SAMPLES.entries()) await copyFile(path, copies[at]);
  // These would join the files that they belong with, so each goes by itself.
  const joins = (at) => /^(openai-batch|mt-bench|atif)\//.test(SAMPLES[at].name);
  const drops = [copies.filter((_, at) => !joins(at)), ...copies.filter((_, at) => joins(at)).map((copy) => [copy])];
  const [inPage, inCommand] = [new Map(), new Map()];
  for (const files of drops) {
    await drop(page, ...files);
    await expect(region(page, "Notice")).toContainText("Imported", { timeout: 200_000 });
    await button(page, "Import report").click();
    for (const row of await region(page, "Import report").locator("tbody tr").allInnerTexts()) {
      const [name, , count] = row.split("\t");
      inPage.set(name, Number(count.replace(",", "")));
    }
    await button(page, "Dismiss").click();
    for (const { file } of linesOf(await turnscope(["annotate", ...files])))
      inCommand.set(file, (inCommand.get(file) ?? 0) + 1);
  }
  // The chunked log holds the same runs as the plain one before it, and they count once.
  const listed = SAMPLES.map(({ name, conversations }) => [name, name.includes("-chunked-") ? 0 : conversations]);
  expect(SAMPLES.map(({ name }, at) => [name, inPage.get(`f${1000 + at}`)])).toEqual(listed);
  expect(SAMPLES.map(({ name }, at) => [name, inCommand.get(copies[at]) ?? 0])).toEqual(listed);
});
