import type { ClipPreview, Preview } from "@/lib/formats/collection/preview";
import type { ImportReport } from "@/lib/pipeline/intake/report";

/** How one clip, track or chain file stands. One with no entry is waiting. */
export type Step =
  | { state: "sending"; share: number }
  | { state: "done"; report: ImportReport }
  | { state: "failed"; failure: string };

export type Steps = ReadonlyMap<string, Step>;

/** One subtitle file may serve many clips, so a step is known by both. */
export function stepId(path: string, clip = ""): string {
  return JSON.stringify([path, clip]);
}

export function stepIdsOfClip({ key, video, subtitles }: ClipPreview): string[] {
  return [video, ...subtitles.map(({ path }) => path)].map((path) => stepId(path, key));
}

export function stepIdsOf({ clips, looseSubtitles, chainFiles }: Preview): string[] {
  return [
    ...clips.flatMap(stepIdsOfClip),
    ...looseSubtitles.map(({ path, key }) => stepId(path, key)),
    ...chainFiles.map(({ path }) => stepId(path)),
  ];
}
