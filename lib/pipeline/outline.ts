import pLimit from "p-limit";
import type { EncodedPeaks } from "@/lib/formats/peaks";
import type { Media } from "@/lib/platform/database/generated/client";
import { isExpectedError } from "@/lib/platform/errors";
import { readFrameRate } from "@/lib/platform/media/frame-rate";
import { madeOnce } from "@/lib/platform/media/made-once";
import { plainCopy } from "@/lib/platform/media/plain-copy";
import { intactVideo, withLocalFile, withVideoFile } from "@/lib/platform/media/stored-video";
import { measurePeaks } from "@/lib/platform/media/waveform";
import type { Actor } from "@/lib/team/access";
import { withPlayable } from "./intake/playback";

/** What a timeline needs to know of a video. */
export interface Outline {
  frameRate: number | null;
  /** Null for a clip with no sound, and after a failure. */
  peaks: EncodedPeaks | null;
  /** Why a clip that has sound has no peaks. */
  failure: string | null;
  /** The video's size, by which a browser judges whether to decode the sound itself. */
  bytes: number;
}

type Measured = Pick<Outline, "frameRate" | "peaks">;

const fewAtOnce = pLimit(2);

async function measure(file: string, { duration, hasAudio }: Media): Promise<Measured> {
  const frameRate = await readFrameRate(file);
  if (!hasAudio || !duration) return { frameRate, peaks: null };
  const { perSecond, levels } = await fewAtOnce(() => measurePeaks(file, duration));
  return { frameRate, peaks: { perSecond, levels: Buffer.from(levels).toString("base64") } };
}

async function measuredOnce(media: Media, make: () => Promise<Measured>): Promise<Measured> {
  const kept = await madeOnce(media.hash, "outline.json", async () =>
    Buffer.from(JSON.stringify(await make())),
  );
  return JSON.parse(kept.toString()) as Measured;
}

/** Made once for each video, when it is first asked for. A failure is not kept, so installing ffmpeg is enough. */
export function outlineOf(actor: Actor, itemId: string): Promise<Outline> {
  return withPlayable(actor, itemId, async (media, isConcealed) => {
    const { key, bytes } = await (isConcealed ? plainCopy(media.hash) : intactVideo(media.hash));
    const withFile = <T>(work: (file: string) => Promise<T>): Promise<T> =>
      isConcealed ? withLocalFile(key, work) : withVideoFile(media.hash, work);
    try {
      return {
        ...(await measuredOnce(media, () => withFile((file) => measure(file, media)))),
        failure: null,
        bytes,
      };
    } catch (error) {
      if (isConcealed || !isExpectedError(error)) throw error;
      return { frameRate: await withFile(readFrameRate), peaks: null, failure: error.message, bytes };
    }
  });
}
