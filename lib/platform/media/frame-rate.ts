import { FilePathSource, Input, MP4, WEBM } from "mediabunny";
import { log } from "../log";

/** Enough to even out WebM's times, which are whole milliseconds. */
const FRAMES_COUNTED = 2000;

/** The mean over the video's first frames; null where it cannot be read. Needs no ffmpeg. */
export async function readFrameRate(file: string): Promise<number | null> {
  const input = new Input({ source: new FilePathSource(file), formats: [MP4, WEBM] });
  try {
    const video = await input.getPrimaryVideoTrack();
    const rate = (await video?.computePacketStats(FRAMES_COUNTED))?.averagePacketRate ?? 0;
    return rate > 0 && Number.isFinite(rate) ? rate : null;
  } catch (error) {
    log.debug({ err: error }, "A video's frame rate could not be read");
    return null;
  } finally {
    input.dispose();
  }
}
