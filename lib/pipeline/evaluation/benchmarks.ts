import type { Cue } from "@/lib/formats/cue";
import { db } from "@/lib/platform/database/client";
import type { Benchmark, BenchmarkLine } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import { ExpectedError } from "@/lib/platform/errors";
import type { JsonObject } from "@/lib/protocols/protocol";
import { type Actor, authorize } from "@/lib/team/access";

export interface BenchmarkView {
  id: string;
  name: string;
  releaseId: string | null;
  split: string | null;
  /** The names of the models and files that drafted its chains. */
  drafters: string[];
  lines: number;
  clips: number;
  createdAt: string;
}

/** A line as it is exported. */
export interface QaLine extends JsonObject {
  id: string;
  task: string;
  clip: string;
  question: string;
  known: JsonObject;
  answer_template: JsonObject;
  answer: JsonObject;
}

export interface BenchmarkClipView {
  key: string;
  itemId: string | null;
  videoUrl: string | null;
  contentType: string | null;
  duration: number | null;
  cues: Cue[];
}

const WITH_COUNTS = { _count: { select: { lines: true, clips: true } } } as const;

function viewOf(row: Benchmark & { _count: { lines: number; clips: number } }): BenchmarkView {
  const { id, name, releaseId, split, _count } = row;
  const drafters = fromJson<string[]>(row.drafters);
  return { id, name, releaseId, split, drafters, ..._count, createdAt: row.createdAt.toISOString() };
}

/** The newest first. */
export async function listBenchmarks(actor: Actor, projectId: string): Promise<BenchmarkView[]> {
  await authorize(actor, projectId, "seeReports");
  const rows = await db().benchmark.findMany({
    where: { projectId },
    orderBy: { id: "desc" },
    include: WITH_COUNTS,
  });
  return rows.map(viewOf);
}

export async function requireBenchmark(actor: Actor, projectId: string, id: string): Promise<BenchmarkView> {
  await authorize(actor, projectId, "seeReports");
  const row = await db().benchmark.findFirst({ where: { id, projectId }, include: WITH_COUNTS });
  if (!row) throw new ExpectedError("not_found", "This project has no such benchmark.");
  return viewOf(row);
}

function lineOf({ json }: Pick<BenchmarkLine, "json">): QaLine {
  return JSON.parse(json) as QaLine;
}

/** In their file's order. No role check, here or below: callers have been through `requireBenchmark`. */
export async function readLines(
  benchmarkId: string,
  only: { id?: string; clipKey?: string } = {},
): Promise<QaLine[]> {
  const rows = await db().benchmarkLine.findMany({
    where: { benchmarkId, ...only },
    orderBy: { position: "asc" },
    select: { json: true },
  });
  return rows.map(lineOf);
}

export async function readClip({ id }: Pick<BenchmarkView, "id">, key: string): Promise<BenchmarkClipView> {
  const clip = await db().benchmarkClip.findUnique({ where: { benchmarkId_key: { benchmarkId: id, key } } });
  if (!clip) throw new ExpectedError("not_found", `This benchmark has no clip "${key}".`);
  const media = clip.videoHash ? await db().media.findUnique({ where: { hash: clip.videoHash } }) : null;
  return {
    key,
    itemId: clip.itemId,
    videoUrl: media && `/api/v1/benchmarks/${id}/video?clip=${encodeURIComponent(key)}`,
    contentType: media?.contentType ?? null,
    duration: media?.duration ?? null,
    cues: fromJson<Cue[]>(clip.cues),
  };
}
