import { readdirSync, readFileSync, utimesSync } from "node:fs";
import path from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { scratchFolder } from "@/testing/make-video";
import { config } from "../config";
import { withCachedCopy } from "./cache";

const home = scratchFolder();
let downloads: string[];

beforeEach(({ task }) => {
  downloads = [];
  vi.stubEnv("UNDERTONE_DATA", path.join(home, task.id));
  vi.stubEnv("UNDERTONE_CACHE_GB", String(25 / 1e9));
});

function use<T>(name: string, work: (file: string) => Promise<T>, bytes = 10): Promise<T> {
  async function* read() {
    downloads.push(name);
    yield Buffer.from(name.repeat(bytes));
    if (name === "x") throw new Error("The line broke.");
  }
  return withCachedCopy(name, read, work);
}

const contentOf = (name: string, bytes?: number) =>
  use(name, async (file) => readFileSync(file, "utf8"), bytes);
const cached = () => readdirSync(config.cacheFolder).sort();

test("callers at once share a download, and the longest unused copy makes room", async () => {
  expect(await Promise.all([contentOf("a"), contentOf("a")])).toEqual(["aaaaaaaaaa", "aaaaaaaaaa"]);
  await contentOf("b");
  utimesSync(path.join(config.cacheFolder, "a"), 1, 1);
  utimesSync(path.join(config.cacheFolder, "b"), 2, 2);
  await contentOf("a");
  await contentOf("c");
  expect([cached(), downloads]).toEqual([
    ["a", "c"],
    ["a", "b", "c"],
  ]);
});

test("a copy in use outlasts the limit, and one above the limit stays until the next comes", async () => {
  await use("a", async (file) => {
    await contentOf("b", 40);
    expect([cached(), readFileSync(file, "utf8")]).toEqual([["a", "b"], "aaaaaaaaaa"]);
  });
  await contentOf("c");
  expect(cached()).toEqual(["c"]);
});

test("half a download is not kept", async () => {
  await contentOf("a");
  await expect(contentOf("x")).rejects.toThrow("The line broke.");
  expect([cached(), readdirSync(path.join(config.mediaFolder, "incoming"))]).toEqual([["a"], []]);
});
