import { circle, ellipse, group, mirrored, placed, rect, repeated, shape, stroke } from "../drawing/shapes";
import type { StageSet } from "../scene";

const PARTY = ["#e8695a", "#f4c24f", "#fdf7ec", "#4f9fa5"];

function bunting(x: number): string {
  const flags = PARTY.concat(PARTY).map((colour, index) => {
    const along = (index + 0.5) / 8;
    const place = `translate(${along * 480} ${8 + 160 * along * (1 - along)}) rotate(${18 - along * 36})`;
    return group(place, shape("M-19 0H19L0 38Z", colour));
  });
  return placed(x, 0, stroke("M0 8Q240 88 480 8", "#fdf7ec", 2.5), ...flags);
}

function balloon(x: number, y: number, colour: string): string {
  return placed(
    x,
    y,
    stroke(`M0 38Q-10 110 ${70 - x} ${390 - y}`, "#fdf7ec", 1.8),
    ellipse(0, 0, 31, 38, colour),
    shape("M0 34L7 45H-7Z", colour),
    stroke("M-19-8Q-18-22-7-26", "#ffffff88", 4),
  );
}

/** Grandma, in the red wool that she was knitting. */
const portrait = placed(
  578,
  160,
  rect(-44, -56, 88, 112, "#b9843f", 5),
  rect(-36, -48, 72, 96, "#fbeed7"),
  shape("M-29 48C-29 10 29 10 29 48Z", "#d9483b"),
  circle(0, -32, 10, "#c9c6d0"),
  circle(0, -9, 22, "#c9c6d0"),
  ellipse(0, -1, 17, 18, "#f0c39c"),
  mirrored(stroke("M4-3q3-4 7 0", "#33222b", 1.6)),
  stroke("M-6 7Q0 12 6 7", "#6e2a30", 1.8),
);

const sofa = [
  rect(130, 350, 520, 190, "#3f6f78", 44),
  stroke("M304 372V470M476 372V470", "#365f68", 3),
  rect(104, 424, 64, 130, "#365f68", 28),
  rect(612, 424, 64, 130, "#365f68", 28),
  rect(160, 478, 460, 70, "#4a808a", 16),
].join("");

const floorLamp = placed(
  884,
  190,
  circle(0, 0, 96, "#fff6d826"),
  circle(0, 0, 66, "#fff6d833"),
  rect(-3, 30, 6, 320, "#74462d"),
  shape("M-28-40H28L48 36H-48Z", "#fde6ae"),
  rect(-49, 31, 98, 7, "#e8695a", 3),
);

const cake = placed(
  66,
  500,
  rect(-80, 0, 172, 16, "#b9843f", 6),
  rect(-70, 16, 148, 30, "#96662e"),
  rect(-42, -50, 84, 46, "#f4a7a8", 8),
  repeated(6, (index) => circle(index * 14 - 35, -44, 9, "#fdf7ec")),
  repeated(4, (index) =>
    placed(index * 18 - 27, -52, rect(-2, -20, 4, 20, "#8465c4"), ellipse(0, -27, 3.5, 6, "#ffcf4d")),
  ),
  rect(-54, -6, 108, 6, "#fdf7ec", 3),
);

export const livingRoom: StageSet = {
  back: [
    rect(0, 0, 960, 540, "#a9cbc6"),
    repeated(16, (index) => rect(index * 60 + 16, 0, 28, 400, "#b1d1cc")),
    rect(0, 400, 960, 140, "#f1e6d2"),
    rect(0, 394, 960, 10, "#fdf7ec"),
    floorLamp,
    portrait,
    sofa,
    balloon(48, 170, "#f4c24f"),
    balloon(104, 142, "#e8695a"),
    balloon(76, 218, "#8465c4"),
    bunting(0),
    bunting(480),
  ].join(""),
  front: cake,
};
