import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFile, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { Resvg } from "@resvg/resvg-js";
import { FRAME_RATE, HEIGHT, WIDTH } from "./scene";
import { SAMPLE_RATE } from "./voice";

const AUDIO_IN = `-f f32le -ar ${SAMPLE_RATE} -ac 1`.split(" ");
const OUT = [
  "-vf scale=out_color_matrix=bt709 -colorspace bt709 -color_primaries bt709 -color_trc bt709",
  "-c:v libx264 -pix_fmt yuv420p -preset slower -tune animation -threads 1",
  "-c:a aac -movflags +faststart",
].flatMap((options) => options.split(" "));

export interface Quality {
  /** Of the scenes' own width and height. */
  scale: number;
  crf: number;
  /** In frames: close enough for quick seeking, far enough apart to keep the clips small. */
  keyframeInterval: number;
  audioKilobits: number;
}

const FULL: Quality = { scale: 1, crf: 29, keyframeInterval: 22, audioKilobits: 32 };

function* rasterize(frames: Iterable<string>, scale: number): Generator<Buffer> {
  const options = { font: { loadSystemFonts: false }, fitTo: { mode: "zoom", value: scale } } as const;
  for (const svg of frames) yield new Resvg(svg, options).render().pixels;
}

/** Writes SVG frames and a soundtrack, if there is one, as an MP4. A failed run leaves `file` as it was. */
export async function encodeClip(
  file: string,
  frames: Iterable<string>,
  soundtrack: Float32Array | null,
  { scale, crf, keyframeInterval, audioKilobits }: Quality = FULL,
): Promise<void> {
  const folder = await mkdtemp(path.join(tmpdir(), "undertone-sample-"));
  try {
    const sound = path.join(folder, "sound.raw");
    const clip = path.join(folder, "clip.mp4");
    if (soundtrack) await writeFile(sound, soundtrack);
    const options = [
      ...`-v error -f rawvideo -pix_fmt rgba -s ${WIDTH * scale}x${HEIGHT * scale} -r ${FRAME_RATE} -i -`.split(
        " ",
      ),
      ...(soundtrack ? [...AUDIO_IN, "-i", sound, "-b:a", `${audioKilobits}k`] : []),
      ...OUT,
      ...["-crf", String(crf), "-g", String(keyframeInterval), clip],
    ];
    const ffmpeg = spawn("ffmpeg", options, { stdio: ["pipe", "inherit", "inherit"] });
    await Promise.all([once(ffmpeg, "close"), pipeline(rasterize(frames, scale), ffmpeg.stdin)]);
    if (ffmpeg.exitCode !== 0) throw new Error(`ffmpeg could not encode ${file}.`);
    await copyFile(clip, file);
  } finally {
    await rm(folder, { recursive: true });
  }
}
