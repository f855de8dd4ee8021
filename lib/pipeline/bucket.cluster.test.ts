import fs from "node:fs";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { expect, inject, test } from "vitest";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/client";
import { plainCopy } from "@/lib/platform/media/plain-copy";
import { mediaStore } from "@/lib/platform/media/store/current";
import { keyOf } from "@/lib/platform/media/store/store";
import { OPERATOR } from "@/lib/team/access";
import { setS3, useBucket } from "@/testing/bucket";
import { projectWithClips } from "@/testing/intake";
import { eventually } from "@/testing/launch";
import { makeVideo, scratchFolder } from "@/testing/make-video";
import { startRelay } from "@/testing/relay";
import { giveVideo, released } from "@/testing/releases";
import { sha256, storedKeys } from "@/testing/store-contract";
import { approveAll, newStudy, verifyNext } from "@/testing/study";
import { playableVideo, posterOf } from "./intake/playback";
import { addVideo, storeVideo } from "./intake/videos";
import { outlineOf } from "./outline";
import { verifyFolder } from "./release/folder";
import { withdrawReleases } from "./release/withdraw";
import { TIMING } from "./runs/timing";
import { workRun } from "./runs/work-run";

const home = scratchFolder();

useBucket();

test("a linked video is copied, and all that is made of it is kept in the bucket too", async () => {
  const file = makeVideo(path.join(home, "linked.mp4"));
  const hash = sha256(fs.readFileSync(file));
  const { itemId } = await storeVideo(await projectWithClips(file), { fileName: "a.mp4", linkPath: file });
  fs.rmSync(file);
  await Promise.all([posterOf(OPERATOR, itemId), outlineOf(OPERATOR, itemId), plainCopy(hash)]);
  const { key } = await playableVideo(OPERATOR, itemId);
  expect(sha256(await buffer(mediaStore().read(key)))).toBe(hash);
  expect((await storedKeys("derived")).map((each) => each.split(".")[1])).toEqual([
    "outline",
    "plain-full",
    "poster",
  ]);
  expect(fs.readdirSync(config.mediaFolder).sort()).toEqual(["incoming", "links"]);
});

test("while the store is away an import is refused with the cause, and a conversion waits for it", async () => {
  const relay = await startRelay(inject("seaweed")!.endpoint);
  setS3({ ENDPOINT: relay.origin });
  const file = makeVideo(path.join(home, "old.avi"));
  const projectId = await projectWithClips(file);
  const add = (fileName: string) => addVideo(OPERATOR, projectId, { fileName, bytes: fs.readFileSync(file) });
  const { itemId, runId } = await add("first.avi");

  relay.isDown = true;
  relay.cut();
  const converting = workRun(runId!, new AbortController().signal, TIMING);
  await expect(add("second.avi")).rejects.toThrow(/^Cannot reach the bucket clips/);
  // Each of the two has then used up the four tries of one request.
  await eventually(() => expect(relay.refused).toBeGreaterThan(8));
  relay.isDown = false;
  await converting;
  expect(await db().item.findMany({ where: { projectId } })).toMatchObject([{ id: itemId, state: "ready" }]);
});

test("a release is written from the bucket, and withdrawing it leaves the video alone there", async () => {
  const { projectId, lead, annotator } = await newStudy();
  const { id } = await db().item.findFirstOrThrow({ where: { projectId } });
  await giveVideo(id);
  await verifyNext(annotator, projectId);
  await approveAll(lead, projectId);
  const { folder, release } = await released(projectId, home, { name: "v1", videos: true });
  expect(await verifyFolder(folder)).toMatchObject({ problems: [] });
  expect(await storedKeys()).toEqual(expect.arrayContaining(release.files.map((file) => keyOf(file.sha256))));

  await withdrawReleases(projectId, { projectId });
  expect(await storedKeys()).toEqual([keyOf(sha256(Buffer.from(`video of ${id}`)))]);
});
