import { defineConfig } from "@playwright/test";

/** The same pages from fewer processes, and with no graphics card imitated in software. */
const LEAN_CHROMIUM = [
  "--disable-gpu",
  "--disable-software-rasterizer",
  "--in-process-gpu",
  "--disable-site-isolation-trials",
  "--num-raster-threads=1",
  "--disable-audio-output",
];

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
    launchOptions: { executablePath: process.env.UNDERTONE_CHROMIUM, args: LEAN_CHROMIUM },
  },
  // PGlite's one long test comes first, so that the run does not end with it alone.
  projects: [{ name: "pglite", testMatch: "pipeline.spec.ts", grep: /@main/ }, { name: "postgres" }],
});
