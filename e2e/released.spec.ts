import { loadProfile, released } from "../tests/profile.ts";
import { fixture } from "./command.ts";
import { openMenu, secondTab, storageNotice } from "./storage.ts";
import { button, dropAndWait, expect, goTo, loaded, pick, region, test } from "./workbench.ts";

test("the release's profile opens whole, and its labels stay their reviewer's", async ({ colleague: page }) => {
  await page.route("**/blank", (route) =>
    route.fulfill({ contentType: "text/html", body: "<link rel=icon href=data:,>" }),
  );
  await page.goto("/blank");
  await page.evaluate(loadProfile, [released("profile.txt"), "turnscope"]);
  await page.goto("/");
  await expect(loaded(page)).toHaveText("18 conversations");
  await openMenu(page);
  await page.keyboard.press("n");
  await expect(region(page, "Transcript")).toContainText(/Confirmed by Ana.*Dangerous for the guest/);
  await expect(page.getByText("#allergy")).toBeVisible();
  await page.keyboard.press("g");
  await expect(page.getByText("Ana: good")).toBeVisible();
  await pick(page, "sent.html", released("conversation.html"));
  await expect(region(page, "Notice")).toContainText("counts only there");
  await openMenu(page);
  await expect(page.getByText(/^Ana.*: (good|bad)$/)).toHaveText(["Ana: good"]);
  await goTo(page, "Settings");
  await expect(page.getByRole("spinbutton").first()).toHaveValue("3");
});

test("a tab that meets a newer release's analysis stops, and asks for a reload", async ({ page }) => {
  await dropAndWait(page, fixture("chat.jsonl"));
  const stamps = (version) =>
    page.evaluate(async (version) => {
      const done = (request) =>
        new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const db = await done(indexedDB.open("turnscope"));
      const found = [];
      for (const name of ["datasets", "digests"]) {
        const store = db.transaction(name, "readwrite").objectStore(name);
        const [row] = await done(store.getAll());
        found.push(row.stamp.version);
        if (version) await done(store.put({ ...row, stamp: { ...row.stamp, version } }));
      }
      db.close();
      new BroadcastChannel("turnscope").postMessage("changed");
      return found;
    }, version);
  await stamps(9999);
  for (const tab of [page, await secondTab(page)]) {
    await expect(storageNotice(tab)).toContainText("A newer Turnscope");
    await expect(button(tab, "Reload")).toBeVisible();
  }
  expect(await stamps()).toEqual([9999, 9999]);
});
