import { isTyping } from "../ui/keys.ts";

const SCROLL_KEYS = ["ArrowUp", "ArrowDown", "PageUp", "PageDown", "Home", "End", " "];
/** What a screen scrolls by, where that is not the screen itself. */
const SCROLLERS = ".transcript, .replay-tab, .list-scroller";

const scrolls = (element: Element | null): boolean =>
  element !== null &&
  ((element.scrollHeight > element.clientHeight && getComputedStyle(element).overflowY === "auto") ||
    scrolls(element.parentElement));

/**
 * The page itself never scrolls, so these keys would do nothing until the focus had reached the part that does. The
 * focus is moved there first, and the browser then scrolls as it always does.
 */
export function focusScroller(event: KeyboardEvent): void {
  const { key, target } = event;
  if (!SCROLL_KEYS.includes(key) || event.defaultPrevented || isTyping(event) || !(target instanceof Element)) return;
  const keepsKey = key === " " ? "button, input, summary" : "input[type=range]";
  if (target.matches(keepsKey) || target.closest("dialog, .popover-panel") || scrolls(target)) return;
  const scroller = document.querySelector<HTMLElement>(SCROLLERS) ?? document.querySelector("main");
  if (scroller && !scroller.hasAttribute("tabindex")) scroller.tabIndex = -1;
  scroller?.focus({ preventScroll: true });
}
