import { runFfmpeg } from "./ffmpeg";
import type { Stream } from "./streams";

const TIME_LIMIT_SECONDS = 30 * 60;

/** ASS stays ASS, which keeps who speaks. */
export function subtitleFormatOf(stream: Stream): "ass" | "srt" {
  return ["ass", "ssa"].includes(stream.codec_name) ? "ass" : "srt";
}

/** One text track of a video, as a subtitle file. */
export function extractSubtitles(input: string, stream: Stream, signal?: AbortSignal): Promise<Buffer> {
  const format = subtitleFormatOf(stream);
  // Copied where it can be, because ffmpeg's decoders drop a line that is not UTF-8.
  const codec = format === "ass" || stream.codec_name === "subrip" ? "copy" : "srt";
  const after = ["-map", `0:${stream.index}`, "-c:s", codec, "-f", format, "pipe:1"];
  return runFfmpeg({ input, after, timeLimitSeconds: TIME_LIMIT_SECONDS, signal });
}
