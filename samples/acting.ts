import type { Prop } from "./drawing/props";

/** Everything about a figure that moves. Left and right are the viewer's. */
const REST = {
  x: 0,
  /** Degrees, clockwise. */
  lean: 0,
  tilt: 0,
  /** From -1 to 1: left to right, or up to down. */
  turn: 0,
  nod: 0,
  gazeX: 0,
  gazeY: 0,
  /** From -1 to 1: slumped to raised. */
  shoulders: 0,
  browLift: 0,
  /** From -1 to 1: a scowl to the raised inner ends of sorrow. */
  browSlant: 0,
  eyesOpen: 1,
  /** The lower lids, which rise only in a smile that is meant. */
  cheeks: 0,
  smile: 0.2,
  mouthOpen: 0,
  mouthWidth: 1,
  blush: 0,
  /** How far a tear has run, from 0 to 1. */
  tear: 0,
  bounce: 0,
  /** Arms are measured outwards from the spine and down from the neck. */
  leftElbowX: 82,
  leftElbowY: 116,
  leftHandX: 84,
  leftHandY: 200,
  rightElbowX: 82,
  rightElbowY: 116,
  rightHandX: 84,
  rightHandY: 200,
};

export type Pose = typeof REST;
export type Side = "left" | "right";

/** What changes at a stroke instead of easing. */
export interface Handling {
  left?: Prop;
  right?: Prop;
  worn?: Prop;
  behindBack?: Side;
}

/** From `at`, ease into this pose over `over` seconds. A beat at 0 is the opening pose. */
export interface Beat extends Partial<Pose> {
  at: number;
  over?: number;
  handling?: Handling;
}

const CALM = {
  browLift: 0,
  browSlant: 0,
  eyesOpen: 1,
  cheeks: 0,
  smile: 0.1,
  mouthOpen: 0,
  mouthWidth: 1,
  blush: 0,
};

export const FACES = {
  calm: CALM,
  blank: { ...CALM, eyesOpen: 0.45, smile: 0, mouthWidth: 0.75 },
  fond: { ...CALM, browLift: 0.2, cheeks: 0.45, smile: 0.8, blush: 0.3 },
  beaming: { ...CALM, browLift: 0.7, cheeks: 0.55, smile: 1, mouthOpen: 0.6, mouthWidth: 1.25, blush: 0.8 },
  laughing: {
    ...CALM,
    browLift: 0.7,
    eyesOpen: 0,
    cheeks: 1,
    smile: 1,
    mouthOpen: 0.8,
    mouthWidth: 1.3,
    blush: 1,
  },
  strainedSmile: { ...CALM, browLift: 0.4, browSlant: 0.9, smile: 0.85, mouthOpen: 0.22, mouthWidth: 1.3 },
  stifledSmile: { ...CALM, browLift: 0.3, cheeks: 0.35, smile: 0.25, mouthWidth: 0.55, blush: 0.8 },
  wistful: { ...CALM, browSlant: 1, eyesOpen: 0.8, cheeks: 0.45, smile: 0.7, blush: 0.5 },
  stricken: {
    ...CALM,
    browLift: 0.5,
    browSlant: 0.8,
    eyesOpen: 1.15,
    smile: -0.5,
    mouthOpen: 0.2,
    mouthWidth: 0.7,
  },
  sad: { ...CALM, browSlant: 1, eyesOpen: 0.6, smile: -0.85, mouthWidth: 0.85 },
  tense: { ...CALM, browLift: 0.2, browSlant: 0.6, smile: -0.2, mouthWidth: 0.75 },
  astonished: { ...CALM, browLift: 1.2, eyesOpen: 1.35, smile: 0, mouthOpen: 0.95, mouthWidth: 0.7 },
  scowling: { ...CALM, browLift: -0.4, browSlant: -0.8, eyesOpen: 0.75, smile: -0.8, mouthOpen: 0.12 },
} satisfies Record<string, Partial<Pose>>;

/** The elbow's x and y, then the hand's. */
const ARMS = {
  down: [82, 116, 84, 200],
  holding: [88, 118, 44, 128],
  reading: [86, 120, 40, 104],
  showing: [94, 112, 122, 52],
  raised: [122, 34, 134, -48],
  open: [92, 114, 152, 112],
  aside: [90, 112, 128, 170],
  tucked: [96, 104, 62, 150],
  heart: [84, 116, 4, 70],
  cheek: [70, 78, 60, -28],
  forehead: [122, 6, 58, -112],
} as const;

export type ArmPose = keyof typeof ARMS;

export function arms(left: ArmPose, right: ArmPose = left): Partial<Pose> {
  const [leftElbowX, leftElbowY, leftHandX, leftHandY] = ARMS[left];
  const [rightElbowX, rightElbowY, rightHandX, rightHandY] = ARMS[right];
  return { leftElbowX, leftElbowY, leftHandX, leftHandY, rightElbowX, rightElbowY, rightHandX, rightHandY };
}

/** Turns the head and the eyes together. */
export function facing(x: number, y: number = 0): Partial<Pose> {
  return { turn: x * 0.8, nod: y * 0.8, gazeX: x, gazeY: y };
}

const USUAL_MOVE_SECONDS = 0.45;

export function poseAt(beats: Beat[], time: number): Pose {
  const pose = { ...REST };
  for (const beat of beats.filter(({ at }) => at <= time)) {
    const progress = beat.at === 0 ? 1 : Math.min(1, (time - beat.at) / (beat.over ?? USUAL_MOVE_SECONDS));
    const eased = (1 - Math.cos(Math.PI * progress)) / 2;
    for (const key of Object.keys(REST) as (keyof Pose)[]) {
      pose[key] += ((beat[key] ?? pose[key]) - pose[key]) * eased;
    }
  }
  return pose;
}

export function handlingAt(beats: Beat[], time: number): Handling {
  return beats.findLast((beat) => beat.handling && beat.at <= time)?.handling ?? {};
}
