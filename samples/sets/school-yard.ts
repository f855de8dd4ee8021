import { circle, gradient, mirrored, placed, rect, repeated, shape, stroke } from "../drawing/shapes";
import type { StageSet } from "../scene";

const STONE = "#fbf1df";
const SLATE = "#66728f";

const cloud =
  rect(-56, -12, 112, 26, "#fff", 13) + circle(-14, -14, 22, "#fff") + circle(16, -10, 17, "#fff");

const sashWindow = [
  rect(-21, -3, 42, 62, STONE, 4),
  rect(-17, 1, 34, 54, "#a5c9de", 2),
  stroke("M0 1V55M-17 26H17", STONE, 3),
].join("");

const school = placed(
  480,
  0,
  mirrored(
    rect(0, 190, 340, 230, "#b4bfd6"),
    shape("M0 142H316L356 194H0Z", SLATE),
    repeated(8, (index) => placed(112 + (index % 4) * 62, 218 + Math.floor(index / 4) * 92, sashWindow)),
  ),
  rect(-66, 110, 132, 310, "#a3b0cb"),
  shape("M-82 114L0 44 82 114Z", "#57627e"),
  circle(0, 162, 31, STONE),
  stroke("M0 141V162H-15", "#55607a", 3.5),
  placed(0, 218, sashWindow),
  shape("M-44 420V346C-44 292 44 292 44 346V420Z", STONE),
  shape("M-35 420V348C-35 304 35 304 35 348V420Z", "#4d8a88"),
  stroke("M0 317V420", "#3c706f", 3),
);

function tree(x: number, y: number): string {
  return placed(
    x,
    y,
    rect(-11, 30, 22, 440 - y, "#8a6247", 6),
    circle(-44, 26, 58, "#5f9e6b"),
    circle(46, 30, 54, "#5f9e6b"),
    circle(0, -26, 70, "#72b077"),
    circle(-18, -44, 34, "#88c085"),
  );
}

export const schoolYard: StageSet = {
  back: [
    gradient("sky", "#9fd2ee", "#eaf6f4"),
    rect(0, 0, 960, 420, "url(#sky)"),
    placed(210, 66, cloud),
    placed(770, 52, cloud),
    school,
    rect(0, 416, 960, 124, "#a3cb87"),
    shape("M436 416H524L620 540H340Z", "#eee0c6"),
    tree(52, 190),
    tree(916, 214),
    placed(480, 0, mirrored(repeated(9, (index) => circle(96 + index * 48, 416, 30, "#6fab72")))),
    repeated(22, (index) =>
      circle(14 + index * 44, 470 + ((index * 37) % 58), 3.5, index > 7 && index < 14 ? "none" : "#fffdf6"),
    ),
  ].join(""),
  front: "",
};
