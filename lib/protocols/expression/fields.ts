import { capitalized } from "@/lib/formats/count";
import type { Field, FieldGroup, Form, Option } from "../field";
import { CARRIERS, type Channel, CHANNEL_NAMES, PERCEIVED_INTENSITIES } from "./vocabulary";

export const MATCH = "emotion_match";
export const CARRIER = "primary_emotion_carrier";
export const INTENSITY = "perceived_intensity";

export const YES = "1";
export const NO = "0";

const YES_OR_NO: readonly Option[] = [
  { id: YES, label: "Yes" },
  { id: NO, label: "No" },
];

export const CARRIER_OPTIONS: readonly Option[] = CARRIERS.map((id) => ({ id, label: capitalized(id) }));

export const INTENSITY_OPTIONS: readonly Option[] = PERCEIVED_INTENSITIES.map((id) => ({
  id,
  label: id === "not_match" ? "No match" : capitalized(id),
}));

export const CHANNEL_QUESTIONS: Readonly<Record<Channel, string>> = {
  C1: "Does a face show the emotion, in its eyes, brows, mouth or gaze?",
  C2: "Do posture, gestures or the way that someone moves show the emotion?",
  V1: "Do the brightness, direction or contrast of the light support the emotion?",
  V2: "Do the hues, their warmth or their saturation support the emotion?",
  V3: "Do the framing, the angle or the placing of things in the picture support the emotion?",
  V4: "Does the motion of the camera, or of things in the picture, support the emotion?",
  A1: "Do voices, music or noises support the emotion? A silent video gets No.",
  X1: "Do the place and the things in it support the emotion?",
  X2: "Does something happen that would cause the emotion, or does someone react with it to what happens?",
  T1: "Does the order or pace of what happens build the emotion, hold it or reveal it?",
};

const EMOTION_FIELDS: readonly Field[] = [
  {
    key: MATCH,
    kind: "choice",
    label: "Match",
    help: "Is this the emotion that the video as a whole conveys? A neighbouring emotion, or none, gets No.",
    options: YES_OR_NO,
  },
  {
    key: CARRIER,
    kind: "choice",
    label: "Main carrier",
    help: "What does the most to convey the emotion?",
    options: CARRIER_OPTIONS,
  },
  {
    key: INTENSITY,
    kind: "choice",
    label: "Intensity",
    help: "Weak is noticeable but restrained. Strong is pronounced, and dominates the video.",
    options: INTENSITY_OPTIONS,
    ordered: true,
  },
];

function channelGroup(caption: string, channels: readonly Channel[]): FieldGroup {
  const fields = channels.map((key): Field => ({
    key,
    kind: "choice",
    label: CHANNEL_NAMES[key],
    help: CHANNEL_QUESTIONS[key],
    options: YES_OR_NO,
  }));
  return { caption, fields };
}

export const FORM: Form = [
  { key: "emotion", title: "Emotion", groups: [{ fields: EMOTION_FIELDS }] },
  {
    key: "channels",
    title: "Channels",
    groups: [
      channelGroup("Character", ["C1", "C2"]),
      channelGroup("Picture and sound", ["V1", "V2", "V3", "V4", "A1"]),
      channelGroup("Context and time", ["X1", "X2", "T1"]),
    ],
  },
];
