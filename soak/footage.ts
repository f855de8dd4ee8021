import fs from "node:fs";
import path from "node:path";
import { ROOT } from "@/e2e/server";
import { runFfmpeg } from "@/lib/platform/media/ffmpeg";

const SCENE = "closing-time";

export interface Footage {
  /** Plays as it is. */
  playable: Buffer;
  /** Has to be converted, and differs for each clip so that no conversion is spared. */
  toConvert(clip: string): Buffer;
  /** These differ too, so that no reply of a model is used twice. */
  subtitles(clip: string): Buffer;
  draft(clip: string): string;
}

/** A sample scene at thumbnail size, so that the processor goes to the work and not to video. */
export async function makeFootage(folder: string): Promise<Footage> {
  async function encode(input: string, name: string, options: string[]): Promise<string> {
    const file = path.join(folder, name);
    await runFfmpeg({ input, after: [...options, file], timeLimitSeconds: 120 });
    return file;
  }
  const small = ["-t", "16", "-an", "-vf", "fps=2,scale=96:54", "-movflags", "+faststart"];
  const mp4 = await encode(path.join(ROOT, "samples", "clips", `${SCENE}.mp4`), "small.mp4", small);
  const avi = fs.readFileSync(await encode(mp4, "small.avi", ["-c:v", "mpeg4"]));
  const [draft = ""] = fs.readFileSync(path.join(ROOT, "samples", "drafts.jsonl"), "utf8").split("\n");
  return {
    playable: fs.readFileSync(mp4),
    toConvert: (clip) => Buffer.concat([avi, Buffer.from(clip)]),
    subtitles: (clip) =>
      Buffer.from(`WEBVTT\n\n00:00.800 --> 00:03.500\nI have something for you, ${clip}.\n`),
    draft: (clip) => draft.replaceAll(`"${SCENE}`, `"${clip}`),
  };
}
