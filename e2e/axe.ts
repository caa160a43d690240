import AxeBuilder from "@axe-core/playwright";
import { expect } from "./workbench.ts";

export async function checkAccessible(page, ready) {
  await expect(ready).toBeVisible();
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
  const { violations } = await new AxeBuilder({ page }).options({ resultTypes: ["violations"] }).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}

/** What reaches past the screen's edge, other than inside a box that scrolls or clips it, such as a wide table's. */
export function offScreen() {
  const isOff = (element) => {
    const { left, right, width } = element.getBoundingClientRect();
    return width > 1 && (left < -1 || right > innerWidth + 1);
  };
  const isHeld = ({ parentElement: box }) =>
    !box.matches("main, body") && (getComputedStyle(box).overflowX !== "visible" || isHeld(box));
  return [...document.querySelectorAll("#root *")]
    .filter((one) => one.checkVisibility() && isOff(one) && !isOff(one.parentElement) && !isHeld(one))
    .map(({ outerHTML }) => outerHTML.slice(0, 150));
}

export async function checkOnAPhone(page) {
  const wide = page.viewportSize();
  await page.setViewportSize({ width: 390, height: 800 });
  await expect.poll(() => page.evaluate(offScreen)).toEqual([]);
  await page.setViewportSize(wide);
}
