import path from "node:path";
import { defineConfig } from "vitest/config";

const root = path.join(import.meta.dirname, "..", "..");

// Apart from the tests' own, so that no run of the tests can rewrite what they are held against.
export default defineConfig({
  root,
  resolve: { alias: { "@": root } },
  test: {
    include: ["testing/compatibility/write-fixtures.ts"],
    globalSetup: "testing/start-postgres.ts",
    setupFiles: "testing/fresh-database.ts",
    testTimeout: 120_000,
  },
});
