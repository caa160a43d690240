import type { Page } from "@playwright/test";

/** Something on the screen: an element whose text matches `text` and is not `unlike`, or the absence of one. */
export interface Sight {
  selector: string;
  text?: string;
  unlike?: string;
  absent?: boolean;
}

const PATIENCE_MS = 30_000;

/** Runs in the page. Gives the time on its clock at which the first frame with all the sights had been painted. */
function watch({ sights, timeout }: { sights: Sight[]; timeout: number }): { shown: Promise<number> } {
  const textOf = (selector: string): string | undefined => document.querySelector(selector)?.textContent ?? undefined;
  const isMet = ({ selector, text = "", unlike, absent }: Sight): boolean => {
    const found = textOf(selector);
    return found === undefined ? absent === true : !absent && found !== unlike && new RegExp(text).test(found);
  };
  const shown = new Promise<number>((resolve, reject) => {
    const changes = new MutationObserver(check);
    const timer = setTimeout(() => {
      const unmet = sights.find((sight) => !isMet(sight));
      fail(`timed out waiting for ${JSON.stringify(unmet)}, and saw ${unmet && textOf(unmet.selector)?.slice(0, 80)}`);
    }, timeout);
    function stop(): void {
      changes.disconnect();
      clearTimeout(timer);
    }
    function fail(cause: string): void {
      stop();
      reject(new Error(cause));
    }
    function check(): void {
      const alert = textOf("[role=alert]");
      if (alert) fail(`the page says: ${alert}`);
      else if (sights.every(isMet)) {
        stop();
        // A message posted from an animation frame is handled once that frame is painted.
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now());
        requestAnimationFrame(() => port2.postMessage(null));
      }
    }
    changes.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
    check();
  });
  return { shown };
}

/** A time on the page's clock, to be asked for once it has come. */
export type Moment = () => Promise<number>;

export async function watchFor(page: Page, sights: Sight[], timeout = PATIENCE_MS): Promise<Moment> {
  const watching = await page.evaluateHandle(watch, { sights, timeout });
  return () => watching.evaluate(({ shown }) => shown);
}

export async function whenShown(page: Page, sights: Sight[], timeout?: number): Promise<number> {
  return (await watchFor(page, sights, timeout))();
}

/** Does the action, and gives the time at which the browser received its first event of that type. */
export async function whenInput(page: Page, type: string, act: () => Promise<unknown>): Promise<number> {
  const heard = await page.evaluateHandle((name) => {
    const times: number[] = [];
    addEventListener(name, ({ timeStamp }) => times.push(timeStamp), { capture: true, once: true });
    return times;
  }, type);
  await act();
  const [time] = await heard.jsonValue();
  if (time === undefined) throw new Error(`the page got no ${type} event`);
  return time;
}

/** From an action's input event to the frame that shows its result. */
export async function timeAction(
  page: Page,
  type: string,
  act: () => Promise<unknown>,
  result: Sight[],
): Promise<number> {
  const shown = await watchFor(page, result);
  const start = await whenInput(page, type, act);
  const time = (await shown()) - start;
  if (time <= 0) throw new Error("the result was on the screen before the action");
  return time;
}
