import { whyTooLong } from "@/lib/formats/limits";
import { config } from "@/lib/platform/config";
import { ExpectedError, isExpectedError } from "@/lib/platform/errors";
import { hasFfmpeg } from "@/lib/platform/media/ffmpeg";
import { type PlayableVideo, probeVideo } from "@/lib/platform/media/probe";
import { readContents } from "@/lib/platform/media/streams";
import { refusal } from "./report";

export interface Examined {
  /** Set where browsers play it as it is. */
  video?: PlayableVideo;
  /** In seconds, where it can be told before a conversion. */
  duration?: number;
}

export function requireShortEnough(duration: number | undefined): void {
  const fault = whyTooLong(duration ?? 0, config.limits);
  if (fault) throw new ExpectedError("too_large", fault);
}

/** Where ffmpeg cannot read the file, its conversion says why. */
async function statedDuration(file: string): Promise<number | undefined> {
  return hasFfmpeg() ? (await readContents(file).catch(() => undefined))?.duration : undefined;
}

/** Refuses a file that no conversion would help, and one that is too long. */
export async function examineVideo(fileName: string, file: string): Promise<Examined> {
  try {
    const video = await probeVideo(file);
    const duration = video?.duration ?? (await statedDuration(file));
    requireShortEnough(duration);
    return { video, duration };
  } catch (error) {
    throw isExpectedError(error) ? refusal(error.code, fileName, error.message) : error;
  }
}
