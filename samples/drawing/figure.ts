import type { Handling, Pose, Side } from "../acting";
import type { Look, Role } from "../scene";
import { drawHairBehind, drawHead } from "./head";
import { PROPS } from "./props";
import { circle, ellipse, group, placed, rect, shape, stroke } from "./shapes";

function drawTorso(look: Look, shoulderY: number): string {
  const outline =
    `M-22-2C-44 2-76 ${shoulderY - 26}-76 ${shoulderY + 16}L-66 130L-74 340H74L66 130` +
    `L76 ${shoulderY + 16}C76 ${shoulderY - 26} 44 2 22-2Z`;
  return [shape(outline, look.top), rect(-18, -36, 36, 52, look.skinShade, 17), look.clothes].join("");
}

function drawArm(look: Look, pose: Pose, handling: Handling, side: Side, shoulderY: number): string {
  const outwards = side === "left" ? -1 : 1;
  const elbowX = pose[`${side}ElbowX`] * outwards;
  const elbowY = pose[`${side}ElbowY`] - pose.shoulders * 8;
  const handX = pose[`${side}HandX`] * outwards;
  const handY = pose[`${side}HandY`] - pose.shoulders * 5;
  const angle = Math.atan2(handY - elbowY, handX - elbowX);
  const wrist = `${handX - Math.cos(angle) * 18} ${handY - Math.sin(angle) * 18}`;
  const prop = handling[side];
  return [
    stroke(`M${60 * outwards} ${shoulderY + 8}L${elbowX} ${elbowY}`, look.sleeves, 35),
    stroke(`M${elbowX} ${elbowY}L${wrist}`, look.sleeves, 32),
    prop ? placed(handX, handY, PROPS[prop]) : "",
    group(
      `translate(${handX} ${handY}) rotate(${(angle * 180) / Math.PI}) scale(1 ${outwards})`,
      ellipse(3, 0, 18, 14.5, look.skin),
      circle(0, 13, 6.5, look.skin),
      stroke("M12-5h7M12 3h8", look.skinShade, 1.8),
    ),
  ].join("");
}

export function drawFigure({ character, y, scale }: Role, pose: Pose, handling: Handling): string {
  const { look } = character;
  const shoulderY = 34 - pose.shoulders * 13;
  const headPlace = `translate(${pose.turn * 3} ${pose.nod * 8 - 16}) rotate(${pose.tilt}) translate(0 -62)`;
  const drawArms = (behind: boolean): string[] =>
    (["left", "right"] as const)
      .filter((side) => (handling.behindBack === side) === behind)
      .map((side) => drawArm(look, pose, handling, side, shoulderY));
  return group(
    `translate(${pose.x} ${y - pose.shoulders * 5 - pose.bounce}) scale(${scale}) rotate(${pose.lean} 0 260)`,
    group(headPlace, drawHairBehind(character, pose)),
    ...drawArms(true),
    drawTorso(look, shoulderY),
    handling.worn ? PROPS[handling.worn] : "",
    group(headPlace, drawHead(character, pose)),
    ...drawArms(false),
  );
}
