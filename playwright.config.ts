import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "e2e",
  // Each has a server of its own, and most of a test is spent waiting for it.
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 30_000,
    navigationTimeout: 30_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: process.env.UNDERTONE_CHROMIUM },
  },
  projects: [{ name: "postgres" }, { name: "pglite", testMatch: "pipeline.spec.ts", grep: /@main/ }],
});
