import { fixture } from "./command.ts";
import {
  bulkyFile,
  changeThreshold,
  deleteDataset,
  downloaded,
  inWorkers,
  kill,
  markGood,
  noise,
  openMenu,
  restore,
  secondTab,
  setQuota,
  startLongImport,
  storageNotice,
  storedDatasets,
  writeNote,
} from "./storage.ts";
import { button, drop, dropAndWait, expect, goTo, loaded, region, test } from "./workbench.ts";

const CHAT = fixture("chat.jsonl");

async function expectOnlyChat(page) {
  await expect(loaded(page)).toHaveText("4 conversations");
  await expect.poll(() => storedDatasets(page)).toBe(1);
  await openMenu(page);
}

test("persistence is asked for once there is data, and the start screen shows the answer", async ({ page }) => {
  await dropAndWait(page, CHAT);
  await goTo(page, "Data");
  await expect(region(page, "Storage")).toContainText(
    /[\d.]+ kB stored.*quota at [\d.]+ [MG]B.*The browser may delete this data/,
  );
  expect(String(await downloaded(page, "Back up now"))).toContain("dinner menu");

  await page.addInitScript(() => {
    let granted = false;
    navigator.storage.persisted = async () => granted;
    navigator.storage.persist = async () => (granted = true);
  });
  await page.reload();
  await expect(region(page, "Storage")).toContainText("may delete");
  await dropAndWait(page, await bulkyFile(2));
  await goTo(page, "Data");
  await expect(region(page, "Storage")).toContainText(/2[\d.]* MB stored.*The browser keeps this data/);

  await page.addInitScript(() => (navigator.storage.estimate = async () => ({ usage: 950e6, quota: 1e9 })));
  await page.reload();
  await expect(region(page, "Storage")).toContainText(/950 MB stored.*quota at 1 GB.*Nearly full/);
});

test.describe("a full quota", () => {
  const FULL = "The browser's storage is full";

  test("fails an import whole, and a smaller one then fits", async ({ page }) => {
    await setQuota(page, 4e6);
    await dropAndWait(page, CHAT);
    await drop(page, await bulkyFile(12));
    await expect(page.getByRole("alert")).toContainText(`The import failed. ${FULL}`);
    await expectOnlyChat(page);
    await dropAndWait(page, fixture("reading/broken-line.jsonl"));
    await expect(loaded(page)).toHaveText("6 conversations");
  });

  test("is named when the browser reports only a failed Blob", async ({ page }) => {
    await inWorkers(page, /jobs\.worker/, () => {
      IDBObjectStore.prototype.add = () => {
        throw new DOMException("Failed to write blobs (IOError)", "DataError");
      };
    });
    await drop(page, CHAT);
    await expect(page.getByRole("alert")).toContainText("could not write to its storage, which may be full");
  });

  test("fails a restore whole", async ({ page, colleague }) => {
    await colleague.goto("/");
    await expect(colleague.getByText(/^Reads OpenAI/)).toBeVisible();
    await dropAndWait(colleague, await bulkyFile(12));
    await goTo(colleague, "Data");
    await setQuota(page, 4e6);
    await dropAndWait(page, CHAT);
    await restore(page, await downloaded(colleague, "Back up now"));
    await expect(page.getByRole("alert")).toContainText(`Nothing was restored. ${FULL}`);
    await expectOnlyChat(page);
  });

  test("refuses a label, keeps the earlier ones, and still lets a dataset be deleted", async ({ page }) => {
    await setQuota(page, 400_000);
    await dropAndWait(page, CHAT);
    await openMenu(page);
    await markGood(page, "Ana");
    await setQuota(page, 1);
    await writeNote(page, `Too long ${noise(500_000)}`);
    await expect(page.getByRole("alert")).toContainText(`The change was not saved. ${FULL}`);
    await expect(page.getByRole("alert")).toContainText("Your note: Too long");
    await page.reload();
    await expect(page.getByText("Ana: good")).toBeVisible();
    await expect(page.getByText("Too long")).toHaveCount(0);
    await deleteDataset(page, "chat.jsonl");
    await expect.poll(() => storedDatasets(page)).toBe(0);
  });
});

test.describe("an import that does not end", () => {
  test.beforeEach(async ({ page }) => {
    await dropAndWait(page, CHAT);
    await startLongImport(page);
  });

  test("is cancelled, which another tab does not take for a fault", async ({ page }) => {
    const other = await secondTab(page);
    await expect(page).toHaveURL(/dataset=/);
    await button(page, "Cancel").click();
    await expect(region(page, "Notice")).toContainText("Import cancelled");
    await expect(region(page, "Main findings")).toContainText("4 conversations");
    await expectOnlyChat(other);
    await expect(storageNotice(other)).toHaveCount(0);
  });

  test("keeps its Cancel button still as the count grows", async ({ page }) => {
    const place = await button(page, "Cancel").boundingBox();
    await expect(region(page, "Import")).toContainText(/\d\d,\d{3} conversations so far/);
    expect(await button(page, "Cancel").boundingBox()).toEqual(place);
  });

  test("is removed on the next visit", async ({ page }) => {
    await page.close();
    const next = await secondTab(page);
    await expect(storageNotice(next)).toContainText("The import of long.jsonl was interrupted");
    await expectOnlyChat(next);
  });

  test("is left alone by another tab while it lives, and removed by that tab when it dies", async ({ page }) => {
    const other = await secondTab(page);
    await expect(loaded(other)).toHaveText("4 conversations");
    expect(await storedDatasets(other)).toBe(2);
    await page.close();
    await expect(storageNotice(other)).toContainText("The import of long.jsonl was interrupted");
    await expectOnlyChat(other);
  });

  test("is left by a hidden tab for the one that the user looks at", async ({ page }) => {
    const hidden = await secondTab(page);
    await hidden.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
    await page.close();
    await expect(storageNotice(await secondTab(page))).toContainText("The import of long.jsonl was interrupted");
  });

  test("fails when its worker dies in silence", async ({ page }) => {
    await kill(page, "jobs.worker");
    await expect(page.getByRole("alert")).toContainText(/The import failed.*worker stopped.*Nothing was added/);
    await expectOnlyChat(page);
  });

  test("does not write on after the site's data is cleared", async ({ page, context }) => {
    const session = await context.newCDPSession(page);
    await session.send("Storage.clearDataForOrigin", { origin: new URL(page.url()).origin, storageTypes: "all" });
    await expect(storageNotice(page)).toContainText("This site's data was cleared");
    await expect(page.getByRole("alert").first()).toContainText(/The browser closed.*Nothing was added\.$/);
    await expect(loaded(page)).toHaveCount(0);
    expect(await storedDatasets(page)).toBe(0);
    await dropAndWait(page, CHAT);
    await expectOnlyChat(page);
  });
});

test("a re-analysis whose worker crashes says so, and can be tried again", async ({ page, context, allowed }) => {
  allowed.errors.push(/scripted crash/);
  await dropAndWait(page, CHAT);
  await inWorkers(page, /jobs\.worker/, () => {
    throw new Error("scripted crash");
  });
  // A worker that was started early would not crash.
  await page.reload();
  await changeThreshold(page);
  await expect(region(page, "Analysis")).toContainText(/could not be brought up to date.*scripted crash/);
  await context.unrouteAll();
  await button(page, "Try again").click();
  await expect(region(page, "Analysis")).toHaveCount(0);
});

test.describe("the workspace worker", () => {
  test("is started again when it dies, and the screens work without a reload", async ({ page }) => {
    await dropAndWait(page, CHAT);
    await kill(page, "workspace.worker");
    await expect(storageNotice(page)).toContainText("was started again. Your saved data is unchanged");
    await expectOnlyChat(page);
    await markGood(page, "Ana");
  });

  test("is given up on when it cannot start, until the user asks", async ({ page, context, allowed }) => {
    allowed.errors.push(/Failed to load|worker/i);
    await dropAndWait(page, CHAT);
    let starts = 0;
    await context.route(/workspace\.worker/, (route) => {
      starts++;
      return route.abort();
    });
    await kill(page, "workspace.worker");
    await expect(storageNotice(page)).toContainText(/could not be loaded.*has stopped trying/);
    expect(starts).toBe(3);
    await context.unrouteAll();
    await button(page, "Try again").click();
    await expectOnlyChat(page);
  });
});

test.describe("two tabs", () => {
  test("import in turn, and the same file in both is stored once", async ({ page }) => {
    const [second, third] = [await secondTab(page), await secondTab(page)];
    await startLongImport(third);
    for (const tab of [page, second]) {
      await drop(tab, CHAT);
      await expect(region(tab, "Import").first()).toContainText("waiting for the import in another tab");
    }
    await button(third, "Cancel").click();
    await expect(region(second, "Notice")).toContainText("1 file already imported");
    for (const tab of [page, second, third]) await expectOnlyChat(tab);
  });

  test("see each other's labels, and a dataset deleted under a replay", async ({ page }) => {
    await dropAndWait(page, CHAT);
    await openMenu(page);
    await markGood(page, "Ana");
    const other = await secondTab(page, page.url());
    await expect(other.getByText("Ana: good")).toBeVisible();
    await Promise.all([writeNote(page, "From the first tab."), writeNote(other, "From the second tab.")]);
    for (const tab of [page, other]) {
      for (const note of ["first tab", "second tab"]) await expect(region(tab, "Transcript")).toContainText(note);
    }
    await deleteDataset(other, "chat.jsonl");
    await expect(page.getByText("Its dataset was deleted")).toBeVisible();
  });

  test("leave nothing of a dataset deleted while it is analysed again", async ({ page }) => {
    // With no samples to warm up on, neither tab starts nested workers, which a test cannot reach into.
    await page.context().route(/\/sample\//, () => {});
    // Holds the job at its first read of a block until the dataset has gone.
    await inWorkers(page, /jobs\.worker/, () => {
      const read = Blob.prototype.arrayBuffer;
      Blob.prototype.arrayBuffer = async function () {
        if (this.size > 1e6) await navigator.locks.request("stall", () => {});
        return read.call(this);
      };
    });
    await dropAndWait(page, CHAT);
    await dropAndWait(page, await bulkyFile(4));
    const other = await secondTab(page);
    await button(other, "Delete bulky.jsonl").click();
    await other.evaluate(() => void navigator.locks.request("stall", () => new Promise((go) => (window.go = go))));
    await changeThreshold(page);
    const stalled = async () => (await navigator.locks.query()).pending.some(({ name }) => name === "stall");
    await expect.poll(() => other.evaluate(stalled)).toBe(true);
    await button(other, "Delete").click();
    await expect(loaded(other)).toHaveText("4 conversations");
    await other.evaluate(() => window.go());
    for (const tab of [page, other]) {
      await expect(region(tab, "Analysis").or(tab.getByRole("alert"))).toHaveCount(0);
      await expectOnlyChat(tab);
    }
  });

  test("an older release stops when a newer one upgrades the store, and never writes to it", async ({ page }) => {
    await dropAndWait(page, CHAT);
    await page.evaluate(() => {
      indexedDB.open("turnscope", 9990).onsuccess = ({ target }) => target.result.close();
    });
    await expect(storageNotice(page)).toContainText("A newer Turnscope in another tab has upgraded the stored data");
    await button(page, "Reload").click();
    await expect(page.getByRole("complementary", { name: "Unsaved" })).toContainText("stored by a newer Turnscope");
    await dropAndWait(page, fixture("reading/broken-line.jsonl"));
    await expect(loaded(page)).toHaveText("2 conversations");
    expect(await storedDatasets(page)).toBe(1);
  });
});
