import { execFileSync } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fixture, serve } from "./command.ts";
import { expect, loaded, test } from "./workbench.ts";

test("installed from its tarball outside the checkout, `turnscope FILE` opens with that file", async ({
  page,
  allowed,
}) => {
  const folder = await mkdtemp(join(tmpdir(), "turnscope-"));
  const npm = (args, cwd) => execFileSync("npm", [...args, "--silent"], { cwd, encoding: "utf8" }).trim();
  let server;
  try {
    const tarball = npm(["pack", "--ignore-scripts", "--pack-destination", folder]).split("\n").at(-1);
    await writeFile(join(folder, "package.json"), "{}");
    npm(["install", "--offline", `./${tarball}`], folder);
    server = await serve([fixture("chat.jsonl")], [join(folder, "node_modules/.bin/turnscope")]);
    allowed.urls.push(server.url);
    await page.goto(server.printed);
    await expect(loaded(page)).toHaveText("4 conversations");
  } finally {
    await page.close();
    server?.stop();
    await rm(folder, { recursive: true });
  }
});
