import { existsSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { scratchFolder } from "@/testing/make-video";
import { keepFile, mediaPath, withTemporaryFile, writeHashed } from "./storage";

const data = scratchFolder();
vi.stubEnv("UNDERTONE_DATA", data);
const incoming = path.join(data, "media", "incoming");
const SHA_256_OF_ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

async function* chunksOf(...parts: (string | Error)[]) {
  for (const part of parts) {
    if (part instanceof Error) throw part;
    yield Buffer.from(part);
  }
}

const store = (...parts: (string | Error)[]) =>
  withTemporaryFile(async (file) => keepFile(await writeHashed(file, chunksOf(...parts))));

test("the same bytes are stored once under their hash, also when they arrive together", async () => {
  await Promise.all([store("abc"), store("a", "bc"), store("ab", "c")]);
  expect(readFileSync(mediaPath(SHA_256_OF_ABC), "utf8")).toBe("abc");
  expect(readdirSync(path.dirname(mediaPath(SHA_256_OF_ABC)))).toEqual([SHA_256_OF_ABC]);
  expect(readdirSync(incoming)).toEqual([]);
});

test("a stream that breaks leaves nothing behind", async () => {
  const before = readdirSync(data, { recursive: true });
  await expect(store("half", new Error("connection lost"))).rejects.toThrow("connection lost");
  expect(readdirSync(data, { recursive: true })).toEqual(before);
});

test("what a killed process left is cleared away, but not another process's upload", async () => {
  const [old, busy] = [path.join(incoming, "old"), path.join(incoming, "busy")];
  for (const file of [old, busy]) writeFileSync(file, "x");
  utimesSync(old, 0, 0);
  await store("def");
  expect([existsSync(old), existsSync(busy)]).toEqual([false, true]);
});

test("only a hash names a stored file", () => {
  expect(() => mediaPath("../secret")).toThrow("not a SHA-256");
});
