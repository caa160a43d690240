import { once } from "node:events";
import { createServer } from "node:net";
import { expect, test } from "@playwright/test";
import { launch } from "puppeteer-core";
import { onPath } from "../scripts/chromium.ts";
import { fixture, serve } from "./command.ts";

const executablePath = process.env.FIREFOX || onPath(["firefox-esr", "firefox"]);

/** Firefox calls home as it starts. All but loopback goes to a proxy that hangs up, with no way round it. */
const withoutNetwork = (port) => ({
  "network.proxy.type": 1,
  "network.proxy.http": "127.0.0.1",
  "network.proxy.http_port": port,
  "network.proxy.ssl": "127.0.0.1",
  "network.proxy.ssl_port": port,
  "network.proxy.failover_direct": false,
  "network.proxy.allow_bypass": false,
  "network.dns.disabled": true,
  "network.trr.mode": 5,
});

const LAST_TURN = "article[aria-label='Turn 4']";
const press = (page, selector) => page.locator(selector).click();
const shows = (page, within, text) => page.waitForSelector(`${within} ::-p-text(${text})`);

// Playwright drives only its own build of Firefox. Puppeteer drives the one that people have.
test("import, review and share in Firefox (needs it on PATH or in FIREFOX, skipped without)", async () => {
  test.skip(!executablePath, "Firefox is not installed");
  const proxy = createServer((socket) => socket.destroy());
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const server = await serve();
  const errors = [];
  let browser;
  const newcomer = async (address) => {
    const page = await (await browser.createBrowserContext()).newPage();
    page.on("pageerror", (error) => errors.push(String(error)));
    await page.goto(address);
    return page;
  };
  try {
    const extraPrefsFirefox = withoutNetwork(proxy.address().port);
    const defaultViewport = { width: 1280, height: 800 };
    browser = await launch({ browser: "firefox", executablePath, extraPrefsFirefox, defaultViewport });
    const ana = await newcomer(server.url);
    await (await ana.waitForSelector("input[type=file]")).uploadFile(fixture("chat.jsonl"));
    await press(ana, "a[aria-label^='Middle-turn neglect · Turn: 4']");
    await press(ana, ".list-scroller ::-p-text(dinner menu)");
    await press(ana, `${LAST_TURN} button::-p-text(Confirm)`);
    await ana.locator("dialog input").fill("Ana");
    await ana.keyboard.press("Enter");
    await shows(ana, LAST_TURN, "Confirmed by Ana");
    await press(ana, "button::-p-text(Share…)");
    const link = await ana.waitForFunction(() =>
      [...document.querySelectorAll("dialog input")].map(({ value }) => value).find((one) => one.includes("#/share/")),
    );

    const bo = await newcomer(await link.jsonValue());
    await shows(bo, LAST_TURN, "Confirmed by Ana");
    await press(bo, "button::-p-text(Keep it)");
    await shows(bo, LAST_TURN, "Reject");
    await bo.reload();
    await shows(bo, ".header", "1 conversation");
    await shows(bo, LAST_TURN, "Confirmed by Ana");
    expect(errors).toEqual([]);
  } finally {
    await browser?.close();
    server.stop();
    proxy.close();
  }
});
