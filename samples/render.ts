import { writeFile } from "node:fs/promises";
import path from "node:path";
import { writeVtt } from "@/lib/formats/subtitles/write-vtt";
import { drawFrame } from "./drawing/frame";
import { encodeClip } from "./encode";
import { FRAME_RATE, type Scene } from "./scene";
import { closingTime } from "./scenes/closing-time";
import { resultsDay } from "./scenes/results-day";
import { theGift } from "./scenes/the-gift";
import { mixSoundtrack, speakScene } from "./voice";

const SCENES = [closingTime, theGift, resultsDay];

async function render(scene: Scene): Promise<void> {
  const speeches = speakScene(scene);
  const frames = Array.from({ length: scene.duration * FRAME_RATE }, (_, index) =>
    drawFrame(scene, speeches, index / FRAME_RATE),
  );
  const file = path.join(import.meta.dirname, "clips", scene.id);
  await encodeClip(`${file}.mp4`, frames, mixSoundtrack(speeches, scene.duration));
  const cues = speeches.map(({ line, end }) => ({
    start: line.at,
    end,
    text: line.text,
    speaker: line.speaker.name,
  }));
  await writeFile(`${file}.vtt`, writeVtt(cues));
  console.log(`Rendered ${scene.id}.mp4 and ${scene.id}.vtt`);
}

function chooseScenes(id: string | undefined): Scene[] {
  if (id === undefined) return SCENES;
  const scene = SCENES.find((candidate) => candidate.id === id);
  if (!scene)
    throw new Error(`No scene is called "${id}". Choose from ${SCENES.map((s) => s.id).join(", ")}.`);
  return [scene];
}

try {
  for (const scene of chooseScenes(process.argv[2])) await render(scene);
} catch (error) {
  if (!(error instanceof Error)) throw error;
  const missingProgram = /^spawn\S* (\S+) ENOENT/.exec(error.message)?.[1];
  console.error(
    missingProgram ? `Rendering needs ${missingProgram}, which is not installed.` : error.message,
  );
  process.exitCode = 1;
}
