import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { NextRequest } from "next/server";
import { expect, onTestFinished, test, vi } from "vitest";
import { specimenRange } from "@/lib/formats/collection/specimen";
import { uploadPath } from "@/lib/pipeline/intake/uploads/folder-shelf";
import { db } from "@/lib/platform/database/client";
import { OPERATOR } from "@/lib/team/access";
import { projectWithClips } from "@/testing/intake";
import { makeVideo, scratchFolder } from "@/testing/make-video";
import type { Endpoint } from "./endpoint";
import { POST as postClip } from "./v1/projects/[projectId]/clips/route";
import { GET as getHoldings } from "./v1/projects/[projectId]/import/route";
import { POST as postSubtitles } from "./v1/projects/[projectId]/subtitles/route";
import { GET, PATCH } from "./v1/projects/[projectId]/uploads/[uploadId]/route";
import { POST } from "./v1/projects/[projectId]/uploads/route";

vi.mock("@/lib/team/sessions", () => ({ actorOfRequest: () => Promise.resolve(OPERATOR) }));

const video = makeVideo(path.join(scratchFolder(), "a.mp4"));
const mp4 = readFileSync(video);

function senderTo(projectId: string) {
  function call(
    route: Endpoint,
    method: string,
    { uploadId = "x", query = "", headers = {}, body = undefined as BodyInit | undefined },
  ) {
    const init = { method, headers: { "tus-resumable": "1.0.0", ...headers }, body, duplex: "half" as const };
    return route(new NextRequest(`http://localhost/u?${query}`, init), {
      params: Promise.resolve({ projectId, uploadId }),
    });
  }
  const create = (size: number) =>
    call(POST, "POST", {
      headers: { "upload-length": `${size}`, "upload-metadata": `filename ${btoa("../a.mp4")}` },
    });
  return {
    call,
    create,
    begin: async () => path.basename((await create(mp4.length)).headers.get("location")!),
    head: (uploadId: string) => call(GET, "HEAD", { uploadId }),
    patch: (uploadId: string, offset: number, body: BodyInit) =>
      call(PATCH, "PATCH", {
        uploadId,
        body,
        headers: { "upload-offset": `${offset}`, "content-type": "application/offset+octet-stream" },
      }),
    clip: async (body: object) => (await call(postClip, "POST", { body: JSON.stringify(body) })).json(),
  };
}

test("an upload whose connection hangs is taken over, finished, and cut into clips", async () => {
  const projectId = await projectWithClips(video);
  const { begin, head, patch, clip } = senderTo(projectId);
  const upload = await begin();
  const hung = patch(
    upload,
    0,
    new ReadableStream({ start: (stream) => stream.enqueue(mp4.subarray(0, 1000)) }),
  );
  await vi.waitFor(() => expect(readFileSync(uploadPath({ id: upload }))).toHaveLength(1000), 20_000);

  expect((await head(upload)).headers.get("upload-offset")).toBe("1000");
  await hung;
  expect(await clip({ id: "a", video: { upload } })).toMatchObject({ status: 422 });
  expect((await patch(upload, 0, mp4)).status).toBe(409);
  expect((await patch(upload, 1000, mp4.subarray(1000))).status).toBe(204);
  expect(await senderTo(await projectWithClips(video)).clip({ id: "a", video: { upload } })).toMatchObject({
    status: 404,
  });

  const metadata = { split: "test", "a\0": ["b\0"] };
  expect(await clip({ id: "007", video: { upload }, cut: { start: 0.5, end: 1 }, metadata })).toMatchObject({
    added: 1,
  });
  expect(existsSync(uploadPath({ id: upload }))).toBe(false);
  const { start, end } = specimenRange(mp4.length);
  const again = (specimen: Buffer) =>
    clip({ id: "008", video: { clip: "007", specimen: specimen.toString("base64") } });
  expect(await again(Buffer.alloc(end - start))).toMatchObject({ status: 409 });
  expect(await again(mp4.subarray(start, end))).toMatchObject({ added: 1 });
  expect(await clip({ id: "c", video: { path: video } })).toMatchObject({ status: 400 });

  expect(await db().item.findMany({ where: { projectId }, orderBy: { key: "asc" } })).toMatchObject([
    { key: "007", fileName: "a.mp4", cutStart: 0.5, cutEnd: 1, metadata: { split: "test", a: ["b"] } },
    { key: "008", cutStart: null },
  ]);
});

test("an upload outlives a process that died holding it, and expires after a day untouched", async () => {
  const { begin, head, call } = senderTo(await projectWithClips(video));
  const [kept, abandoned] = [await begin(), await begin()];
  const ago = (hours: number) => new Date(Date.now() - hours * 3_600_000);
  await db().upload.update({
    where: { id: kept },
    data: { holder: "dead", heldUntil: ago(23), touchedAt: ago(23) },
  });
  await db().upload.update({ where: { id: abandoned }, data: { touchedAt: ago(25) } });

  expect([(await head(kept)).status, (await head(abandoned)).status]).toEqual([200, 404]);
  expect((await (await call(getHoldings, "GET", {})).json()).uploads).toMatchObject([
    { id: kept, offset: 0 },
  ]);
  expect(existsSync(uploadPath({ id: abandoned }))).toBe(false);
});

test("the environment sets the limits, and a video is refused before its bytes are sent", async () => {
  const { create, clip } = senderTo(await projectWithClips(video, "a"));
  onTestFinished(() => {
    delete process.env.UNDERTONE_MAX_VIDEO_GB;
    delete process.env.UNDERTONE_MAX_FIELD_CHARACTERS;
  });
  Object.assign(process.env, { UNDERTONE_MAX_VIDEO_GB: "0.5", UNDERTONE_MAX_FIELD_CHARACTERS: "5" });
  expect(await (await create(2 ** 29 + 1)).json()).toMatchObject({
    status: 413,
    detail: "a.mp4: A video may be 0.5 GB at most.",
  });
  const described = await clip({ id: "a", video: { clip: "a" }, metadata: { note: "too long" } });
  expect(described.detail).toContain("8 characters, over the limit of 5");
  process.env.UNDERTONE_MAX_VIDEO_GB = "8GB";
  expect((await (await create(1)).json()).detail).toContain('UNDERTONE_MAX_VIDEO_GB is "8GB"');
});

test("a large subtitle file is read in another process, with the same results and refusals", async () => {
  const projectId = await projectWithClips(video, "a");
  const send = async (body: string) =>
    (
      await senderTo(projectId).call(postSubtitles, "POST", {
        query: "name=a.csv&clip=a&start=5000&end=5001",
        body,
      })
    ).json();
  const rows = Array.from({ length: 9000 }, (_, at) => `${at},${at}.5,Line ${at}`);
  expect(await send(["start,end,text", ...rows].join("\n"))).toEqual({
    added: 1,
    unchanged: 0,
    problems: [],
  });
  const track = await db().track.findFirstOrThrow({ where: { item: { projectId } } });
  expect(track.cues).toEqual([{ start: 0, end: 0.5, text: "Line 5000" }]);
  expect(await send("words\n".repeat(20_000))).toMatchObject({ status: 400, problems: [{ file: "a.csv" }] });
});
