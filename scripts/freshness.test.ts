import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { isFresh, packagesAreInstalled, rebuild } from "./freshness.mjs";

let root: string;

function write(name: string, content: unknown) {
  fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
  fs.writeFileSync(path.join(root, name), JSON.stringify(content));
}

const freshness = () => ({ cli: isFresh(root, "cli"), site: isFresh(root, "site") });

beforeEach(async () => {
  root = fs.mkdtempSync(path.join(os.tmpdir(), "undertone-checkout-"));
  for (const name of ["lib/a.ts", "cli/main.ts", "app/page.tsx"]) write(name, "first");
  await rebuild(root, "cli", async () => write("dist/main.js", "built"));
  await rebuild(root, "site", async () => write(".next/BUILD_ID", "built"));
});

afterEach(() => fs.rmSync(root, { recursive: true }));

test.each([
  ["lib/a.ts", { cli: false, site: false }],
  ["cli/main.ts", { cli: false, site: true }],
  ["app/new/page.tsx", { cli: true, site: false }],
  ["package-lock.json", { cli: false, site: false }],
  ["lib/a.db.test.ts", { cli: true, site: true }],
  ["docs/running.md", { cli: true, site: true }],
  ["app/.DS_Store", { cli: true, site: true }],
  ["lib/platform/database/generated/client.ts", { cli: true, site: true }],
])("a change to %s leaves fresh only what is not built from it", (name, expected) => {
  write(name, "second");
  expect(freshness()).toEqual(expected);
});

test("content and names count, and times do not", () => {
  fs.utimesSync(path.join(root, "lib/a.ts"), new Date(0), new Date(0));
  expect(freshness()).toEqual({ cli: true, site: true });
  fs.renameSync(path.join(root, "lib/a.ts"), path.join(root, "lib/b.ts"));
  expect(freshness()).toEqual({ cli: false, site: false });
});

test("a deleted build, a failed one and one overtaken by an edit are stale", async () => {
  fs.rmSync(path.join(root, ".next"), { recursive: true });
  await expect(rebuild(root, "cli", () => Promise.reject(new Error("broken")))).rejects.toThrow("broken");
  expect(freshness()).toEqual({ cli: false, site: false });
  await rebuild(root, "cli", async () => write("cli/main.ts", "edited meanwhile"));
  expect(isFresh(root, "cli")).toBe(false);
});

test("packages are installed when npm's record has each locked version, optional ones aside", () => {
  const lock = (version: string) => ({ "node_modules/a": { version } });
  const optional = { "node_modules/for-macos": { version: "1.0.0", optional: true } };
  write("package-lock.json", { packages: { "": {}, ...lock("2.0.0"), ...optional } });
  expect(packagesAreInstalled(root)).toBe(false);
  for (const [packages, expected] of [
    [{}, false],
    [lock("1.0.0"), false],
    [lock("2.0.0"), true],
  ]) {
    write("node_modules/.package-lock.json", { packages });
    expect(packagesAreInstalled(root)).toBe(expected);
  }
});
