import { readFileSync } from "node:fs";
import path from "node:path";
import { NextRequest } from "next/server";
import { expect, test, vi } from "vitest";
import { OPERATOR } from "@/lib/team/access";
import { projectWithClips } from "@/testing/intake";
import { makeVideo, scratchFolder } from "@/testing/make-video";
import type { Endpoint } from "./endpoint";
import { GET as getVideo } from "./v1/items/[itemId]/video/route";
import { POST as postChains } from "./v1/projects/[projectId]/chains/route";
import { POST as postSubtitles } from "./v1/projects/[projectId]/subtitles/route";
import { POST as postVideo } from "./v1/projects/[projectId]/videos/route";

vi.mock("@/lib/team/sessions", () => ({ actorOfRequest: () => Promise.resolve(OPERATOR) }));

const video = makeVideo(path.join(scratchFolder(), "a.mp4"));
const mp4 = readFileSync(video);

async function post(route: Endpoint, projectId: string, query: Record<string, string>, body?: BodyInit) {
  const url = `http://localhost/?${new URLSearchParams(query)}`;
  const request = new NextRequest(url, { method: "POST", body, duplex: "half" });
  const response = await route(request, { params: Promise.resolve({ projectId }) });
  return { status: response.status, ...(await response.json()) };
}

test("a video, its subtitles and its chains go in, and the video comes back", async () => {
  const projectId = await projectWithClips(video);
  const clip = "晚餐 & 100%";
  const added = { status: 200, added: 1, unchanged: 0, problems: [] };
  const stored = await post(postVideo, projectId, { name: `${clip}.mp4` }, mp4);
  expect(stored).toMatchObject({ ...added, clip });
  const vtt = "WEBVTT\n\n00:00.000 --> 00:01.000\nHello";
  expect(await post(postSubtitles, projectId, { name: "a.vtt", clip }, vtt)).toEqual(added);
  const chain = { chain_id: "1", clip, anchor: { start: 0, end: 1 }, "1_condition": { subject: "[Ann]" } };
  expect(await post(postChains, projectId, { name: "c.jsonl" }, JSON.stringify(chain))).toMatchObject(added);

  const params = Promise.resolve({ itemId: stored.itemId });
  const response = await getVideo(new NextRequest("http://localhost/"), { params });
  expect(response.headers.get("content-type")).toBe("video/mp4");
  expect(Buffer.from(await response.arrayBuffer()).equals(mp4)).toBe(true);
});

test.each([
  ["no body", () => undefined, "a.mp4: This file is empty."],
  ["a form", () => new FormData(), "not a form"],
  [
    "a broken connection",
    () => new ReadableStream({ pull: (c) => c.error(new Error("reset")) }),
    "interrupted",
  ],
])("an upload with %s is a 400 that says so", async (_, body, cause) => {
  const answer = await post(postVideo, await projectWithClips(video), { name: "a.mp4" }, body());
  expect(answer).toMatchObject({ status: 400, detail: expect.stringContaining(cause) });
});
