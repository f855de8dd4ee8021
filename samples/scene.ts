import type { Beat } from "./acting";

export const WIDTH = 960;
export const HEIGHT = 540;
export const FRAME_RATE = 15;

/** How a character looks. The strings besides the colours are SVG, drawn over the plain figure. */
export interface Look {
  skin: string;
  skinShade: string;
  brows: string;
  top: string;
  sleeves: string;
  /** Around the base of the neck, which is (0, 0). */
  clothes: string;
  /** This and the rest are around the centre of the head. */
  hairBehind: string;
  hair: string;
  beard?: string;
  glasses?: string;
}

export interface Character {
  name: string;
  look: Look;
  /**
   * An espeak-ng voice, with its usual pitch (0–99) and speed (words a minute).
   * Write British voices as `en+f4`: espeak-ng 1.51 silently drops the variant from `en-gb+f4`.
   */
  voice: { name: string; pitch: number; speed: number };
}

export interface Role {
  character: Character;
  /** Where the base of the neck is in the frame. */
  y: number;
  scale: number;
  /** In time order. */
  beats: Beat[];
}

export type Delivery = "plain" | "warm" | "excited" | "forced" | "flat" | "heated" | "low" | "hushed";

export interface Line {
  at: number;
  speaker: Character;
  delivery: Delivery;
  text: string;
}

/** A cut to a camera centred on (x, y). */
export interface Shot {
  at: number;
  x: number;
  y: number;
  zoom: number;
}

export const WIDE = { x: WIDTH / 2, y: HEIGHT / 2, zoom: 1 };

/** SVG behind and in front of the cast. */
export interface StageSet {
  back: string;
  front: string;
}

/** Times are in seconds. */
export interface Scene {
  id: string;
  duration: number;
  set: StageSet;
  roles: Role[];
  lines: Line[];
  shots: Shot[];
}
