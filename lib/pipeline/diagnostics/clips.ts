import type { Diagnosis, Model, Project } from "@/lib/platform/database/generated/client";
import type { Ask } from "@/lib/platform/models/ask";
import type { Part } from "@/lib/platform/models/request";
import { frameOf } from "@/lib/platform/models/tokens";
import type { Query } from "@/lib/protocols/tracing";
import { groupBy } from "@/lib/stats/groups";
import { shownClips } from "../evaluation/answerer";
import { type QaLine, readLines } from "../evaluation/benchmarks";
import type { PlannedCall } from "../runs/estimate";
import type { StepAtWork } from "../runs/step";
import { requestOf } from "../tracer/consult";
import type { MeasuredClip } from "../tracer/estimate";
import { framesFor, type Look } from "../tracer/pictures";

export interface FilmedClip {
  key: string;
  clip: MeasuredClip;
  lines: QaLine[];
}

interface Setup {
  project: Project;
  diagnosis: Diagnosis;
  watcher: Model;
  judge: Model;
  /** Call it once a model. */
  askOf: (model: Model) => Ask;
}

/** What one diagnostic does to a clip in a run. */
export interface DiagnosisWork {
  promptVersion(project: Project): string;
  /** The function judges what the clip still lacks, stores it, and returns a warning where there is one. */
  prepare(setup: Setup): (filmed: FilmedClip, step: StepAtWork) => Promise<string | undefined>;
}

/** Both diagnostics rest on the picture, so a clip without its video is in neither. */
export async function filmedClips(benchmarkId: string, clipKey?: string): Promise<FilmedClip[]> {
  const all = await readLines(benchmarkId, { clipKey });
  const shown = await shownClips(benchmarkId, all, "both");
  return [...groupBy(all, ({ clip }) => clip)].flatMap(([key, lines]) => {
    const { video, cues = [] } = shown.get(key) ?? {};
    if (!video) return [];
    const { duration, width, height } = video;
    return { key, lines, clip: { duration, width, height, cues, file: { hash: video.hash } } };
  });
}

export function plannedFrames(model: Model, clip: MeasuredClip, look: Look): PlannedCall["frames"] {
  const { count, size } = framesFor(model, clip, look);
  return { ...frameOf(clip, size), count };
}

/** Throws CallFailed where no usable reply can be had. */
export async function answerTo<T>(
  query: Query<T>,
  ask: Ask,
  { signal, note }: StepAtWork,
  pictures: readonly Part[] = [],
): Promise<{ value: T; warning?: string }> {
  return ask<T>({ request: requestOf(query, pictures), signal, note, read: (json) => query.read(json) });
}
