import type { Pose } from "../acting";
import type { Character } from "../scene";
import { circle, clipped, ellipse, group, mirrored, placed, rect, shape, stroke } from "./shapes";

const INK = "#33222b";
const OUTLINE = "M-63-10C-63-56-36-74 0-74S63-56 63-10C63 44 36 70 0 70S-63 44-63-10Z";

/** Drawn as the right eye, with its inner corner at negative x; `side` -1 reflects it. */
function drawEye(id: string, pose: Pose, side: 1 | -1): string {
  const place = `scale(${side} 1) translate(26 -1)`;
  if (pose.eyesOpen < 0.2) {
    return group(place, stroke(`M-12 2Q0 ${pose.cheeks > 0.5 ? -12 : 10} 12 2`, INK, 3.6));
  }
  const top = 3 - 23 * pose.eyesOpen;
  const bottom = 17 - 17 * pose.cheeks;
  const slant = pose.browSlant * 4;
  const lid = `M-13 2C-12 ${top - slant} 12 ${top + slant} 13 2`;
  const opening = `${lid}C12 ${bottom} -12 ${bottom} -13 2Z`;
  const pupil = placed(
    pose.gazeX * 5 * side,
    pose.gazeY * 4.5 - 0.5,
    circle(0, 0, 8, INK),
    circle(2.6 * side, -3, 2.4, "#fff"),
  );
  return group(
    place,
    shape(opening, "#fffdf8"),
    clipped(`${id}-eye${side}`, opening, pupil),
    stroke(lid, INK, 2.8),
  );
}

function drawBrows(pose: Pose, colour: string): string {
  const y = -28 - pose.browLift * 8;
  const slant = pose.browSlant;
  const arch = y - 6 + Math.abs(slant) * 6;
  return mirrored(stroke(`M13 ${y - slant * 8}Q26 ${arch} 40 ${y + 2 + slant * 4}`, colour, 5));
}

function drawMouth(id: string, { smile, mouthOpen, mouthWidth }: Pose): string {
  const half = 18 * mouthWidth;
  const corner = -smile * 6;
  if (mouthOpen < 0.08)
    return stroke(`M${-half} ${corner}Q0 ${smile * 12} ${half} ${corner}`, "#6e2a30", 3.8);
  const upper = smile * 4 - mouthOpen * 11 * (1 - smile);
  const lower = smile * 7 + 3 + mouthOpen * 25;
  const bend = half * 0.7;
  const opening =
    `M${-half} ${corner}C${-bend} ${upper} ${bend} ${upper} ${half} ${corner}` +
    `C${bend} ${lower} ${-bend} ${lower} ${-half} ${corner}Z`;
  const teeth = rect(-30, -30, 60, 35.5 + upper * 0.75 + corner * 0.25, "#fffdf8");
  const tongue = ellipse(0, lower * 0.75 + 1, half * 0.6, 2 + mouthOpen * 7, "#e4767a");
  return (
    shape(opening, "#5c1f2b") + clipped(`${id}-mouth`, opening, tongue, teeth) + stroke(opening, "#6e2a30", 2)
  );
}

function drawTear(progress: number): string {
  if (progress < 0.02) return "";
  const y = 14 + progress * 26;
  return (
    mirrored(stroke("M17 10Q26 15 36 9", "#a8dcf7", 3)) +
    stroke(`M-36 11L-38 ${y}`, "#cdeeff99", 3.5) +
    placed(-38, y, shape("M0-8C7 2 6 7 0 7S-7 2 0-8Z", "#a8dcf7"))
  );
}

export function drawHairBehind({ look }: Character, pose: Pose): string {
  return placed(-pose.turn * 4, -pose.nod * 2, look.hairBehind);
}

/** Around the centre of the head. Nearer features slide further, which reads as a turn. */
export function drawHead({ name, look }: Character, pose: Pose): string {
  const atDepth = (depth: number, ...parts: string[]): string =>
    placed(pose.turn * 13 * depth, pose.nod * 10 * depth, ...parts);
  return [
    atDepth(-0.2, mirrored(circle(63, 6, 13, look.skin), circle(66, 6, 6, look.skinShade))),
    shape(OUTLINE, look.skin),
    atDepth(0.8, mirrored(ellipse(39, 23, 12, 8, `rgba(235,90,90,${0.14 + pose.blush * 0.3})`))),
    atDepth(0.25, look.beard ?? "", look.hair),
    atDepth(
      1,
      drawEye(name, pose, -1),
      drawEye(name, pose, 1),
      drawBrows(pose, look.brows),
      placed(0, 40, drawMouth(name, pose)),
      look.glasses ?? "",
      drawTear(pose.tear),
    ),
    atDepth(1.25, stroke("M-7 19Q0 27 7 19", look.skinShade, 4)),
  ].join("");
}
