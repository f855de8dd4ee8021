import { describe, expect, it, vi } from "vitest";
import { db } from "@/lib/platform/database/client";
import { OPERATOR } from "@/lib/team/access";
import { breakableLine } from "@/testing/breakable-line";
import {
  clipOf,
  DRAFT,
  draftingLab,
  ended,
  gate,
  projectOf,
  QUICK,
  until,
  workerForTest,
} from "@/testing/drafting-lab";
import { launch } from "@/testing/launch";
import { startDrafting } from "../drafting/start-drafting";
import { archiveModel } from "../models/models";
import { takeLease } from "./lease";
import { cancelRun } from "./controls";
import { getRun, latestRun, startRun, viewOfRun } from "./runs";

const never = new Promise<never>(() => undefined);

describe("a worker that goes away", () => {
  it("is killed mid-run, and another goes on without repeating a call whose reply is stored", async () => {
    // The second clip's first reply is stored but unusable, and the worker dies while asking again.
    const plays = [{ json: DRAFT }, "not JSON", never];
    const lab = await draftingLab({ clips: 3, reply: () => plays.shift() ?? { json: DRAFT } });
    const { id } = await lab.start();
    const doomed = launch("worker");
    await until(() => lab.server.calls.length === 3);
    await doomed.stop("SIGKILL");

    await workerForTest({ ...QUICK, leaseMs: 1000 });
    expect(await ended(id)).toMatchObject({ state: "finished", done: 3 });
    expect(lab.server.calls.map(clipOf)).toEqual(["clip-1", "clip-2", "clip-2", "clip-2", "clip-3"]);
    expect(lab.server.calls[3].text).toContain("not valid JSON");
    expect(await lab.drafts()).toHaveLength(3);
  });

  it("hands the run back when stopped, so that the next need not wait for the lease", async () => {
    const plays = [never];
    const lab = await draftingLab({ reply: () => plays.shift() ?? { json: DRAFT } });
    const { id } = await lab.start();
    const worker = await workerForTest();
    await until(() => lab.server.calls.length === 1);
    await worker.stop();
    expect(await viewOfRun(id)).toMatchObject({ state: "active", waiting: 1, note: "Waiting for a worker." });

    await workerForTest({ ...QUICK, leaseMs: 3_600_000 });
    expect(await ended(id)).toMatchObject({ done: 1 });
  });

  it("stores the reply but no drafts once it has lost its lease", async () => {
    const { open, opened } = gate();
    const lab = await draftingLab({ clips: 2, reply: () => opened.then(() => ({ json: DRAFT })) });
    const { id } = await lab.start();
    const slow = await workerForTest({ ...QUICK, heartbeatMs: 3_600_000, leaseMs: 3_600_000 });
    await until(() => lab.server.calls.length === 1);
    expect(await takeLease(id, 0)).toBeDefined();
    open();
    await until(() => db().modelCall.count({ where: { modelId: lab.model.id } }));
    await slow.stop();
    expect(await lab.drafts()).toEqual([]);

    await workerForTest({ ...QUICK, leaseMs: 1000 });
    expect(await ended(id)).toMatchObject({ done: 2 });
    expect(lab.server.calls.map(clipOf)).toEqual(["clip-1", "clip-2"]);
  });

  it("outlasts a database outage, and keeps the reply that came during it", async () => {
    const line = await breakableLine();
    const { open, opened } = gate();
    const lab = await draftingLab({ clips: 2, reply: () => opened.then(() => ({ json: DRAFT })) });
    const { id } = await lab.start();
    vi.stubEnv("DATABASE_URL", line.url);
    const worker = launch("worker");
    vi.unstubAllEnvs();
    await until(() => lab.server.calls.length === 1);
    line.cut();
    open();
    await until(() => lab.server.calls[0].status === 200 && worker.output.stderr.includes("not answering"));
    line.mend();

    expect(await ended(id)).toMatchObject({ state: "finished", done: 2, failed: 0 });
    expect(lab.server.calls).toHaveLength(2);
    expect(worker.output.stderr).not.toContain("unexpected error");
  });
});

describe("taking turns", () => {
  it("gives a run to one of many who ask at once", async () => {
    const { id } = await (await draftingLab()).start();
    const leases = await Promise.all(Array.from({ length: 8 }, () => takeLease(id, 60_000)));
    expect(leases.filter(Boolean)).toHaveLength(1);
  });

  it("holds a model's concurrency across runs and workers", async () => {
    const { open, opened } = gate();
    let inFlight = 0;
    let most = 0;
    const lab = await draftingLab({
      clips: 4,
      model: { concurrency: 2 },
      async reply() {
        most = Math.max(most, ++inFlight);
        await opened;
        inFlight--;
        return { json: DRAFT };
      },
    });
    const first = await lab.start();
    await workerForTest();
    await workerForTest();
    await until(() => inFlight === 2);
    const second = await startDrafting(OPERATOR, (await projectOf(2)).id, {
      modelId: lab.model.id,
      which: "all",
      method: "single",
    });
    expect(second.note).toBe("Waiting for another run on this model to end.");
    expect(await takeLease(second.id, QUICK.leaseMs)).toBeUndefined();
    open();

    expect([await ended(first.id), await ended(second.id)]).toMatchObject([{ done: 4 }, { done: 2 }]);
    expect([most, lab.server.calls.length]).toEqual([2, 6]);
  });
});

describe("a run", () => {
  it("aborts its calls when cancelled", async () => {
    const lab = await draftingLab({ clips: 3, model: { concurrency: 2 }, reply: () => never });
    const { id } = await lab.start();
    await workerForTest();
    await until(() => lab.server.calls.length === 2);
    expect(await cancelRun(OPERATOR, id)).toMatchObject({ state: "cancelled", waiting: 3, note: null });
    await until(() => lab.server.calls.every((call) => call.abandoned));
    expect(lab.server.calls).toHaveLength(2);
  });

  it("says that it waits for a rate limit, and stops when its model is removed", async () => {
    const lab = await draftingLab({ reply: () => ({ fail: "rate_limit", retryAfterSeconds: 600 }) });
    const { id } = await lab.start();
    await workerForTest();
    await until(async () => /rate limit.*after 600 s/.test((await viewOfRun(id)).note ?? ""));
    await archiveModel(OPERATOR, lab.model.id);
    expect(await latestRun(lab.project.id, "draft")).toMatchObject({
      state: "stopped",
      modelName: lab.model.name,
    });
  });

  it("converts clips, and fails only the one that cannot be converted", async () => {
    const { id: projectId } = await projectOf(2);
    const [good, bad] = await db().item.findMany({ where: { projectId }, orderBy: { key: "asc" } });
    const lost = await db().media.create({
      data: { hash: "0".repeat(64), bytes: 1, contentType: "video/x" },
    });
    await db().item.updateMany({ where: { projectId }, data: { state: "converting", playableHash: null } });
    await db().item.update({ where: { id: bad.id }, data: { originalHash: lost.hash } });
    const runId = await startRun({ projectId, kind: "convert", itemIds: [good.id, bad.id] });
    await expect(cancelRun(OPERATOR, runId)).rejects.toThrow("cannot be cancelled");

    await workerForTest();
    expect(await ended(runId)).toMatchObject({ state: "finished", modelName: null, done: 1, failed: 1 });
    const items = await db().item.findMany({ where: { projectId }, orderBy: { key: "asc" } });
    expect(items.map((item) => item.state)).toEqual(["ready", "failed"]);
  });

  it("is made for a clip whose import died before it queued the conversion", async () => {
    const { id: projectId } = await projectOf(1);
    const data = { state: "converting", playableHash: null, createdAt: new Date(0) } as const;
    await db().item.updateMany({ where: { projectId }, data });
    await workerForTest();
    await until(() => db().item.count({ where: { projectId, state: "ready" } }));
    expect(await db().run.count({ where: { projectId } })).toBe(1);
  });

  it("is for its project's leads alone", async () => {
    const lab = await draftingLab();
    const { id } = await lab.start();
    const user = await db().user.create({ data: { email: "a@example.org", name: "A", passwordHash: "" } });
    await expect(getRun(user, id)).rejects.toMatchObject({ code: "not_found" });

    await db().membership.create({ data: { projectId: lab.project.id, userId: user.id, role: "annotator" } });
    const order = { modelId: lab.model.id, which: "all" } as const;
    await expect(getRun(user, id)).rejects.toMatchObject({ code: "forbidden" });
    await expect(cancelRun(user, id)).rejects.toMatchObject({ code: "forbidden" });
    await expect(startDrafting(user, lab.project.id, order)).rejects.toMatchObject({ code: "forbidden" });

    await db().membership.updateMany({ where: { userId: user.id }, data: { role: "lead" } });
    expect(await cancelRun(user, id)).toMatchObject({ state: "cancelled" });
  });
});
