import { defineConfig } from "@playwright/test";
import { executablePath } from "./scripts/chromium.ts";

export default defineConfig({
  testDir: "e2e",
  // With no Chromium of the user's, Playwright's own is downloaded.
  globalSetup: executablePath ? undefined : "./e2e/install-browser.ts",
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  // The retry only tells a flaky test from a broken one: both fail the run.
  retries: process.env.CI ? 1 : 0,
  failOnFlakyTests: true,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // A service worker would answer the requests that tests intercept. The offline test allows it.
  use: {
    serviceWorkers: "block",
    viewport: { width: 1280, height: 800 },
    actionTimeout: 20_000,
    launchOptions: { executablePath },
  },
});
