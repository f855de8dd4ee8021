import pLimit from "p-limit";
import { ExpectedError } from "../errors";
import { encodedPicture, encodedSound, FULL, LIGHT, type Quality } from "./encoding";
import { runFfmpeg } from "./ffmpeg";
import { fileMadeOnce } from "./made-once";
import type { StoredFile } from "./store/store";
import { withVideoFile } from "./stored-video";
import { readContents } from "./streams";

export const PLAIN_TYPE = "video/mp4";

/** People judge the picture, so it is encoded more finely than for ordinary playing. */
const QUALITIES = {
  full: { ...FULL, keyframeSeconds: 1, picture: ["-crf", "17"] },
  light: LIGHT,
} satisfies Record<string, Quality>;

/** Where H.264 carries free text, which an encoder passes on from its input: captions, and the makers' own notes. */
const SEI_UNIT = 6;

const fewAtOnce = pLimit(2);

async function encode(input: string, output: string, quality: Quality): Promise<void> {
  const { picture, sound, duration = 0 } = await readContents(input);
  if (!picture) throw new ExpectedError("invalid", "This file has no picture.");
  const encoding = { quality, lead: 0, mapsTones: false };
  const after = [
    ...["-map", `0:${picture.index}`, ...encodedPicture(picture, encoding)],
    ...["-bsf:v", `filter_units=remove_types=${SEI_UNIT}`],
    ...(sound ? ["-map", `0:${sound.index}`, ...encodedSound(encoding)] : []),
    ...["-map_metadata", "-1", "-map_chapters", "-1", "-fflags", "+bitexact", "-flags", "+bitexact"],
    ...["-max_muxing_queue_size", "4096", "-movflags", "+faststart", "-f", "mp4", `file:${output}`],
  ];
  await runFfmpeg({ input, after, timeLimitSeconds: 600 + duration * 20 });
}

/**
 * A copy that has a stored video's picture and sound, and nothing else of it. Both are encoded anew, in
 * one way for all videos, because a stream's codec and its own bytes tell its maker as the container's tags do.
 */
export function plainCopy(hash: string, copy: keyof typeof QUALITIES = "full"): Promise<StoredFile> {
  return fileMadeOnce(hash, `plain-${copy}.mp4`, (output) =>
    fewAtOnce(() => withVideoFile(hash, (input) => encode(input, output, QUALITIES[copy]))),
  );
}
