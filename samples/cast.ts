import { circle, ellipse, mirrored, rect, repeated, ring, shape, stroke } from "./drawing/shapes";
import type { Character } from "./scene";

function glasses(colour: string): string {
  return mirrored(ring(26, 0, 20.5, colour, 2.6)) + stroke("M-6-3Q0-7 6-3", colour, 2.6);
}

/** Round tufts along an arc over the head, `spread` radians wide. */
function curls(count: number, spread: number, radius: number, size: number, colour: string): string {
  return repeated(count, (index) => {
    const angle = (index / (count - 1) - 0.5) * spread;
    return circle(Math.sin(angle) * radius, -12 - Math.cos(angle) * radius, size, colour);
  });
}

export const MARTA: Character = {
  name: "Marta",
  voice: { name: "en+f4", pitch: 42, speed: 150 },
  look: {
    skin: "#f2c4a2",
    skinShade: "#d99f7c",
    brows: "#6b6470",
    top: "#fdf7ec",
    sleeves: "#f0e6d6",
    clothes: [
      mirrored(stroke("M27 2L37 60", "#2c6e54", 9)),
      shape("M-45 54H45L50 132Q68 140 68 156L75 340H-75L-68 156Q-68 140-50 132Z", "#388566"),
      rect(-68, 146, 136, 11, "#2c6e54", 3),
      mirrored(circle(35, 65, 4, "#f2b632")),
      stroke("M0 122V84M0 96l-8-8M0 96l8-8M0 107l-8-8M0 107l8-8", "#dcefd9", 3),
    ].join(""),
    hairBehind:
      circle(0, -96, 31, "#a9a5b2") +
      stroke("M-16-104Q0-120 17-104", "#cbc8d2", 3) +
      ellipse(0, -20, 72, 66, "#a9a5b2"),
    hair:
      shape(
        "M-67 2C-76-62-38-86 0-86S76-62 67 2C58-14 58-34 48-46 34-54 16-52 4-64-14-48-36-56-49-44-58-32-58-14-67 2Z",
        "#c3c0cb",
      ) +
      stroke("M-6-74Q-38-72-54-52M14-73Q42-70 55-50", "#e2e0e7", 3) +
      mirrored(circle(65, 22, 4.5, "#f2b632")),
    glasses: glasses("#a8503f"),
  },
};

export const THEO: Character = {
  name: "Theo",
  voice: { name: "en+m3", pitch: 52, speed: 168 },
  look: {
    skin: "#bd8159",
    skinShade: "#9c6340",
    brows: "#2e1f22",
    top: "#f2b53d",
    sleeves: "#e3a02a",
    clothes: [
      stroke("M-23 0Q0 28 23 0", "#cf8b1c", 9),
      stroke("M-60 84l15-12 15 12 15-12 15 12 15-12 15 12 15-12 15 12", "#fdf1d3", 6),
      shape("M-69 204H69L75 340H-75Z", "#394a6d"),
      rect(-71, 194, 142, 16, "#cf8b1c", 6),
    ].join(""),
    hairBehind: curls(9, 2.9, 60, 22, "#2e1f22"),
    hair: curls(8, 2.3, 60, 18, "#2e1f22") + stroke("M-30-80q8-8 16-2M12-84q9-4 15 4", "#54393a", 3),
  },
};

export const JUNO: Character = {
  name: "Juno",
  voice: { name: "en-us+f3", pitch: 55, speed: 165 },
  look: {
    skin: "#f0c39c",
    skinShade: "#d69f74",
    brows: "#2a2438",
    top: "#8465c4",
    sleeves: "#7254b1",
    clothes: [
      stroke("M-36 0Q0 40 36 0", "#674aa3", 18),
      mirrored(stroke("M13 26V70", "#f3ecff", 3.5)),
      shape("M-36 142H36L48 190H-48Z", "#7859b8"),
      shape("M-70 214H70L75 340H-75Z", "#2f3550"),
    ].join(""),
    hairBehind: shape("M-78 44C-92-50-52-88 0-88S92-50 78 44Q74 66 46 64H-46Q-74 66-78 44Z", "#2a2438"),
    hair:
      shape(
        "M-70 24C-80-58-42-84 0-84S80-58 70 24C56 4 58-30 40-46 14-44-14-50-30-62-52-44-56-4-70 24Z",
        "#352e47",
      ) + stroke("M40-58l17 12M46-66l16 12", "#f4c24f", 4),
  },
};

export const KIT: Character = {
  name: "Kit",
  voice: { name: "en-us+f5", pitch: 80, speed: 182 },
  look: {
    skin: "#f0c39c",
    skinShade: "#d69f74",
    brows: "#2a2438",
    top: "#fdf7ec",
    sleeves: "#ee8a4a",
    clothes:
      repeated(6, (row) => rect(-67, 44 + row * 32, 134, 14, "#ee8a4a")) +
      stroke("M-22 0Q0 26 22 0", "#ee8a4a", 8),
    hairBehind: ellipse(0, -26, 69, 58, "#2a2438"),
    hair: [
      shape("M-65-6C-72-62-36-82 0-82S72-62 65-6L52-44 34-52 24-45 6-55-8-46-26-55-50-44Z", "#352e47"),
      shape("M-14-76L34-152 44-64Q12-62-14-76Z", "#4fb3a5"),
      circle(34, -152, 9, "#f4c24f"),
      circle(22, -108, 5, "#fff") + circle(8, -84, 5, "#fff") + circle(32, -82, 5, "#fff"),
    ].join(""),
  },
};

export const GRANDPA: Character = {
  name: "Grandpa",
  voice: { name: "en-us+m1", pitch: 32, speed: 148 },
  look: {
    skin: "#e9b893",
    skinShade: "#cc9268",
    brows: "#8b8590",
    top: "#9a6544",
    sleeves: "#875538",
    clothes: [
      shape("M-26 0H26L0 100Z", "#dfeaf0"),
      stroke("M-28 2L0 102 28 2M0 102V330", "#74462d", 7),
      mirrored(shape("M0 24L20 14V36Z", "#2f6f73")),
      repeated(4, (row) => circle(11, 122 + row * 32, 4.5, "#f3dcb2")),
    ].join(""),
    hairBehind: mirrored(circle(58, -34, 19, "#f4f2f3"), circle(65, -14, 14, "#f4f2f3")),
    hair: stroke("M-20-54Q0-60 20-54M-13-62Q0-66 13-62", "#d9a57d", 2.2),
    beard: shape(
      "M-62 8C-56 34-34 36-20 27Q0 21 20 27C34 36 56 34 62 8C70 62 34 90 0 90S-70 62-62 8Z",
      "#f4f2f3",
    ),
    glasses: glasses("#4a4553"),
  },
};

export const WREN: Character = {
  name: "Wren",
  voice: { name: "en+f2", pitch: 55, speed: 165 },
  look: {
    skin: "#f8d3b8",
    skinShade: "#e0a987",
    brows: "#9c4220",
    top: "#fdf7ec",
    sleeves: "#f2e7d4",
    clothes: [
      stroke("M-22 0Q0 26 22 0", "#e5d5ba", 6),
      mirrored(stroke("M42 12L35 72", "#345f9c", 12)),
      shape("M-44 66H44L48 140 68 156 75 340H-75L-68 156-48 140Z", "#4173b5"),
      mirrored(circle(34, 77, 5, "#f2b632")),
      rect(-22, 94, 44, 36, "#345f9c", 7),
    ].join(""),
    hairBehind:
      ellipse(0, -16, 73, 70, "#bf5426") +
      mirrored(circle(66, -70, 28, "#bf5426"), stroke("M44-78L68-48", "#3c9a8b", 9)),
    hair:
      shape(
        "M-67 4C-76-60-38-85 0-85S76-60 67 4C56-14 58-34 46-46Q16-46 0-64Q-16-46-46-46C-58-34-56-14-67 4Z",
        "#d5672f",
      ) +
      mirrored(
        circle(36, 20, 1.5, "#c9825a"),
        circle(44, 24, 1.5, "#c9825a"),
        circle(37, 27, 1.5, "#c9825a"),
      ),
  },
};

export const IDRIS: Character = {
  name: "Idris",
  voice: { name: "en-gb-x-rp+m2", pitch: 42, speed: 162 },
  look: {
    skin: "#a56c48",
    skinShade: "#835034",
    brows: "#211a1e",
    top: "#d24b43",
    sleeves: "#bb3d38",
    clothes: [
      shape("M-24 8Q0 26 24 8L28 216H-28Z", "#f5f0e6"),
      mirrored(shape("M20-6L44 8 30 42 22 14Z", "#9f302e"), stroke("M44 150l12 28", "#9f302e", 4)),
      shape("M-70 212H70L75 340H-75Z", "#343a4f"),
    ].join(""),
    hairBehind: rect(-64, -92, 128, 92, "#211a1e", 40),
    hair: shape(
      "M-64-6V-52Q-62-92-20-92H20Q62-92 64-52V-6L54-24 50-46Q48-53 38-53H-38Q-48-53-50-46L-54-24Z",
      "#211a1e",
    ),
  },
};
