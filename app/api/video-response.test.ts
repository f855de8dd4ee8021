import { expect, test, vi } from "vitest";
import { mediaStore } from "@/lib/platform/media/store/current";
import { scratchFolder } from "@/testing/make-video";
import { videoResponse } from "./video-response";

const SIZE = 1_200_000;
const bytes = Buffer.from(Uint8Array.from({ length: SIZE }, (_, at) => at % 251));
const video = { key: "ab/video", bytes: SIZE, hash: "abc", contentType: "video/mp4" };
vi.stubEnv("UNDERTONE_DATA", scratchFolder());
await mediaStore().write(video.key, [bytes]);

const get = async (headers: Record<string, string>) =>
  videoResponse(new Request("http://localhost/", { headers }), video);

test.each([
  ["bytes=0-1", 0, 1],
  ["bytes=100-", 100, SIZE - 1],
  ["bytes=-500", SIZE - 500, SIZE - 1],
  ["bytes=-9999999", 0, SIZE - 1],
  ["bytes=600000-9999999", 600_000, SIZE - 1],
])("%s gives exactly those bytes", async (range, start, end) => {
  const response = await get({ range });
  expect(response.status).toBe(206);
  expect(response.headers.get("content-range")).toBe(`bytes ${start}-${end}/${SIZE}`);
  expect(response.headers.get("content-length")).toBe(String(end - start + 1));
  expect(Buffer.from(await response.arrayBuffer()).equals(bytes.subarray(start, end + 1))).toBe(true);
});

test.each<Record<string, string>>([
  {},
  { range: "frames=1-2" },
  { range: "bytes=0-1,9-10" },
  { range: "bytes=0-1", "if-range": '"another"' },
])("%j gives the whole file, for the viewer's cache alone", async (headers) => {
  const response = await get(headers);
  expect(response.status).toBe(200);
  expect(response.headers.get("cache-control")).toMatch(/^private/);
  expect(response.headers.get("x-content-type-options")).toBe("nosniff");
  expect(Buffer.from(await response.arrayBuffer()).equals(bytes)).toBe(true);
});

test("a range past the end is 416, with the size", async () => {
  const response = await get({ range: `bytes=${SIZE}-` });
  expect([response.status, response.headers.get("content-range")]).toEqual([416, `bytes */${SIZE}`]);
});

test("a copy that is still good is not sent again", async () => {
  const etag = (await get({})).headers.get("etag")!;
  expect((await get({ "if-none-match": etag })).status).toBe(304);
});

test("a seek may abandon a response in the middle of a read", async () => {
  const reader = (await get({})).body!.getReader();
  await reader.read();
  const pending = reader.read();
  await reader.cancel();
  expect((await pending).done).toBe(true);
});

test("a file that goes from the store meanwhile fails the response, and does not end it early", async () => {
  const response = videoResponse(new Request("http://localhost/"), { ...video, key: "ab/gone" });
  await expect(response.arrayBuffer()).rejects.toThrow("missing from the data folder");
});
