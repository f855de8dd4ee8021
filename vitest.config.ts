import { defineConfig } from "vitest/config";
import { SlowestFirst } from "./testing/slowest-first.ts";

const exclude = ["node_modules", ".next", ".cache", "dist", "data"];

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    sequence: { sequencer: SlowestFirst, setupFiles: "list" },
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["**/*.test.ts"],
          exclude: [...exclude, "**/*.db.test.ts", "**/*.cluster.test.ts"],
          setupFiles: "testing/fresh-modules.ts",
          testTimeout: 60_000,
        },
      },
      {
        extends: true,
        test: {
          name: "database",
          include: ["**/*.db.test.ts"],
          exclude,
          globalSetup: "testing/start-postgres.ts",
          setupFiles: ["testing/fresh-modules.ts", "testing/fresh-database.ts"],
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      {
        extends: true,
        test: {
          name: "cluster",
          include: ["**/*.cluster.test.ts"],
          exclude,
          globalSetup: ["testing/start-postgres.ts", "testing/start-seaweed.ts"],
          setupFiles: ["testing/fresh-modules.ts", "testing/fresh-database.ts"],
          testTimeout: 180_000,
          hookTimeout: 120_000,
        },
      },
    ],
  },
});
