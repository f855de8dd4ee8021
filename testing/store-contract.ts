import { createHash, randomBytes } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { buffer, text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { withTemporaryFile } from "@/lib/platform/media/scratch";
import { mediaStore } from "@/lib/platform/media/store/current";
import { PART_BYTES } from "@/lib/platform/media/store/s3-multipart";
import { STORE_MARK } from "@/lib/platform/media/store/store";

export const sha256 = (bytes: Uint8Array) => createHash("sha256").update(bytes).digest("hex");

export async function storedKeys(folder?: string): Promise<string[]> {
  const keys: string[] = [];
  for await (const { key } of mediaStore().list(folder)) keys.push(key);
  return keys.sort();
}

function* inChunks(bytes: Buffer, size: number) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

/** What every media store does. The caller gives each test an empty one. */
export function testStoreContract(): void {
  test("a file is written, found, read in any range, replaced and removed", async () => {
    const store = mediaStore();
    const key = "derived/ab/ab.2x32-1e+21.mjpeg";
    await store.write(key, [Buffer.from("01234"), Buffer.alloc(0), Buffer.from("56789")]);
    const found = await store.find(key);
    expect(found).toMatchObject({ key, bytes: 10 });
    expect(Math.abs(found!.modifiedMs - Date.now())).toBeLessThan(600_000);
    const part = (start: number, end: number) => text(store.read(key, { start, end }));
    expect(await Promise.all([part(0, 1), part(3, 7), part(8, 99), part(4, 4), part(10, 12)])).toEqual([
      "0",
      "3456",
      "89",
      "",
      "",
    ]);
    await store.write(key, [Buffer.from("new")]);
    expect(await text(store.read(key))).toBe("new");

    await store.remove(key);
    await store.remove(key);
    expect(await store.find(key)).toBeUndefined();
    await expect(text(store.read(key))).rejects.toMatchObject({ code: "not_found" });
  });

  test.each([0, PART_BYTES, 2 * PART_BYTES + 1])("%i bytes come back as they were", async (size) => {
    const [store, bytes] = [mediaStore(), randomBytes(size)];
    await store.write("ab/streamed", inChunks(bytes, 1_000_003));
    expect((await store.find("ab/streamed"))?.bytes).toBe(size);
    expect(sha256(await buffer(store.read("ab/streamed")))).toBe(sha256(bytes));
    const [start, end] = [PART_BYTES - 5, PART_BYTES + 5];
    expect(await buffer(store.read("ab/streamed", { start, end }))).toEqual(bytes.subarray(start, end));
  });

  test("a temporary file is moved in", async () => {
    await withTemporaryFile(async (file) => {
      await writeFile(file, "moved");
      await mediaStore().moveIn("ab/moved", file);
    });
    expect(await text(mediaStore().read("ab/moved"))).toBe("moved");
  });

  test.each([1, PART_BYTES + 1])("a source that breaks after %i bytes changes nothing", async (size) => {
    function* breaking() {
      yield Buffer.alloc(size);
      throw new Error("The source broke.");
    }
    const store = mediaStore();
    await store.write("ab/old", [Buffer.from("old")]);
    for (const key of ["ab/old", "ab/new"])
      await expect(store.write(key, breaking())).rejects.toThrow("source broke");
    expect([await storedKeys(), await text(store.read("ab/old"))]).toEqual([["ab/old"], "old"]);
  });

  test("a list has the files of one folder or of all, but no temporary file and not the store's mark", async () => {
    const keys = ["ab/1", "abc/2", "derived/ab/3"];
    for (const key of [...keys, STORE_MARK]) await mediaStore().write(key, [Buffer.from(key)]);
    await withTemporaryFile(async (file) => {
      await writeFile(file, "x");
      expect(await storedKeys()).toEqual(keys);
    });
    expect([await storedKeys("derived"), await storedKeys("none")]).toEqual([["derived/ab/3"], []]);
    const listed = [];
    for await (const file of mediaStore().list("ab")) listed.push(file);
    expect(listed).toMatchObject([{ key: "ab/1", bytes: 4 }]);
  });

  test.each(["../secret", "/ab", "ab//c", "ab/.", "a b", ""])("%j is no key", async (key) => {
    const store = mediaStore();
    for (const attempt of [
      store.find(key),
      store.write(key, []),
      store.remove(key),
      text(store.read(key)),
    ].map((each) => each.catch(String))) {
      expect(await attempt).toContain("not the key");
    }
  });
}
