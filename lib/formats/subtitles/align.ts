import type { Cue } from "../cue";
import type { Problem } from "../problem";
import { formatTime } from "../time";

/** Hand-timed subtitles often run a little past the picture. */
const OVERRUN_SECONDS = 5;

/** A warning where a track runs far past its video, and so is probably misaligned. */
export function misalignmentOf(cues: readonly Cue[], videoSeconds: number): Problem | undefined {
  const lastStart = cues.reduce((latest, { start }) => Math.max(latest, start), 0);
  if (lastStart <= videoSeconds + OVERRUN_SECONDS) return undefined;
  const message = `The last cue starts at ${formatTime(lastStart)}, but the video ends at ${formatTime(videoSeconds)}. These subtitles are probably misaligned, or timed for another cut.`;
  return { severity: "warning", message };
}

/** The cues of a stretch of video, timed from its start. One that crosses an edge is shortened, with all its text. */
export function cutCues(
  cues: readonly Cue[],
  { start = 0, end = Infinity }: { start?: number; end?: number },
): Cue[] {
  const shifted = (seconds: number): number =>
    Math.round((Math.min(Math.max(seconds, start), end) - start) * 1000) / 1000;
  return cues
    .filter((cue) => cue.start < end && (cue.end > start || cue.start >= start))
    .map((cue) => ({ ...cue, start: shifted(cue.start), end: shifted(cue.end) }));
}
