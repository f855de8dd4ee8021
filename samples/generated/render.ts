import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { type Prompt, PROMPTS_FILE } from "@/lib/protocols/expression/prompts";
import { type Beat, FACES, type Pose, poseAt } from "../acting";
import { drawFrame } from "../drawing/frame";
import { rect } from "../drawing/shapes";
import { encodeClip, type Quality } from "../encode";
import { FRAME_RATE, HEIGHT, type Scene, WIDTH } from "../scene";
import { SAMPLE_RATE } from "../voice";
import { writePrompts } from "./prompts";
import { type Generator, GENERATORS, type Take } from "./takes";

const FOLDER = path.join(import.meta.dirname, "..", "expression");
const SECONDS = 3;
const TINY: Quality = { scale: 0.5, crf: 36, keyframeInterval: SECONDS * FRAME_RATE, audioKilobits: 10 };
const OPENING: Beat = { at: 0, x: WIDTH / 2, ...FACES.calm, smile: 0 };
const CHANGE = { at: 0.5, over: 1 };

/** The pose that lies this far from the opening one towards the target. */
function partWay(target: Partial<Pose>, share: number): Partial<Pose> {
  const from = poseAt([OPENING], 0);
  const keys = Object.keys(target) as (keyof Pose)[];
  return Object.fromEntries(keys.map((key) => [key, from[key] + ((target[key] ?? 0) - from[key]) * share]));
}

function drawMoment(take: Take, prompt: Prompt, generator: Generator, time: number): string {
  const strength = generator.strength(take.emotion, prompt.target_intensity);
  const isCloseUp = prompt.template === "FACE";
  const progress = Math.min(1, Math.max(0, (time - CHANGE.at) / CHANGE.over));
  const mood = isCloseUp || !generator.setsMood ? 0 : strength * progress;
  const light = `<g opacity="${0.45 * mood}">${rect(0, 0, WIDTH, HEIGHT, take.tint)}</g>`;
  const target = isCloseUp ? take.face : { ...take.face, ...take.body };
  const tear = strength === 1 ? (target.tear ?? 0) : 0;
  const beats = [OPENING, { ...CHANGE, ...partWay(target, strength), tear }];
  const pushIn = prompt.target_intensity === "strong" ? 0.25 * mood : 0;
  const scene: Scene = {
    id: prompt.prompt_id,
    duration: SECONDS,
    set: { back: take.set.back, front: take.set.front + light },
    roles: [{ character: take.character, y: 300, scale: 1, beats }],
    lines: [],
    shots: [{ at: 0, x: WIDTH / 2, y: isCloseUp ? 225 : 270, zoom: isCloseUp ? 2.4 : 1.3 + pushIn }],
  };
  return drawFrame(scene, [], time);
}

/** Plucked notes under a mood, and one steady hum under a close-up. */
function soundtrackOf(take: Take, prompt: Prompt): Float32Array {
  const gain = prompt.target_intensity === "strong" ? 0.4 : 0.15;
  const noteSeconds = SECONDS / take.notes.length;
  return Float32Array.from({ length: SECONDS * SAMPLE_RATE }, (_, index) => {
    const time = index / SAMPLE_RATE;
    if (prompt.template === "FACE") return 0.02 * Math.sin(2 * Math.PI * 120 * time);
    const since = time % noteSeconds;
    const phase = 2 * Math.PI * (take.notes[Math.floor(time / noteSeconds)] ?? 0) * since;
    return gain * Math.exp(-7 * since) * (Math.sin(phase) + 0.4 * Math.sin(3 * phase));
  });
}

const written = await writePrompts();
const description = "Prompts written for Undertone's sample. They are not EmoTrace-Bench's.";
const prompts = written.map(({ prompt }) => prompt);
await writeFile(path.join(FOLDER, PROMPTS_FILE), `${JSON.stringify({ description, prompts }, null, 2)}\n`);

for (const generator of GENERATORS) {
  await mkdir(path.join(FOLDER, generator.name), { recursive: true });
  for (const { take, prompt } of written) {
    const frames = Array.from({ length: SECONDS * FRAME_RATE }, (_, index) =>
      drawMoment(take, prompt, generator, index / FRAME_RATE),
    );
    const file = path.join(FOLDER, generator.name, `${prompt.prompt_id}.mp4`);
    await encodeClip(file, frames, generator.hasSound ? soundtrackOf(take, prompt) : null, TINY);
  }
  console.log(`Rendered ${generator.name}`);
}
