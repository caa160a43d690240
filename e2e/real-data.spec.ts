import { hasShared, NEEDS_SHARED, shared } from "../tests/data.ts";
import { turnscope } from "./command.ts";
import {
  ACCURACY_CHARTS,
  button,
  drop,
  dropAndWait,
  expect,
  exportedRows,
  goTo,
  heatmapCells,
  loaded,
  region,
  summaryCells,
  test,
} from "./workbench.ts";

test.describe(`real transcripts (${NEEDS_SHARED})`, () => {
  test.skip(!hasShared);

  test("the simulator's logs fill every screen, survive a reload, and agree with the command", async ({ page }) => {
    await dropAndWait(page, shared("data/lic"));
    await page.reload();
    await expect(loaded(page)).toHaveText("1,490 conversations");
    const summary = JSON.parse((await turnscope(["summary", shared("data/lic"), "--json"])).stdout);
    expect([summary.conversations, summary.skipped]).toEqual([1490, 0]);
    await expect(region(page, "Main findings").getByRole("listitem")).toHaveText(summary.headlines);
    expect(await heatmapCells(page)).toEqual(summaryCells(summary));

    await goTo(page, "Accuracy");
    for (const chart of ACCURACY_CHARTS) await expect(region(page, chart).locator("a.mark").first()).toBeVisible();
    await expect(page.getByRole("button", { name: /^sharded/, pressed: true }).first()).toBeVisible();
    await expect(page.getByRole("button", { name: /^sharded/, pressed: false })).toHaveCount(0);
    expect(
      (await exportedRows(page, "Every group")).map((row) => [
        row.Model,
        row.Task,
        row.Condition,
        row.n,
        row.Accuracy,
        row.Aptitude,
        row.Unreliability,
        row["Premature attempt"],
      ]),
    ).toEqual(
      summary.groups.map((one) => [
        one.model,
        one.task,
        one.condition,
        one.conversations,
        one.performance,
        one.aptitude,
        one.unreliability,
        one.modes.premature_attempt,
      ]),
    );
    const kept = await exportedRows(page, "Accuracy kept over several turns");
    expect(kept.map((row) => [row.Condition, row.Against, row.Retained, row["95% low"]])).toEqual(
      summary.retained.map(({ condition, retained }) => [
        condition,
        "concat",
        retained?.value ?? null,
        retained?.low ?? null,
      ]),
    );

    await page.goto("/#/conversations?sort=turns");
    await region(page, "Conversation list").getByRole("link").first().click();
    await page.getByRole("slider", { name: "Turn" }).fill("515");
    await expect(page.getByRole("heading", { name: "Turn 515" })).toBeInViewport();
  });

  test("a long import of scored coding runs ends on their causes, which lead to an unexplained run", async ({
    page,
  }) => {
    await drop(page, shared("data/coding"));
    const unexplained = region(page, "Unexplained");
    await expect(unexplained).toContainText("59 failed runs", { timeout: 90_000 });
    await unexplained.getByRole("listitem").getByRole("link").first().click();
    await button(page, "Read how it ended").click();
    await expect(page.getByText(/^command: echo COMPLETE_TASK/).last()).toBeInViewport();
  });
});
