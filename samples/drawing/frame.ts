import { handlingAt, poseAt, type Pose } from "../acting";
import { FRAME_RATE, HEIGHT, WIDE, WIDTH, type Role, type Scene } from "../scene";
import { loudnessAt, type Speech } from "../voice";
import { drawFigure } from "./figure";

const BLINK_SECONDS = 0.13;
const STRIDE = 75;

/** The scripted pose, plus what a body does unasked: blinking, breathing, stepping and mouthing its words. */
function livePose(role: Role, index: number, speeches: Speech[], time: number): Pose {
  const pose = poseAt(role.beats, time);
  const speech = speeches.find(
    ({ line, end }) => line.speaker === role.character && line.at <= time && time < end,
  );
  if (speech) {
    const loudness = loudnessAt(speech, time);
    pose.mouthOpen = pose.mouthOpen * 0.35 + loudness * 0.6;
    pose.mouthWidth *= 1 - loudness * 0.15;
    pose.nod -= loudness * 0.06;
  }
  // Each role has a rhythm of its own, so that nobody blinks in step.
  if ((time + 1 + index * 0.7) % (3.3 + index * 0.55) < BLINK_SECONDS) pose.eyesOpen = 0;
  pose.shoulders += Math.sin(time * 1.7 + index * 2) * 0.07;
  const pace = Math.abs(pose.x - poseAt(role.beats, Math.max(0, time - 1 / FRAME_RATE)).x);
  pose.bounce += Math.abs(Math.sin((pose.x / STRIDE) * Math.PI)) * Math.min(10, pace * 1.5);
  return pose;
}

export function drawFrame(scene: Scene, speeches: Speech[], time: number): string {
  const { x, y, zoom } = scene.shots.findLast(({ at }) => at <= time) ?? WIDE;
  const view = [x - WIDTH / zoom / 2, y - HEIGHT / zoom / 2, WIDTH / zoom, HEIGHT / zoom].join(" ");
  const figures = scene.roles.map((role, index) =>
    drawFigure(role, livePose(role, index, speeches, time), handlingAt(role.beats, time)),
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}" viewBox="${view}">`,
    scene.set.back,
    ...figures,
    scene.set.front,
    "</svg>",
  ].join("");
}
