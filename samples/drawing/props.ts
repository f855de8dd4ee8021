import { circle, ellipse, group, placed, rect, repeated, ring, shape, stroke } from "./shapes";

const GOLD = "#f2b632";
const PAPER = "#fffdf6";
const WOOL = "#d9483b";
const ODD_WOOL = "#5fb0d8";

const keyBlade = "M0-26V-84M0-81H13M0-69H10";
const keyShape = [
  stroke(keyBlade, "#8a5a14", 10),
  ring(0, -16, 14, "#8a5a14", 10),
  stroke(keyBlade, GOLD, 6),
  ring(0, -16, 14, GOLD, 6),
].join("");

function letter(mark: string): string {
  return [
    rect(-39, -75, 78, 92, "#00000022", 4),
    rect(-38, -76, 76, 90, PAPER, 3),
    stroke("M-26-28H26M-26-17H26M-26-6H8", "#b9b6c4", 3),
    placed(0, -53, mark),
  ].join("");
}

const star = shape("M0-16L5-6 16-4 8 4 10 15 0 9-10 15-8 4-16-4-5-6Z", GOLD);
const box = rect(-8, -62, 104, 74, "#f4c24f", 5) + rect(35, -62, 18, 74, "#d9483b");
const lid = [
  rect(-14, -76, 116, 22, "#f9d577", 5),
  rect(35, -76, 18, 22, WOOL),
  stroke("M44-78C10-112 8-76 44-78C80-76 78-112 44-78", WOOL, 7),
].join("");

/** The neat red rows end in a lumpy blue stretch, which the story turns on. */
const scarfEnd = [
  rect(-16, 0, 32, 70, WOOL, 6),
  repeated(4, (row) => rect(-16, 10 + row * 15, 32, 4, "#fbe3cf")),
  shape("M-16 66H16L22 80 15 92 24 108-13 112-20 96-12 84Z", ODD_WOOL),
  stroke("M-9 110l-3 11M2 110l2 14M16 108l5 9", ODD_WOOL, 4),
].join("");

/** Drawn around the hand that holds them or, when worn, around the base of the neck. */
export const PROPS = {
  key: placed(0, -10, keyShape),
  loweredKey: group("rotate(-80) translate(0 -14)", keyShape),
  bun: ellipse(0, -20, 28, 20, "#cf8a42") + stroke("M-13-24Q-2-38 11-26Q8-14-3-21", "#fbe9c8", 4),
  envelope: [
    rect(-6, -50, 92, 60, "#e8c48f", 4),
    stroke("M-3-47L40-16 83-47", "#c39a5e", 3),
    circle(40, -17, 6, WOOL),
  ].join(""),
  goodLetter: letter(star),
  loweredLetter: group("rotate(68)", letter(star)),
  badLetter: letter(stroke("M-9-9L9 9M9-9L-9 9", WOOL, 5)),
  crumpledLetter:
    shape("M-22-12L-17-34 0-41 19-33 24-12 10 4-12 3Z", PAPER) +
    stroke("M-12-28L2-20 12-30M2-20L-6-10", "#b9b6c4", 2),
  present: box + lid,
  openPresent: rect(-2, -69, 92, 12, "#fffdf6", 4) + box,
  scarf: stroke("M-18 76V8Q0-24 16 8", "#c23b31", 28) + placed(17, 6, scarfEnd),
  wornScarf: placed(26, 12, scarfEnd) + stroke("M-32-2Q0 22 32-2", "#c23b31", 30),
};

export type Prop = keyof typeof PROPS;
