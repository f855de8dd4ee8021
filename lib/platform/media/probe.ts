import {
  EncodedPacketSink,
  FilePathSource,
  Input,
  type InputVideoTrack,
  Logging,
  LogLevel,
  MP4,
  WEBM,
} from "mediabunny";
import { ExpectedError } from "../errors";
import { log } from "../log";
import { CUT_SHORT, findDamage } from "./damage";

// It would print a warning for each codec that it does not know, which here only means a conversion.
Logging.level = LogLevel.Silent;

export interface PlayableVideo {
  contentType: string;
  /** In seconds. */
  duration: number;
  /** As shown, after any rotation. */
  width: number;
  height: number;
  hasAudio: boolean;
}

/** By codec string. H.264 only as Baseline, Main or High, which are the profiles with 8 bits and 4:2:0. */
const IN_MP4 = {
  contentType: "video/mp4",
  video: /^(avc[13]\.(42|4d|64)|vp09\.0[02]|av01\.0)/i,
  audio: new Set(["aac", "mp3", "opus", "flac"]),
};
const IN_WEBM = {
  contentType: "video/webm",
  video: /^(vp8|vp09\.0[02]|av01\.0)/i,
  audio: new Set(["opus", "vorbis"]),
};

/** Some downloaders fill a file with zeros first, so that an unfinished one has its full size. */
async function hasLastFrame(video: InputVideoTrack): Promise<boolean> {
  const last = await new EncodedPacketSink(video).getPacket(Infinity);
  return last !== null && last.data.some((byte) => byte !== 0);
}

async function describe(input: Input): Promise<PlayableVideo | { fault: string } | undefined> {
  if (!(await input.canRead())) return undefined;
  const container = (await input.getFormat()) === WEBM ? IN_WEBM : IN_MP4;
  const video = await input.getPrimaryVideoTrack();
  const audio = await input.getPrimaryAudioTrack();
  if (!video) return audio ? { fault: "This file has sound but no picture." } : undefined;
  if (!container.video.test((await video.getCodecParameterString()) ?? "")) return undefined;
  if (audio && !container.audio.has((await audio.getCodec()) ?? "")) return undefined;
  if (!(await hasLastFrame(video))) return { fault: CUT_SHORT };

  const duration = Math.round((await input.computeDuration()) * 1000) / 1000;
  if (!(duration > 0)) return undefined;
  return {
    contentType: container.contentType,
    duration,
    width: await video.getDisplayWidth(),
    height: await video.getDisplayHeight(),
    hasAudio: audio !== null,
  };
}

/**
 * What a video is, if browsers play it as it is; undefined if it needs converting. Refuses a file that no
 * conversion would help. Needs no ffmpeg.
 */
export async function probeVideo(file: string): Promise<PlayableVideo | undefined> {
  const damage = await findDamage(file);
  if (damage) throw new ExpectedError("invalid", damage);

  const input = new Input({ source: new FilePathSource(file), formats: [MP4, WEBM] });
  const found = await describe(input)
    .catch((error: unknown) => {
      // ffmpeg is more forgiving, and has the last word.
      log.debug({ err: error }, "A video could not be probed");
      return undefined;
    })
    .finally(() => input.dispose());
  if (found && "fault" in found) throw new ExpectedError("invalid", found.fault);
  return found;
}
