import { modelServer } from "../tests/model-server.ts";
import { fixture, serve } from "./command.ts";
import {
  downloaded,
  inWorkers,
  kill,
  markGood,
  openMenu,
  restore,
  startLongImport,
  storageNotice,
  storedDatasets,
} from "./storage.ts";
import { button, dropAndWait, expect, goTo, loaded, openSample, region, startJudge, test } from "./workbench.ts";

const CHAT = fixture("chat.jsonl");
const unsaved = (page) => page.getByRole("complementary", { name: "Unsaved" });

const REFUSALS = {
  "is absent": () => Object.defineProperty(globalThis, "indexedDB", { value: undefined }),
  "fails to open": () => {
    indexedDB.open = () => {
      const request = { error: new DOMException("refused", "InvalidStateError") };
      setTimeout(() => request.onerror(new Event("error")));
      return request;
    };
  },
  "throws, as localStorage does": () => {
    const refuse = () => {
      throw new DOMException("refused", "SecurityError");
    };
    indexedDB.open = refuse;
    Object.defineProperty(globalThis, "localStorage", { get: refuse });
  },
};

async function refuse(page, refusal = REFUSALS["is absent"]) {
  await page.addInitScript(refusal);
  await page.reload();
  await expect(unsaved(page)).toContainText("does not let Turnscope store data");
}

for (const [how, refusal] of Object.entries(REFUSALS)) {
  test(`where IndexedDB ${how}, data opens unsaved and takes labels`, async ({ page }) => {
    await refuse(page, refusal);
    await dropAndWait(page, CHAT);
    await button(page, "Switch to the dark theme").click();
    await openMenu(page);
    await markGood(page, "Ana");
    await expect(unsaved(page)).toBeVisible();
  });
}

/** As in Safari's private windows. */
function refuseBlobs() {
  for (const write of ["add", "put"]) {
    const original = IDBObjectStore.prototype[write];
    IDBObjectStore.prototype[write] = function (value) {
      if (!(value.source instanceof Blob)) return original.call(this, value);
      throw new DOMException("Error preparing Blob/File data to be stored in object store", "UnknownError");
    };
  }
}

test.describe("in a browser that is not known to be Chromium", () => {
  test.use({ userAgent: "Safari" });

  for (const [what, refusal] of Object.entries({ "the database": REFUSALS["fails to open"], Blobs: refuseBlobs })) {
    test(`where only workers are refused ${what}, data opens unsaved`, async ({ page }) => {
      await inWorkers(page, /\.worker-/, refusal);
      await page.reload();
      await dropAndWait(page, CHAT);
      await expect(unsaved(page)).toBeVisible();
    });
  }

  test("a store that works is used, and the trial leaves nothing in it", async ({ page }) => {
    await dropAndWait(page, CHAT);
    expect(await storedDatasets(page)).toBe(1);
    await expect(unsaved(page)).toHaveCount(0);
  });
});

test("unsaved data shows on every screen, exports, backs up, and warns before it is lost", async ({ page }) => {
  await refuse(page);
  await openSample(page);
  const total = await loaded(page).textContent();
  await goTo(page, "Accuracy");
  await expect(region(page, "Reliability spread").locator("a.mark")).toHaveCount(17);
  for (const screen of ["Data", "Review", "Settings", "Conversations"]) {
    await goTo(page, screen);
    await expect(page.getByRole("heading").first()).toBeVisible();
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
  await button(page, "Export").click();
  const lines = String(await downloaded(page, "Annotated JSONL")).match(/\n/g);
  expect(`${lines.length.toLocaleString("en-US")} conversations`).toBe(total);
  await page.keyboard.press("Escape");
  const backup = await downloaded(page, "Back up now");

  const warnings = [];
  page.on("dialog", (dialog) => warnings.push(dialog.type()) && dialog.accept());
  await page.reload();
  expect(warnings).toEqual(["beforeunload"]);
  await expect(page.getByText("No conversations yet")).toBeVisible();
  await restore(page, backup);
  await goTo(page, "Overview");
  await expect(region(page, "Main findings")).toContainText(total);
});

test("an unsaved import is cancelled, and a dead worker's loss is owned up to", async ({ page }) => {
  await refuse(page);
  await dropAndWait(page, CHAT);
  await startLongImport(page);
  await button(page, "Cancel").click();
  await expect(region(page, "Notice")).toContainText("Import cancelled");
  await dropAndWait(page, fixture("reading/broken-line.jsonl"));
  await expect(loaded(page)).toHaveText("6 conversations");
  await kill(page, "workspace.worker");
  await expect(storageNotice(page)).toContainText("The unsaved data went with it");
  await dropAndWait(page, CHAT);
  await expect(loaded(page)).toHaveText("4 conversations");
});

test("the judge reads unsaved data", async ({ page, allowed }) => {
  const model = await modelServer(() => ({ content: { findings: [] } }));
  try {
    allowed.urls.push(model.url);
    await refuse(page);
    await dropAndWait(page, CHAT);
    await goTo(page, "Conversations");
    await startJudge(page, model.url);
    await expect(page.getByText("A model judge has read 4 of these 4")).toBeVisible();
  } finally {
    model.stop();
  }
});

test("the command's files come back after a reload", async ({ page, allowed }) => {
  const server = await serve([CHAT]);
  try {
    allowed.urls.push(server.url);
    await refuse(page);
    page.on("dialog", (dialog) => dialog.accept());
    await page.goto(server.printed);
    await expect(loaded(page)).toHaveText("4 conversations");
    await page.reload();
    await expect(loaded(page)).toHaveText("4 conversations");
  } finally {
    await page.close();
    server.stop();
  }
});
