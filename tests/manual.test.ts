import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const root = new URL("../", import.meta.url);
const manual = readdirSync(new URL("docs", root)).filter((name) => name.endsWith(".md"));
const pages = ["README.md", "CHANGELOG.md", ...manual.map((name) => `docs/${name}`)];
const textOf = (page) => readFileSync(new URL(page, root), "utf8");
const linksOf = (page) =>
  [...textOf(page).matchAll(/\]\((?!https:)([^)]+)\)/g)].map(([, link]) => new URL(link, new URL(page, root)));

/** As GitHub makes them. */
const anchorsOf = (page) =>
  [...textOf(page).matchAll(/^#+ (.+)$/gm)].map(
    ([, heading]) =>
      `#${heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-")}`,
  );

test("every link in the manual leads to a file, and to a heading that it has", () => {
  const isBroken = (link) => !existsSync(link) || (link.hash !== "" && !anchorsOf(link).includes(link.hash));
  expect(pages.flatMap(linksOf).filter(isBroken).map(String)).toEqual([]);
});

test("the README leads to every page", () => {
  const linked = linksOf("README.md").map(({ pathname }) => pathname.split("/").at(-1));
  expect(manual.filter((name) => !linked.includes(name))).toEqual([]);
});
