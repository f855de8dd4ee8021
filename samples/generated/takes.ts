import type { Intensity } from "@/lib/protocols/expression/vocabulary";
import { arms, FACES, type Pose } from "../acting";
import { KIT, MARTA, WREN } from "../cast";
import type { Character, StageSet } from "../scene";
import { bakery } from "../sets/bakery";
import { livingRoom } from "../sets/living-room";
import { schoolYard } from "../sets/school-yard";

/** One emotion in one scene: what its prompts say, and how it is drawn at full strength. */
export interface Take {
  emotion: string;
  character: Character;
  set: StageSet;
  opening: string;
  faceWords: Record<Intensity, string>;
  moodWords: Record<Intensity, string>;
  face: Partial<Pose>;
  body: Partial<Pose>;
  /** The colour of the light. */
  tint: string;
  /** In hertz, played one after another. */
  notes: number[];
}

export const TAKES: readonly Take[] = [
  {
    emotion: "amusement",
    character: KIT,
    set: livingRoom,
    opening: "A child in a party hat stands in a living room.",
    faceWords: {
      weak: "A small smile spreads, and the cheeks lift a little.",
      strong: "The eyes squeeze shut and the mouth opens wide in a laugh.",
    },
    moodWords: {
      weak: "The child smiles and sways a little, as the light turns faintly golden.",
      strong:
        "The child throws up both arms and laughs, as golden light floods the room and the camera moves in.",
    },
    face: FACES.laughing,
    body: { ...arms("raised"), tilt: -9, shoulders: 0.8 },
    tint: "#ffc94d",
    notes: [523, 659, 784, 659, 784, 1047],
  },
  {
    emotion: "anger",
    character: WREN,
    set: schoolYard,
    opening: "A girl in dungarees stands outside a school.",
    faceWords: {
      weak: "Her brows lower slightly and her lips tighten.",
      strong: "Her brows knot, her eyes narrow and she bares her teeth.",
    },
    moodWords: {
      weak: "She frowns and stiffens, as the light reddens a little.",
      strong: "She scowls and flings out her arms, as the light turns red and the camera moves in.",
    },
    face: { ...FACES.scowling, browSlant: -1.2, mouthOpen: 0.45, blush: 1 },
    body: { ...arms("open"), shoulders: 1, nod: 0.3 },
    tint: "#a3120a",
    notes: [110, 117, 110, 117, 110, 156],
  },
  {
    emotion: "sadness",
    character: MARTA,
    set: bakery,
    opening: "A baker stands behind her counter at the end of the day.",
    faceWords: {
      weak: "The corners of her mouth sink a little.",
      strong: "Her brows draw up, her mouth falls and a tear runs down her cheek.",
    },
    moodWords: {
      weak: "Her shoulders drop a little, and the light cools.",
      strong: "She bows her head and weeps, as the shop sinks into blue dusk and the camera moves in.",
    },
    face: { ...FACES.sad, tear: 1 },
    body: { ...arms("heart", "down"), shoulders: -1, nod: 0.7, tilt: 7 },
    tint: "#10204f",
    notes: [440, 440, 392, 349, 330, 330],
  },
];

/** No model made these videos. Each "generator" is a way of drawing the takes, with faults of its own. */
export interface Generator {
  name: string;
  hasSound: boolean;
  /** Whether it changes the light and moves the camera when it is asked to. */
  setsMood: boolean;
  /** How far the acting goes, from 0 to 1. */
  strength(emotion: string, intensity: Intensity): number;
}

export const GENERATORS: readonly Generator[] = [
  {
    name: "made-up-lively",
    hasSound: true,
    setsMood: true,
    // It cannot hold back a laugh.
    strength: (emotion, intensity) => (intensity === "strong" ? 1 : emotion === "amusement" ? 0.85 : 0.5),
  },
  {
    name: "made-up-wooden",
    hasSound: false,
    setsMood: false,
    strength: (emotion, intensity) =>
      (intensity === "strong" ? 0.5 : 0.08) + (emotion === "amusement" ? 0.4 : 0),
  },
];
