import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { onTestFinished, vi } from "vitest";
import { readSubtitles } from "@/lib/formats/subtitles/read";
import type { DraftingOrder } from "@/lib/pipeline/drafting/order";
import { startDrafting } from "@/lib/pipeline/drafting/start-drafting";
import { createModel, type ModelInput } from "@/lib/pipeline/models/models";
import { createProject } from "@/lib/pipeline/projects";
import { type RunView, viewOfRun } from "@/lib/pipeline/runs/runs";
import type { Timing } from "@/lib/pipeline/runs/timing";
import { startWorker } from "@/lib/pipeline/runs/worker";
import { db } from "@/lib/platform/database/client";
import { toJson } from "@/lib/platform/database/json";
import { runFfmpeg } from "@/lib/platform/media/ffmpeg";
import { probeVideo } from "@/lib/platform/media/probe";
import { hashFile, keepFile, withTemporaryFile } from "@/lib/platform/media/storage";
import { OPERATOR } from "@/lib/team/access";
import { type ProviderCall, type ProviderScript, startProviderServer } from "./provider-server";

export const KEY = "sk-test-Zq7Lw2Xv9Rk4Tb6Nm1Hc";
export const QUICK: Timing = { pollMs: 30, sweepMs: 100, heartbeatMs: 50, leaseMs: 5000, backOffMs: 2 };

const SAMPLE = path.join(import.meta.dirname, "..", "samples", "clips", "closing-time");
const MARTA = "[Apron-Baker(Marta)]";

export const DRAFT = {
  roster: [MARTA],
  chains: [
    {
      subject: MARTA,
      anchor: { start: 0.8, end: 3.5, kind: "utterance", speaker: MARTA, text: "I have something for you." },
      coarse_category: ["Happiness"],
      polarity: "Positive",
    },
  ],
};

let storedVideo: Promise<string> | undefined;

/** The first four seconds of a sample clip, which are quick to decode. */
function storeVideo(): Promise<string> {
  return withTemporaryFile(async (file) => {
    const after = ["-t", "4", "-vf", "scale=320:180", "-an", "-preset", "ultrafast", "-f", "mp4", file];
    await runFfmpeg({ input: `${SAMPLE}.mp4`, after, timeLimitSeconds: 120 });
    const video = await probeVideo(file);
    const hashed = await hashFile(file);
    await keepFile(hashed);
    await db().media.create({ data: { hash: hashed.hash, bytes: hashed.bytes, ...video! } });
    return hashed.hash;
  });
}

/** A project of clips `clip-1`, `clip-2`, …, each with a subtitle of its own for `clipOf` to read. */
export async function projectOf(clips: number) {
  const hash = await (storedVideo ??= storeVideo());
  const { cues } = readSubtitles(await readFile(`${SAMPLE}.vtt`));
  const project = await createProject(OPERATOR, { name: randomUUID() });
  for (let n = 1; n <= clips; n++) {
    const { id: itemId } = await db().item.create({
      data: {
        projectId: project.id,
        key: `clip-${n}`,
        state: "ready",
        originalHash: hash,
        playableHash: hash,
      },
    });
    const own = [cues[0], { start: 3, end: 4, text: `This is clip-${n} of ${project.id}.` }];
    const track = { itemId, language: "", version: 1, fileName: `clip-${n}.vtt`, cues: toJson(own) };
    await db().track.create({ data: { ...track, mainFor: { connect: { id: itemId } } } });
  }
  return project;
}

export function clipOf(call: ProviderCall): string | undefined {
  return /This is (clip-\d+)/.exec(call.text)?.[1];
}

export function until<T>(check: () => T | Promise<T>) {
  return vi.waitUntil(check, { timeout: 90_000, interval: 25 });
}

export function ended(runId: string): Promise<RunView> {
  return until(async () => {
    const run = await viewOfRun(runId);
    return run.state !== "active" && run;
  });
}

/** For a script to hold its replies back until the test lets them go. */
export function gate() {
  let open!: () => void;
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

export async function workerForTest(timing: Timing = QUICK) {
  const worker = await startWorker(timing);
  onTestFinished(() => worker.stop());
  return worker;
}

interface LabOptions {
  reply?: ProviderScript["reply"];
  clips?: number;
  model?: Partial<Omit<ModelInput, "baseUrl">>;
}

/** A project, and a model whose address is always a provider server of the test's own. */
export async function draftingLab({
  reply = () => ({ json: DRAFT }),
  clips = 1,
  model: given,
}: LabOptions = {}) {
  const server = await startProviderServer({ key: KEY, reply });
  const project = await projectOf(clips);
  const model = await createModel(OPERATOR, {
    ...{ name: randomUUID(), provider: "openai", modelId: "gpt-5", apiKey: KEY },
    ...{ frameCount: 2, frameSize: 160, concurrency: 1 },
    ...given,
    baseUrl: given?.provider === "compatible" ? server.compatibleUrl : server.url,
  });
  onTestFinished(async () => {
    await db().run.updateMany({
      where: { modelId: model.id, state: "active" },
      data: { state: "cancelled" },
    });
    await server.close();
  });

  const start = (order: Partial<DraftingOrder> = {}) =>
    startDrafting(OPERATOR, project.id, {
      modelId: model.id,
      which: "undrafted",
      method: "single",
      ...order,
    });
  return {
    server,
    project,
    model,
    start,
    /** Starts a run and works it to its end. */
    async draft(order: Partial<DraftingOrder> = {}) {
      const { id } = await start(order);
      const worker = await workerForTest();
      const run = await ended(id);
      await worker.stop();
      return run;
    },
    drafts: () => db().draftRun.findMany({ where: { item: { projectId: project.id } } }),
  };
}
