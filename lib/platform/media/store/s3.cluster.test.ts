import { randomBytes } from "node:crypto";
import { buffer } from "node:stream/consumers";
import pLimit from "p-limit";
import { expect, inject, test } from "vitest";
import { z } from "zod";
import { isOutage } from "@/lib/platform/jobs/outage";
import { setS3, useBucket } from "@/testing/bucket";
import { startRelay } from "@/testing/relay";
import { sha256, storedKeys, testStoreContract } from "@/testing/store-contract";
import { mediaStore } from "./current";
import { S3Client } from "./s3-client";
import { PART_BYTES } from "./s3-multipart";
import { s3Settings } from "./s3-settings";
import { tryStore } from "./try-store";

useBucket();
testStoreContract();

test("a list goes on past the thousand files of a page", async () => {
  const keys = Array.from({ length: 1001 }, (_, n) => `ab/${n}`);
  await pLimit(8).map(keys, (key) => mediaStore().write(key, []));
  expect(await storedKeys()).toEqual(keys.toSorted());
});

test("a large file goes out part by part, and one that fails leaves no parts to pay for", async () => {
  const settings = s3Settings()!;
  const schema = z.object({ ListMultipartUploadsResult: z.object({ Upload: z.unknown().optional() }) });
  const unfinished = async () =>
    (
      await new S3Client(settings).xml(
        { method: "GET", query: { uploads: "", prefix: settings.prefix } },
        schema,
      )
    ).ListMultipartUploadsResult.Upload;
  async function* breaking() {
    yield Buffer.alloc(PART_BYTES);
    expect(await unfinished()).toMatchObject({ Key: `${settings.prefix}ab/large` });
    throw new Error("The source broke.");
  }
  await expect(mediaStore().write("ab/large", breaking())).rejects.toThrow("The source broke.");
  expect(await unfinished()).toBeUndefined();
});

test("a read goes on from where its connection broke, but never into another file", async () => {
  const bytes = randomBytes(3_000_000);
  await mediaStore().write("ab/film", [bytes]);
  const relay = await startRelay(inject("seaweed")!.endpoint);
  setS3({ ENDPOINT: relay.origin });
  relay.cutsAfterBytes = 700_000;
  expect(sha256(await buffer(mediaStore().read("ab/film")))).toBe(sha256(bytes));
  expect(relay.connections).toBeGreaterThan(3);

  const reading = mediaStore().read("ab/film");
  await reading.next();
  await mediaStore().write("ab/film", [randomBytes(bytes.length)]);
  await expect(buffer(reading)).rejects.toThrow("changed while it was being read");
});

test.each([
  [{ SECRET_ACCESS_KEY: "wrong-secret" }, "The secret key does not fit"],
  [{ ACCESS_KEY_ID: "nobody" }, "does not know this access key"],
  [{ BUCKET: "elsewhere" }, "no such bucket"],
])("%j is told plainly, and is no missing file", async (settings, cause) => {
  setS3(settings);
  const store = mediaStore();
  for (const attempt of [() => store.find("ab/c"), () => buffer(store.read("ab/c")), () => storedKeys()]) {
    const error = await attempt().catch((thrown) => thrown);
    expect(error).toMatchObject({ code: "unavailable", message: expect.stringContaining(cause) });
    expect([isOutage(error), error.message.includes(process.env.UNDERTONE_S3_SECRET_ACCESS_KEY)]).toEqual([
      false,
      false,
    ]);
  }
});

test("a trial leaves nothing behind, and shows a key that may not write", async () => {
  await tryStore(mediaStore());
  expect(await storedKeys()).toEqual([]);
  const { accessKeyId, secretAccessKey } = inject("seaweed")!.readOnly;
  setS3({ ACCESS_KEY_ID: accessKeyId, SECRET_ACCESS_KEY: secretAccessKey });
  await expect(tryStore(mediaStore())).rejects.toThrow("needs the right to list, read, write and delete");
});
