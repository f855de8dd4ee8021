import { circle, ellipse, gradient, group, placed, rect, repeated, shape, stroke } from "../drawing/shapes";
import type { StageSet } from "../scene";

const WOOD = "#a8683f";
const FRAME = "#27474b";

const loaf =
  shape("M-30 0C-36-42 36-42 30 0Z", "#c9833f") + stroke("M-15-12l6-11M-2-12l6-12M11-11l5-9", "#f6dcab", 3.5);
const baguette = rect(-8, -92, 16, 92, "#dba158", 8) + stroke("M-3-72l6-7M-3-56l6-7M-3-40l6-7", "#f9e6bd", 3);

function jar(colour: string): string {
  return (
    rect(-14, -34, 28, 34, colour, 6) +
    rect(-15, -40, 30, 9, "#fdf7ec", 3) +
    rect(-8, -22, 16, 12, "#fdf7ec", 2)
  );
}

function shelf(y: number, ...goods: string[]): string {
  return placed(0, y, ...goods, rect(22, 0, 206, 10, WOOD, 3));
}

function lamp(x: number): string {
  return placed(
    x,
    0,
    circle(0, 62, 62, "#fff6d81c"),
    circle(0, 62, 40, "#fff6d833"),
    stroke("M0 0V30", "#4a3a36", 3),
    circle(0, 60, 11, "#fffbe6"),
    shape("M-34 58C-32 18 32 18 34 58Z", "#f2b632"),
  );
}

function house(x: number, top: number, colour: string): string {
  const windows = repeated(4, (index) => {
    const lit = (index + x) % 3 !== 0;
    return rect(
      14 + (index % 2) * 28,
      14 + Math.floor(index / 2) * 32,
      13,
      18,
      lit ? "#ffd98a" : "#3a3763",
      2,
    );
  });
  return placed(x, top, shape(`M0 0L35-26 70 0V${330 - top}H0Z`, colour), windows);
}

const shelves = [
  rect(14, 48, 222, 310, WOOD, 12),
  rect(22, 56, 206, 290, "#f3dcb4", 10),
  shelf(
    136,
    placed(66, 0, jar("#c6463f")),
    placed(104, 0, jar("#e8a13a")),
    placed(142, 0, jar("#7d4a7f")),
    placed(184, 0, jar("#c6463f")),
  ),
  shelf(230, placed(76, 0, loaf), placed(166, 0, loaf)),
  shelf(
    340,
    repeated(3, (index) => group(`translate(${72 + index * 14} -2) rotate(${index * 13 - 13})`, baguette)),
    shape("M52-38H120L113 0H59Z", "#8c5733"),
    stroke("M58-26H114M60-13H112", "#b98250", 3),
    placed(176, 0, loaf),
  ),
].join("");

const shopWindow = [
  gradient("dusk", "#565b9c", "#9a6a9b", "#f7ab7c"),
  rect(548, 44, 372, 298, FRAME, 12),
  rect(560, 56, 348, 274, "url(#dusk)", 4),
  shape("M866 82a22 22 0 1 0 18 32a19 19 0 0 1-18-32Z", "#fff1c4"),
  repeated(8, (index) => circle(584 + index * 37, 74 + ((index * 29) % 62), 1.7, "#fff1c4")),
  repeated(5, (index) =>
    house(560 + index * 69.5, 226 + ((index * 23) % 40), index % 2 ? "#574c80" : "#484273"),
  ),
  rect(790, 56, 8, 274, FRAME),
  rect(560, 152, 348, 7, FRAME),
  rect(538, 332, 392, 14, "#f3dcb4", 4),
].join("");

const clock = placed(
  486,
  136,
  circle(0, 0, 33, WOOD),
  circle(0, 0, 27, "#fdf7ec"),
  repeated(12, (hour) => group(`rotate(${hour * 30})`, circle(0, -22, 1.4, WOOD))),
  stroke("M0-18V13", "#4a3a36", 3),
);

const cakeStand = placed(
  104,
  496,
  shape("M-24 0L-7-20H7L24 0Z", "#e9e2d6"),
  rect(-42, -64, 84, 40, "#7a4632", 6),
  rect(-42, -46, 84, 6, "#f9e6bd"),
  rect(-44, -68, 88, 13, "#f4a7a8", 6),
  repeated(3, (index) => circle(index * 24 - 24, -72, 6, "#c6463f")),
  shape("M-56-26V-58C-56-118 56-118 56-58V-26Z", "#ffffff44"),
  circle(0, -108, 7, "#f6fbfa"),
  rect(-64, -27, 128, 8, "#fdf7ec", 4),
);

export const bakery: StageSet = {
  back: [
    rect(0, 0, 960, 540, "#5f948b"),
    rect(0, 372, 960, 168, "#d98f6c"),
    repeated(6, (row) => rect(0, 398 + row * 26, 960, 2, "#e3a483")),
    repeated(120, (tile) =>
      rect(
        (tile % 20) * 52 + (Math.floor(tile / 20) % 2) * 26,
        372 + Math.floor(tile / 20) * 26,
        2,
        26,
        "#e3a483",
      ),
    ),
    rect(0, 364, 960, 10, "#f3dcb4"),
    shelves,
    shopWindow,
    clock,
    lamp(290),
  ].join(""),
  front: [
    rect(0, 510, 960, 30, "#8c5733"),
    rect(0, 494, 960, 20, "#c58a55"),
    cakeStand,
    placed(
      868,
      495,
      repeated(2, (index) => ellipse(index * 48 - 24, -16, 22, 16, "#cf8a42")),
      rect(-58, -9, 116, 9, "#fdf7ec", 4),
    ),
  ].join(""),
};
