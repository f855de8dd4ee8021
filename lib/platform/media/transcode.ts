import { runFfmpeg } from "./ffmpeg";

const TIME_LIMIT_SECONDS = 4 * 60 * 60;
const FILTERS = [
  "yadif=deint=interlaced",
  // Square pixels, and the even sides that 4:2:0 needs.
  "scale=w='max(2,2*round(iw*sar/2))':h='max(2,2*round(ih/2))'",
  "setsar=1",
];

/** Writes an MP4 that every browser plays. ffmpeg turns a video that is stored sideways upright by itself. */
export async function transcode(input: string, output: string, signal?: AbortSignal): Promise<void> {
  const after = [
    ...["-map", "0:V:0", "-map", "0:a:0?", "-map_metadata", "-1", "-map_chapters", "-1"],
    ...[
      "-vf",
      FILTERS.join(","),
      "-pix_fmt",
      "yuv420p",
      "-c:v",
      "libx264",
      "-preset",
      "veryfast",
      "-crf",
      "21",
    ],
    // A keyframe every two seconds keeps seeking quick.
    ...["-force_key_frames", "expr:gte(t,n_forced*2)"],
    ...["-c:a", "aac", "-ac", "2", "-ar", "48000", "-b:a", "160k", "-max_muxing_queue_size", "4096"],
    ...["-movflags", "+faststart", "-f", "mp4", `file:${output}`],
  ];
  await runFfmpeg({ input, after, timeLimitSeconds: TIME_LIMIT_SECONDS, signal });
}
