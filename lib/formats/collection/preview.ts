import type { Cue } from "../cue";
import { foldKey, readingsOfSubtitleName } from "../file-names";
import { type ImportLimits, whyTooLarge, whyTooLong } from "../limits";
import { type Problem, withoutRepeats } from "../problem";
import { misalignmentOf } from "../subtitles/align";
import type { Subtitles } from "../subtitles/read";
import { formatTime } from "../time";
import { clipsByVideo } from "./clips-by-video";
import { causeOf, type Collection } from "./collection";
import { cuesWithin, type Cut, cutForTracks, isTrimmedAlready } from "./cut";
import type { PlannedClip } from "./listed-clips";
import type { Plan } from "./plan";
import { type Reading, readTrack } from "./track";

export interface TrackPreview extends Omit<Subtitles, "cues"> {
  path: string;
  language: string;
  cueCount: number;
  /** A few cues, those beyond ASCII first, since they show whether the encoding is right. */
  sample: Cue[];
}

export interface ClipPreview extends PlannedClip {
  bytes: number;
  /** The clip's length, where it can be told. */
  seconds?: number;
  isTrimmed: boolean;
  /** The project has a clip of this id, from a video of this size. */
  isHeld: boolean;
  /** Why it will not be imported. */
  refusal?: string;
  subtitles: TrackPreview[];
}

/** A plan, with what each of its files turns out to hold. */
export interface Preview extends Omit<Plan, "clips" | "looseSubtitles" | "chainFiles"> {
  clips: ClipPreview[];
  /** For clips whose videos go by other names, or were imported earlier. */
  looseSubtitles: (TrackPreview & { key: string })[];
  chainFiles: { path: string; refusal?: string }[];
}

/** A clip that the project has, with the size of the video that it came from. */
export interface HeldClip {
  key: string;
  bytes: number;
}

export interface PreviewOptions {
  limits: ImportLimits;
  held: readonly HeldClip[];
  readingOf: (path: string) => Reading;
  onProgress?: (done: number, total: number) => void;
}

type TrackReader = (path: string) => Promise<Subtitles>;

const SAMPLE_CUES = 3;

/** It keeps what it has read, since many clips may be cut from one video and its subtitles. */
function trackReader(files: Collection, { limits, readingOf }: PreviewOptions): TrackReader {
  const known = new Map<string, Subtitles>();
  const refuse = (message: string): Subtitles => ({ cues: [], problems: [{ severity: "error", message }] });
  return async (path) => {
    const excess = whyTooLarge("subtitles", files.sizes.get(path) ?? 0, limits);
    if (excess) return refuse(excess);
    const read =
      known.get(path) ??
      (await files.read(path).then(
        (bytes) => readTrack(bytes, { fileName: path, ...readingOf(path) }, limits),
        (error: unknown) => refuse(causeOf(error)),
      ));
    known.set(path, read);
    return read;
  };
}

function summaryOf(
  { cues: all, ...read }: Subtitles,
  cut?: Cut,
  seconds?: number,
): Omit<TrackPreview, "path" | "language"> {
  const { cues, problems } = cuesWithin(all, cut);
  const misalignment = seconds === undefined ? undefined : misalignmentOf(cues, seconds);
  const telling = read.otherEncodings ? all.filter(({ text }) => /[^\0-\x7f]/.test(text)) : [];
  return {
    ...read,
    cueCount: cues.length,
    sample: (telling.length > 0 ? telling : cues).slice(0, SAMPLE_CUES),
    problems: [...read.problems, ...problems, ...(misalignment ? [misalignment] : [])],
  };
}

async function lookAtVideo(
  files: Collection,
  path: string,
  limits: ImportLimits,
): Promise<{ seconds?: number; refusal?: string }> {
  const bytes = files.sizes.get(path) ?? 0;
  const refusal = bytes === 0 ? "This file is empty." : whyTooLarge("video", bytes, limits);
  if (refusal) return { refusal };
  return files.secondsOf(path).then(
    (seconds) => ({ seconds, refusal: seconds === undefined ? undefined : whyTooLong(seconds, limits) }),
    (error: unknown) => ({ refusal: causeOf(error) }),
  );
}

function whyNot(clip: PlannedClip, seconds: number | undefined, isOtherVideo: boolean): string | undefined {
  if (isOtherVideo) {
    return `The project already has a different video as the clip "${clip.key}". Give this one another id.`;
  }
  if (seconds === undefined || seconds > 0) return undefined;
  return `It is to start at ${formatTime(clip.cut?.start ?? 0, 1)}, but the video has ended by then.`;
}

/** Reads every subtitle file and the length of every video, and stores nothing. */
export async function previewImport(
  files: Collection,
  plan: Plan,
  options: PreviewOptions,
): Promise<Preview> {
  const { limits, onProgress } = options;
  const heldBytes = new Map(options.held.map(({ key, bytes }) => [foldKey(key), bytes]));
  const clips: ClipPreview[] = [];

  for (const [path, planned] of clipsByVideo(plan.clips)) {
    const video = await lookAtVideo(files, path, limits);
    const bytes = files.sizes.get(path) ?? 0;
    const read = trackReader(files, options);
    for (const clip of planned) {
      const isTrimmed = clip.cut !== undefined && isTrimmedAlready(clip.cut, video.seconds);
      const { start = 0, end = Infinity } = (isTrimmed ? undefined : clip.cut) ?? {};
      const seconds = video.seconds ? Math.min(video.seconds, end) - start : undefined;
      const held = heldBytes.get(foldKey(clip.key));
      const refusal = video.refusal ?? whyNot(clip, seconds, held !== undefined && held !== bytes);
      const subtitles: TrackPreview[] = [];
      for (const track of clip.subtitles) {
        const summary = summaryOf(
          await read(track.path),
          cutForTracks(clip.cut, isTrimmed),
          refusal ? undefined : seconds,
        );
        subtitles.push({ ...track, ...summary });
      }
      clips.push({ ...clip, bytes, seconds, isTrimmed, isHeld: held === bytes, refusal, subtitles });
      onProgress?.(clips.length, plan.clips.length);
    }
  }

  const keys = new Set([...heldBytes.keys(), ...plan.clips.map(({ key }) => foldKey(key))]);
  const looseSubtitles: Preview["looseSubtitles"] = [];
  for (const { path } of plan.looseSubtitles) {
    const name = readingsOfSubtitleName(path).find(({ key }) => keys.has(foldKey(key)));
    if (name) looseSubtitles.push({ path, ...name, ...summaryOf(await trackReader(files, options)(path)) });
  }
  const placed = new Set<string | undefined>(looseSubtitles.map(({ path }) => path));
  return {
    ...plan,
    clips,
    looseSubtitles,
    chainFiles: plan.chainFiles.map((path) => ({
      path,
      refusal: whyTooLarge("chains", files.sizes.get(path) ?? 0, limits),
    })),
    problems: plan.problems.filter(({ file }) => !placed.has(file)),
  };
}

/** All that a preview found, each once. */
export function problemsOf({ problems, clips, looseSubtitles }: Preview): Problem[] {
  const ofTracks = (tracks: readonly TrackPreview[]): Problem[] =>
    tracks.flatMap((track) => track.problems.map((problem) => ({ ...problem, file: track.path })));
  const ofClips = clips.flatMap(({ video, refusal, subtitles }): Problem[] =>
    refusal ? [{ severity: "error", file: video, message: refusal }] : ofTracks(subtitles),
  );
  return withoutRepeats([...problems, ...ofClips, ...ofTracks(looseSubtitles)]);
}
