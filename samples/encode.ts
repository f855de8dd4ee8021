import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFile, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { Resvg } from "@resvg/resvg-js";
import { FRAME_RATE, HEIGHT, WIDTH } from "./scene";
import { SAMPLE_RATE } from "./voice";

/** In frames: close enough for quick seeking, far enough apart to keep the clips small. */
const KEYFRAME_INTERVAL = 22;
const VIDEO_IN = `-f rawvideo -pix_fmt rgba -s ${WIDTH}x${HEIGHT} -r ${FRAME_RATE}`.split(" ");
const AUDIO_IN = `-f f32le -ar ${SAMPLE_RATE} -ac 1`.split(" ");
const OUT = [
  "-vf scale=out_color_matrix=bt709 -colorspace bt709 -color_primaries bt709 -color_trc bt709",
  `-c:v libx264 -pix_fmt yuv420p -preset slower -tune animation -crf 29 -g ${KEYFRAME_INTERVAL} -threads 1`,
  "-c:a aac -b:a 32k -movflags +faststart",
].flatMap((options) => options.split(" "));

function* rasterize(frames: Iterable<string>): Generator<Buffer> {
  for (const svg of frames) yield new Resvg(svg, { font: { loadSystemFonts: false } }).render().pixels;
}

/** Writes SVG frames and a soundtrack as an MP4. A failed run leaves `file` as it was. */
export async function encodeClip(
  file: string,
  frames: Iterable<string>,
  soundtrack: Float32Array,
): Promise<void> {
  const folder = await mkdtemp(path.join(tmpdir(), "undertone-sample-"));
  try {
    const sound = path.join(folder, "sound.raw");
    const clip = path.join(folder, "clip.mp4");
    await writeFile(sound, soundtrack);
    const options = ["-v", "error", ...VIDEO_IN, "-i", "-", ...AUDIO_IN, "-i", sound, ...OUT, clip];
    const ffmpeg = spawn("ffmpeg", options, { stdio: ["pipe", "inherit", "inherit"] });
    await Promise.all([once(ffmpeg, "close"), pipeline(rasterize(frames), ffmpeg.stdin)]);
    if (ffmpeg.exitCode !== 0) throw new Error(`ffmpeg could not encode ${file}.`);
    await copyFile(clip, file);
  } finally {
    await rm(folder, { recursive: true });
  }
}
