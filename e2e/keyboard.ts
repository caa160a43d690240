import { expect } from "./workbench.ts";

/** More than this between two steps of a job is a fault of the page. */
const MOST_TABS = 40;

/** Moves the focus there by Tab alone. */
export async function tabTo(target, key = "Tab") {
  await expect(target).toBeVisible();
  const isFocused = () => target.evaluate((element) => element === document.activeElement);
  for (let pressed = 0; pressed < MOST_TABS && !(await isFocused()); pressed++) await target.page().keyboard.press(key);
  await expect(target).toBeFocused({ timeout: 1000 });
}

export async function activate(target, key) {
  await tabTo(target, key);
  await target.page().keyboard.press("Enter");
}

/** Runs a command from the palette. */
export async function command(page, words) {
  await page.keyboard.press("Control+k");
  await expect(page.getByLabel("Find a command")).toBeFocused();
  await enter(page, words);
}

export async function enter(page, text) {
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

/** Only the system's own file dialog is stood in for. */
export async function add(page, what, path) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), command(page, `add ${what}`)]);
  await chooser.setFiles(path);
  await expect(
    page
      .getByRole("region", { name: /^(Main findings|Why runs failed)$/ })
      .getByRole("listitem")
      .first(),
  ).toBeVisible({
    timeout: 90_000,
  });
}
