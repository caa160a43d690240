import { checkAccessible, offScreen } from "./axe.ts";
import { fixture } from "./command.ts";
import { button, dropAndWait, expect, goTo, openSample, region, test } from "./workbench.ts";

async function check(page, ready) {
  await checkAccessible(page, ready);
  expect.soft(await page.evaluate(offScreen), page.url()).toEqual([]);
}

async function checkScreens(page, screens) {
  for (const [screen, name] of Object.entries(screens)) {
    await goTo(page, screen);
    await check(page, region(page, name));
  }
}

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 390],
]) {
  test.describe(`no serious accessibility fault, and nothing off the screen: ${colorScheme}, ${width} px`, () => {
    test.use({ colorScheme, viewport: { width, height: 800 } });
    test.slow();

    test("on the screens of charts", async ({ page }) => {
      await openSample(page);
      await checkScreens(page, {
        Overview: "Read these first",
        Compare: "Aligned runs",
        Accuracy: "Every group, as a table",
      });
      const dot = region(page, "Accuracy kept over several turns").locator(".range-dot").first();
      expect((await dot.boundingBox()).x).toBeLessThan(width);
      await goTo(page, "Remedies");
      await check(page, page.getByRole("heading", { name: "Remedies", level: 1 }));
      await goTo(page, "Conversations");
      await region(page, "Conversation list").getByRole("link").first().click();
      await page.getByLabel("Side by side").selectOption({ index: 1 });
      await check(page, page.locator(".transcript-columns"));
    });

    test("on the other screens, and in the dialogs", async ({ page }) => {
      await check(page, region(page, "Add data"));
      await dropAndWait(page, fixture("chat.jsonl"));
      for (const name of ["Lab", "Checks"]) {
        await goTo(page, name);
        await check(page, page.getByRole("heading", { name, level: 1 }));
      }
      await checkScreens(page, {
        Data: "Datasets",
        Settings: "Score",
        Review: "Queue",
        Conversations: "Conversation list",
      });
      await region(page, "Conversation list").getByRole("link").first().click();
      await check(page, page.getByRole("article", { name: "Turn 1" }));
      for (const key of ["s", "?", "e"]) {
        await page.keyboard.press(key);
        await check(page, page.getByRole("dialog"));
        await page.keyboard.press("Escape");
      }
      await button(page, "Requirements").click();
      await check(page, region(page, "Requirements against turns"));
    });
  });
}

test("a term is explained where it appears, and by keyboard", async ({ page }) => {
  await dropAndWait(page, fixture("chat.jsonl"));
  await expect(region(page, "Read these first").getByTitle(/^Risk: How likely/)).toHaveText("Risk");
  await page.keyboard.press("e");
  const [inView, others] = await region(page, "Meanings").locator("dl").allInnerTexts();
  expect(inView).toMatch(/Risk\s+How likely/);
  expect(others).toContain("Scope drift");
});

test("the heatmap is one stop for Tab, and the arrow keys move within it", async ({ page }) => {
  await openSample(page);
  const cell = (name) => region(page, "Failure heatmap").getByRole("link", { name });
  await cell(/^Premature attempt · Turn: 2\./).focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowDown");
  await expect(cell(/^Verbosity growth · Turn: 3\./)).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(region(page, "Biggest problems, and what to try").getByRole("link").first()).toBeFocused();
});
