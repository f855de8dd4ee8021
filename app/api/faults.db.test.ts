import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { NextRequest } from "next/server";
import { expect, onTestFinished, test, type TestContext, vi } from "vitest";
import { retryClips } from "@/lib/pipeline/intake/convert";
import { writeWhole } from "@/lib/pipeline/release/write-whole";
import { db, disconnect } from "@/lib/platform/database/client";
import { type Actor, OPERATOR } from "@/lib/team/access";
import { breakableLine } from "@/testing/breakable-line";
import { FULL_CHAIN } from "@/testing/chains";
import { draftingLab, ended, until, workerForTest } from "@/testing/drafting-lab";
import { projectWithClips } from "@/testing/intake";
import { makeVideo, scratchFolder } from "@/testing/make-video";
import { giveVideo } from "@/testing/releases";
import { smallDisk } from "@/testing/small-disk";
import { approveAll, claim, newStudy, SMALL_CHAIN, verdictOn, verifyNext } from "@/testing/study";
import { worked } from "@/testing/text-model";
import type { Endpoint } from "./endpoint";
import { GET as getHealth } from "./health/route";
import { POST as postEdits } from "./v1/assignments/[assignmentId]/edits/route";
import { POST as postRelease } from "./v1/projects/[projectId]/releases/route";
import { PATCH as patchUpload } from "./v1/projects/[projectId]/uploads/[uploadId]/route";
import { POST as postUpload } from "./v1/projects/[projectId]/uploads/route";
import { POST as postVideo } from "./v1/projects/[projectId]/videos/route";

const signedIn = vi.hoisted(() => ({ actor: undefined as Actor | undefined }));
vi.mock("@/lib/team/sessions", () => ({ actorOfRequest: () => Promise.resolve(signedIn.actor ?? OPERATOR) }));

const scratch = scratchFolder();
const DISK_FULL = { status: 507, code: "disk_full", detail: expect.stringContaining("is full") };
const DATABASE_DOWN = {
  status: 503,
  code: "database_down",
  detail: expect.stringContaining("not answering"),
};

async function call(route: Endpoint, params: object, { query = "", method = "POST", ...init }) {
  const request = new NextRequest(`http://localhost/?${query}`, { method, ...init });
  const response = await route(request, { params: Promise.resolve(params) });
  const body = await response.json().catch(() => ({}));
  return { ...body, status: response.status, location: response.headers.get("location") };
}

/** Sends the same edit each time, as the outbox does. */
async function oneEdit() {
  const { projectId, annotator } = await newStudy({ a: [SMALL_CHAIN] });
  const assignment = await claim(annotator, projectId);
  const assignmentId = assignment.id;
  const edits = [{ id: randomUUID(), change: verdictOn(assignment, "anchor", { kind: "accepted" }) }];
  signedIn.actor = annotator;
  onTestFinished(() => void (signedIn.actor = undefined));
  return {
    save: () => call(postEdits, { assignmentId }, { body: JSON.stringify({ edits }) }),
    rows: async () => [
      await db().verdict.count({ where: { assignmentId } }),
      await db().edit.count({ where: { assignmentId } }),
    ],
  };
}

/** Postgres's own error for a full disk, on every new row of a table, until the result is called. */
async function noRoomIn(table: string) {
  await db().$executeRaw`
    CREATE OR REPLACE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS
    $$ BEGIN PERFORM nextval('refusals'); RAISE disk_full; END $$`;
  await db().$executeRaw`CREATE SEQUENCE refusals`;
  await db().$executeRawUnsafe(
    `CREATE TRIGGER no_room BEFORE INSERT ON "${table}" EXECUTE FUNCTION no_room()`,
  );
  return async () => {
    await db().$executeRawUnsafe(`DROP TRIGGER no_room ON "${table}"`);
    await db().$executeRaw`DROP SEQUENCE refusals`;
  };
}

function mediaOnSmallDisk(context: TestContext) {
  const disk = smallDisk(context, 40);
  fs.mkdirSync(path.join(disk.folder, "media"));
  vi.stubEnv("UNDERTONE_DATA", disk.folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  const files = () =>
    fs
      .readdirSync(path.join(disk.folder, "media"), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ name }) => name);
  return { ...disk, files };
}

test("while the database is down, a save and the health check say so, and then go through", async () => {
  const { save, rows } = await oneEdit();
  const line = await breakableLine();
  await disconnect();
  vi.stubEnv("DATABASE_URL", line.url);
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await disconnect();
  });
  const health = () => call(getHealth, {}, { method: "GET" });
  expect(await health()).toMatchObject({ status: 200 });

  line.cut();
  expect([await save(), await health()]).toMatchObject([DATABASE_DOWN, DATABASE_DOWN]);
  line.mend();
  expect([await save(), await health()]).toMatchObject([{ status: 200 }, { status: 200 }]);
  expect(await rows()).toEqual([1, 1]);
});

test("a database without room keeps no half of a save, and takes it once there is room", async () => {
  const { save, rows } = await oneEdit();
  const makeRoom = await noRoomIn("Edit");
  expect([await save(), await rows()]).toMatchObject([DISK_FULL, [0, 0]]);
  await makeRoom();
  expect([await save(), await rows()]).toMatchObject([{ status: 200 }, [1, 1]]);
});

test("a job waits for room in the database, and pays for no reply twice", async () => {
  const lab = await draftingLab();
  const makeRoom = await noRoomIn("ModelCall");
  const { id } = await lab.start();
  await workerForTest();
  await until(async () => (await db().$executeRaw`SELECT 1 FROM refusals WHERE last_value > 1`) > 0);
  await makeRoom();
  expect(await ended(id)).toMatchObject({ state: "finished", done: 1, failed: 0 });
  expect(lab.server.calls).toHaveLength(1);
});

test("a video that meets a full disk is refused, leaves nothing, and goes in once there is room", async (context) => {
  const disk = mediaOnSmallDisk(context);
  const video = makeVideo(path.join(scratch, "a.mp4"));
  const body = fs.readFileSync(video);
  const projectId = await projectWithClips(video);
  const tus = { "tus-resumable": "1.0.0" };
  const announced = {
    ...tus,
    "upload-length": `${body.length}`,
    "upload-metadata": `filename ${btoa("a.mp4")}`,
  };
  const begin = () => call(postUpload, { projectId }, { headers: announced });
  const send = (uploadId: string) => {
    const headers = { ...tus, "upload-offset": "0", "content-type": "application/offset+octet-stream" };
    return call(patchUpload, { projectId, uploadId }, { method: "PATCH", headers, body });
  };
  const post = () => call(postVideo, { projectId }, { query: "name=a.mp4", body });
  const begun = path.basename((await begin()).location);

  disk.fill(4096);
  expect([await send(begun), await begin(), await post()]).toMatchObject([DISK_FULL, DISK_FULL, DISK_FULL]);
  expect(disk.files()).toEqual([]);
  expect([await db().upload.count(), await db().item.count({ where: { projectId } })]).toEqual([0, 0]);

  disk.free();
  expect(await send(path.basename((await begin()).location))).toMatchObject({ status: 204 });
  expect(await post()).toMatchObject({ status: 200, state: "ready" });
});

test("a conversion on a full disk fails with the cause, leaves nothing, and can be retried", async (context) => {
  const disk = mediaOnSmallDisk(context);
  const projectId = await projectWithClips(makeVideo(path.join(scratch, "a.avi")), "a");
  const item = () => db().item.findFirstOrThrow({ where: { projectId } });
  const before = disk.files();

  disk.fill(4096);
  await worked(await db().run.findFirstOrThrow({ where: { projectId } }));
  expect(await item()).toMatchObject({ state: "failed", failure: DISK_FULL.detail });
  expect(disk.files()).toEqual(before);

  disk.free();
  const { runIds } = await retryClips(OPERATOR, projectId, [(await item()).id]);
  await worked({ id: runIds[0] });
  expect(await item()).toMatchObject({ state: "ready" });
});

test("a release on a full disk does not come to exist, and its name stays free", async (context) => {
  const disk = mediaOnSmallDisk(context);
  const { projectId, itemIds, annotator, lead } = await newStudy({ a: [FULL_CHAIN] });
  await giveVideo(itemIds[0]);
  await verifyNext(annotator, projectId);
  await approveAll(lead, projectId);
  const freeze = () => call(postRelease, { projectId }, { body: JSON.stringify({ name: "v1" }) });
  const before = disk.files();

  disk.fill();
  expect(await freeze()).toMatchObject(DISK_FULL);
  await vi.waitFor(() => expect(disk.files()).toEqual(before), 20_000);
  expect(await db().release.count({ where: { projectId } })).toBe(0);

  const out = path.join(disk.folder, "out");
  const writing = writeWhole(out, "qa.jsonl", (file) => fs.promises.writeFile(file, "{}"));
  await expect(writing).rejects.toThrow(`The disk that holds ${out} is full.`);
  expect(fs.readdirSync(out)).toEqual([]);

  disk.free();
  expect(await freeze()).toMatchObject({ status: 200 });
});
