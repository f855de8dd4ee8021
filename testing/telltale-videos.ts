import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

/* A small expression study in which everything that raters must not learn has a word of its own. */

const GENERATOR = "kestrel-v2";
const TEMPLATE = "OSPREY";
const PAIR = "pair-heron";
const CHANNELS = ["C1", "C2", "V1", "V2", "V3", "V4", "X1", "X2", "T1"];
/** H.264's free-text unit starts with any UUID. */
const NOTE_ID = "086f3693-b7b3-4f2c-9653-21492feee5b8";

function sha256(bytes: string | Buffer): string {
  return createHash("sha256").update(bytes).digest("hex");
}

function promptOf(intensity: "weak" | "strong") {
  const prompt = `A ferryman is ${intensity === "weak" ? "uneasy" : "terrified"}`;
  return {
    prompt_id: `fear_${TEMPLATE}_I-${intensity.toUpperCase()}`,
    prompt,
    target_emotion: "fear",
    template: TEMPLATE,
    target_intensity: intensity,
    pair_id: PAIR,
    channel_roles: { ...Object.fromEntries(CHANNELS.map((key) => [key, "implicit"])), A1: "output_only" },
    prompt_sha256: sha256(prompt),
  };
}

/** The prompt is in its tags, its picture's stream and its subtitles, and the generator in its tracks' names. */
function writeVideo(file: string, prompt: string, pitch: number): void {
  const words = ["-metadata", `comment=${prompt}`, "-metadata:s", `handler_name=${GENERATOR}`];
  const args = [
    ...["-f", "lavfi", "-i", "testsrc=s=160x90:r=10:d=2", "-f", "lavfi", "-i", `sine=f=${pitch}:d=2`],
    ...["-f", "srt", "-i", "pipe:", "-c:s", "mov_text", "-pix_fmt", "yuv420p", "-preset", "ultrafast"],
    ...["-bsf:v", `h264_metadata=sei_user_data=${NOTE_ID}+${prompt}`, ...words],
    ...["-movflags", "+faststart", file],
  ];
  execFileSync("ffmpeg", ["-loglevel", "error", ...args], {
    input: `1\n00:00:00,000 --> 00:00:02,000\n${prompt}\n`,
  });
}

export interface Telltales {
  /** The weak video and the strong one. */
  files: string[];
  /** The names of whatever this text gives away. Read bytes as Latin-1. */
  foundIn: (text: string) => string[];
}

/** Writes prompts.json with one pair, and one generator's videos for it. */
export function writeTelltaleVideos(folder: string): Telltales {
  const prompts = [promptOf("weak"), promptOf("strong")];
  fs.mkdirSync(path.join(folder, GENERATOR), { recursive: true });
  fs.writeFileSync(path.join(folder, "prompts.json"), JSON.stringify({ prompts }));
  const files = prompts.map(({ prompt_id: id, prompt }, index) => {
    const file = path.join(folder, GENERATOR, `${id}.mp4`);
    writeVideo(file, prompt, 440 * (index + 1));
    return file;
  });
  const hashes = [
    ...files.map((file) => sha256(fs.readFileSync(file))),
    ...prompts.map((each) => each.prompt_sha256),
  ];
  const secrets = Object.entries({
    prompt: /ferryman|uneasy|terrified/i,
    intensity: /I-WEAK|I-STRONG|target_intensity\W+(weak|strong)/,
    template: new RegExp(TEMPLATE, "i"),
    pair: new RegExp(PAIR, "i"),
    generator: /kestrel/i,
    encoder: /x264 - core|Lav[cf]\d/,
    hash: new RegExp(hashes.join("|")),
  });
  return {
    files,
    foundIn: (text) => secrets.filter(([, pattern]) => pattern.test(text)).map(([name]) => name),
  };
}
