import { z } from "zod";
import { runFfprobe } from "./ffmpeg";

const seconds = z.coerce.number().optional().catch(undefined);
const rate = z
  .string()
  .default("0/0")
  .transform((ratio) => {
    const [frames = 0, time = 0] = ratio.split("/").map(Number);
    return time > 0 ? frames / time : 0;
  });

const streamSchema = z.object({
  index: z.number(),
  codec_type: z.string().default(""),
  codec_name: z.string().default(""),
  profile: z.string().default(""),
  pix_fmt: z.string().default(""),
  field_order: z.string().default("unknown"),
  color_transfer: z.string().default(""),
  sample_aspect_ratio: z.string().default("1:1"),
  r_frame_rate: rate,
  avg_frame_rate: rate,
  channels: z.number().default(0),
  disposition: z.record(z.string(), z.number()).default({}),
  tags: z.object({ language: z.string().optional() }).default({}),
  side_data_list: z.array(z.object({ rotation: z.number().default(0) })).default([]),
});

const listingSchema = z.object({
  streams: z.array(streamSchema).default([]),
  format: z.object({ format_name: z.string(), duration: seconds }),
});

/** In ffprobe's own terms. */
export type Stream = z.infer<typeof streamSchema>;

export interface Contents {
  /** ffmpeg's name for it: `mov` for MP4 too, and `matroska` for WebM too. */
  container: string;
  /** A bare stream, or a live recording, states none. */
  duration: number | undefined;
  picture: Stream | undefined;
  sound: Stream | undefined;
  /** Those that are text. DVD and Blu-ray subtitles are pictures. */
  subtitles: Stream[];
}

const TEXT_CODECS = new Set(["subrip", "ass", "ssa", "mov_text", "webvtt", "text"]);

/** The one that a player would choose, but a commentary only where there is nothing else. */
function mainOf(streams: readonly Stream[]): Stream | undefined {
  const plain = streams.filter(({ disposition }) => !disposition.comment && !disposition.visual_impaired);
  return plain.find(({ disposition }) => disposition.default) ?? plain[0] ?? streams[0];
}

export async function readContents(input: string, signal?: AbortSignal): Promise<Contents> {
  const output = await runFfprobe(input, ["-show_streams", "-show_format", "-of", "json"], signal);
  const { streams, format } = listingSchema.parse(JSON.parse(output.toString()));
  const ofType = (type: string): Stream[] => streams.filter((stream) => stream.codec_type === type);
  return {
    container: format.format_name.split(",")[0] ?? "",
    duration: format.duration,
    picture: mainOf(ofType("video").filter(({ disposition }) => !disposition.attached_pic)),
    // A broadcast may announce sound that it never carries.
    sound: mainOf(ofType("audio").filter(({ channels }) => channels > 0)),
    subtitles: ofType("subtitle").filter((stream) => TEXT_CODECS.has(stream.codec_name)),
  };
}

const SECONDS_SAMPLED = 120;
const packetsSchema = z.object({ packets: z.array(z.object({ pts_time: seconds, flags: z.string() })) });

/** The longest stretch without a keyframe in the first two minutes, in seconds. Nothing is decoded. */
export async function longestKeyframeGap(
  input: string,
  picture: Stream,
  signal?: AbortSignal,
): Promise<number> {
  const options = [
    ...["-select_streams", String(picture.index), "-read_intervals", `%+${SECONDS_SAMPLED}`],
    ...["-show_entries", "packet=pts_time,flags", "-of", "json"],
  ];
  const { packets } = packetsSchema.parse(JSON.parse((await runFfprobe(input, options, signal)).toString()));
  let keyframe = -Infinity;
  let longest = 0;
  for (const { pts_time: time, flags } of packets) {
    if (time === undefined) return Infinity;
    if (flags.startsWith("K")) keyframe = time;
    longest = Math.max(longest, time - keyframe);
  }
  return longest;
}
