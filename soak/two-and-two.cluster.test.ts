import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { api } from "@/lib/client/api";
import { PIECE_BYTES } from "@/lib/pipeline/intake/uploads/bucket-shelf";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/client";
import { seededRandom } from "@/lib/stats/random";
import { isFresh } from "@/scripts/freshness.mjs";
import { startBalancer } from "@/testing/balancer";
import { useBucket } from "@/testing/bucket";
import { createDatabase } from "@/testing/create-database";
import { eventually, launch } from "@/testing/launch";
import { makeVideo, scratchFolder } from "@/testing/make-video";
import { childrenOf } from "@/testing/processes";
import { sha256, storedKeys } from "@/testing/store-contract";
import { Annotator } from "./annotator";
import { audit } from "./checks/audit";
import { findStuck } from "./checks/stuck";
import { makeFootage } from "./footage";
import { Ledger } from "./ledger";
import { startProvider } from "./provider";
import { Supply } from "./supply";
import { Tab } from "./tab";
import { gatherTeam } from "./team";

const TUS = { "tus-resumable": "1.0.0" };
const PAUSE_MS = 250;
const home = scratchFolder();

useBucket();

/** Each has a data folder of its own, as on a machine of its own. */
async function startWeb(name: string) {
  const web = launch("serve", "--no-worker", "--port", "0", "--data", path.join(home, name));
  await web.says("/join/");
  const link = new URL(/http\S+\/join\/\S+/.exec(web.output.stdout)![0]);
  return { ...web, origin: link.origin, setupPath: link.pathname };
}

async function startWorker(name: string) {
  const worker = launch("worker", "--data", path.join(home, name));
  await worker.says("Working on jobs");
  return worker;
}

/** With its children, so that nothing starts it again or ends it in good order. */
function kill({ pid }: { pid: number }): void {
  for (const each of [...childrenOf(pid), pid]) process.kill(each, "SIGKILL");
}

async function createUpload(tab: Tab, projectId: string, bytes: number): Promise<string> {
  const headers = {
    ...TUS,
    "upload-length": String(bytes),
    "upload-metadata": `filename ${btoa("long.avi")}`,
  };
  const response = await tab.fetch(`/api/v1/projects/${projectId}/uploads`, { method: "POST", headers });
  return response.headers.get("location")!;
}

function sendFrom(tab: Tab, upload: string, offset: number, body: BodyInit): Promise<Response> {
  const headers = {
    ...TUS,
    "upload-offset": String(offset),
    "content-type": "application/offset+octet-stream",
  };
  return tab.fetch(upload, { method: "PATCH", headers, body, duplex: "half" } as RequestInit);
}

function neverEnding(bytes: Uint8Array): ReadableStream {
  return new ReadableStream({ start: (stream) => stream.enqueue(bytes) });
}

test("of two web processes and two workers one each is killed, and the others finish their work", async ({
  skip,
}) => {
  skip(!isFresh(config.programFolder, "site"), "the site is not built: npm run build");
  vi.stubEnv("DATABASE_URL", await createDatabase("template0"));
  const [doomedWeb, otherWeb, doomedWorker, footage] = await Promise.all([
    startWeb("web-1"),
    startWeb("web-2"),
    startWorker("worker-1"),
    makeFootage(home),
  ]);
  expect(doomedWeb.setupPath).toBe(otherWeb.setupPath);

  const killing = new AbortController();
  const provider = await startProvider(() => sleep(60_000, 0, { signal: killing.signal }).catch(() => 0));
  onTestFinished(() => provider.close());
  const balancer = await startBalancer([doomedWeb.origin, otherWeb.origin]);
  const ledger = new Ledger();
  const team = await gatherTeam(balancer.origin + otherWeb.setupPath, 3, ledger);
  const { projectId, lead } = team;
  const leadOn = ({ origin }: { origin: string }) => new Tab({ ...lead.browser, origin });
  const supply = new Supply(projectId, footage, ledger, 12);
  await lead.run(() => supply.prepare(provider.compatibleUrl));

  // The second worker comes once the first waits for the model, so that it is known which of them holds the job.
  await eventually(async () => expect(await findStuck(ledger)).toEqual([]));
  await lead.run(() => supply.draft());
  await eventually(() => expect(provider.isAnswering()).toBe(true));
  const held = await db().run.findFirstOrThrow({ where: { kind: "draft" } });

  const stopping = new AbortController();
  const annotators = team.annotators.map((browser, n) => new Annotator(browser, projectId, seededRandom(n)));
  const working = annotators.map((annotator) => annotator.work(PAUSE_MS, stopping.signal));
  onTestFinished(() => {
    stopping.abort();
    for (const annotator of annotators) annotator.leave();
  });

  const raw = { picture: "testsrc=s=320x240:r=25:d=3", options: ["-c:v", "rawvideo"] };
  const video = fs.readFileSync(makeVideo(path.join(home, "long.avi"), raw));
  const upload = await createUpload(leadOn(otherWeb), projectId, video.length);
  const start = neverEnding(video.subarray(0, PIECE_BYTES + 1000));
  const brokenOff = sendFrom(leadOn(doomedWeb), upload, 0, start).catch(() => "broken off");

  await startWorker("worker-2");
  await eventually(async () => {
    const savedBy = balancer.answered
      .filter((each) => each.path.endsWith("/edits"))
      .map((each) => each.origin);
    expect([new Set(savedBy).size, (await storedKeys("uploads")).length]).toEqual([2, 1]);
  });
  expect(await db().run.findUnique({ where: { id: held.id } })).toMatchObject({ workerId: held.workerId });
  kill(doomedWeb);
  kill(doomedWorker);
  killing.abort();
  const savedBefore = ledger.acknowledged;

  expect(await brokenOff).toBe("broken off");
  const { headers } = await leadOn(otherWeb).fetch(upload, { method: "HEAD", headers: TUS });
  expect(headers.get("upload-offset")).toBe(String(PIECE_BYTES));
  expect((await sendFrom(lead, upload, PIECE_BYTES, video.subarray(PIECE_BYTES))).status).toBe(204);
  const body = { id: "long", video: { upload: path.posix.basename(upload) } };
  await lead.run(() => api("POST", `/projects/${projectId}/clips`, { body }));

  stopping.abort();
  await Promise.all(working);
  await eventually(async () => expect(await findStuck(ledger)).toEqual([]));
  expect(Object.values((await audit(ledger)).findings).flat()).toEqual([]);
  expect(ledger.acknowledged).toBeGreaterThan(savedBefore);
  expect(await db().draftRun.count({ where: { item: { key: "converted-1" } } })).toBe(1);

  const clip = await db().item.findFirstOrThrow({ where: { key: "long" } });
  const played = await (await lead.fetch(`/api/v1/items/${clip.id}/video`)).arrayBuffer();
  expect([clip.originalHash, clip.playableHash]).toEqual([sha256(video), sha256(new Uint8Array(played))]);
  expect(await storedKeys("uploads")).toEqual([]);
  for (const machine of ["web-1", "web-2", "worker-1", "worker-2"]) {
    expect(fs.readdirSync(path.join(home, machine, "media")).filter((name) => name !== "incoming")).toEqual(
      [],
    );
  }
});
