import type { Cue } from "../cue";
import type { Problem } from "../problem";
import { cutCues, misalignmentOf } from "../subtitles/align";
import { formatTime } from "../time";

/** The stretch of a longer video that a clip is, in seconds. */
export interface Cut {
  start: number;
  end?: number;
  /** A file that is no longer than the stretch is taken to be that stretch already. */
  unlessTrimmed?: boolean;
}

/** A copy that was cut without encoding starts at a keyframe, and so is a little longer than asked. */
const KEYFRAME_SECONDS = 10;
const ROUNDING_SECONDS = 0.5;

/** Social-IQ's own script trims the videos that it downloads, so its collections come either way. */
export function isTrimmedAlready(
  { start, end, unlessTrimmed }: Cut,
  videoSeconds: number | undefined,
): boolean {
  if (!unlessTrimmed || end === undefined || videoSeconds === undefined) return false;
  const length = end - start;
  if (videoSeconds <= length + ROUNDING_SECONDS) return true;
  return videoSeconds <= length + KEYFRAME_SECONDS && videoSeconds < end - ROUNDING_SECONDS;
}

/** Subtitles are trimmed already only where their video was. */
export function cutForTracks(cut: Cut | undefined, isVideoTrimmed: boolean): Cut | undefined {
  return cut && { start: cut.start, end: cut.end, unlessTrimmed: isVideoTrimmed };
}

export function describeCut({ start, end }: Cut): string {
  return `${formatTime(start, 1)} to ${end === undefined ? "the end" : formatTime(end, 1)}`;
}

/** The cues of a clip, timed from its start. */
export function cuesWithin(cues: Cue[], cut: Cut | undefined): { cues: Cue[]; problems: Problem[] } {
  if (!cut || cues.length === 0) return { cues, problems: [] };
  const fitsAlready = cut.unlessTrimmed && !misalignmentOf(cues, (cut.end ?? Infinity) - cut.start);
  const within = fitsAlready ? cues : cutCues(cues, cut);
  if (within.length > 0) return { cues: within, problems: [] };
  const message = `No cue falls in the stretch from ${describeCut(cut)}, so its clip gets no subtitles from this file. They have to be timed to the whole video.`;
  return { cues: [], problems: [{ severity: "warning", message }] };
}
