import { formatTime } from "@/lib/formats/time";
import type { Span } from "../field";
import { languageName } from "../language";
import type { Task } from "./tasks";

/* Everything that a question says of its own accord. None of it names a label or depends on an answer. */

const INSTRUCTIONS: Readonly<Record<Task, string>> = {
  T1: "Watch the subject at the given time. Say what they really feel, and describe what can be observed in each listed channel.",
  T2: "The subject's real feeling at the given time is known. Compare it with what they let others see. Say whether they regulate its display and, if so, how and why. Give the cues that you rely on.",
  T3: "The subject's feeling at the given time is known. Explain what brought it about.",
  T4: "The subject's feeling at the given time is known, and so is how it shows. Say what effect it has on the recipient, in the given channel.",
  T5: "Reconstruct the subject's emotional episode around the anchor. Say what brought it about, what they feel and show, and what effect it has on each listed recipient.",
};

const LANGUAGE_INSTRUCTION = "Write free text in";

const PERSON_CAPTIONS = {
  subject: "Subject",
  object: "Directed at",
  recipient: "Recipient",
  mental_effect: "Mental effect on",
  affective_effect: "Affective effect on",
  physical_effect: "Physical effect on",
} as const;

const CAPTIONS = {
  ...PERSON_CAPTIONS,
  window: "Time",
  anchor: "Anchor",
  environment: "Setting",
  event: "Event",
  categories: "Feeling",
  channel: "Channel",
  channels: "Channels",
} as const;

export const CHANNEL_NAMES = {
  facial_expression: "facial expression",
  body_language: "body language",
  vocal_cues: "vocal cues",
  verbal_content: "verbal content",
  mental_effect: "mental (what the recipient comes to believe or want)",
  affective_effect: "affective (what the recipient comes to feel)",
  physical_effect: "physical (what the recipient does)",
} as const;

export const PLACEHOLDERS = {
  external_reality: "<the event that set the feeling off>",
  internal_driver: "<the belief, desire or intention that makes that event matter>",
  object: "<the person at whom the feeling is directed>",
  coarse_category: ["<one or more labels, the main one first>"],
  fine_description: "<the nuance or blend of the feeling>",
  polarity: "<one label>",
  intensity: "<one label>",
  facial_expression: "<what the face does>",
  body_language: "<what the body does>",
  vocal_cues: "<how the voice sounds>",
  verbal_content: "<what is said>",
  tactic_type: "<one label>",
  goal: "<why the display is regulated, if it is>",
  source_affect_state: "<one label: the category that is felt>",
  target_affect_state: "<one label: the category that is meant to be shown>",
  evidence: "<the cues that support this>",
  mental_effect: "<what the recipient comes to believe or want>",
  affective_effect: "<what the recipient comes to feel>",
  physical_effect: "<what the recipient does>",
};

/** Sentence by sentence, so that a rewording of one leaves the others recognisable. */
export const FIXED_PHRASES: readonly string[] = [
  ...Object.values(INSTRUCTIONS).flatMap((instruction) => instruction.split(". ")),
  LANGUAGE_INSTRUCTION,
  ...Object.values(CAPTIONS).map((caption) => `${caption}:`),
  ...Object.values(CHANNEL_NAMES),
];

/** In the order in which they are to be shown. An undefined one is left out. */
export type ContextLines = Partial<Record<keyof typeof CAPTIONS, string>>;

export function oneLine(text: string): string {
  return text
    .split(/[\n\r]/)
    .map((line) => line.trim())
    .filter(Boolean)
    .join(" ");
}

/** Whole seconds that hold all of the span. */
export function windowOf({ start, end }: Span): string {
  return `${formatTime(start)}–${formatTime(Math.ceil(end))}`;
}

export function writeWording(task: Task, context: ContextLines, answerLanguage: string): string {
  const inEnglish = /^en\b/i.test(answerLanguage);
  const language = inEnglish ? "" : ` ${LANGUAGE_INSTRUCTION} ${languageName(answerLanguage)}.`;
  const lines = (Object.keys(context) as (keyof ContextLines)[]).flatMap((key) => {
    const text = context[key];
    return text === undefined ? [] : [`${CAPTIONS[key]}: ${oneLine(text)}`];
  });
  return `${INSTRUCTIONS[task]}${language}\n\n${lines.join("\n")}`;
}

/** The people whom a wording from `writeWording` introduces. */
export function peopleInWording(wording: string): string[] {
  const starts = Object.values(PERSON_CAPTIONS).map((caption) => `${caption}: `);
  return wording
    .split("\n")
    .flatMap((line) =>
      starts.filter((start) => line.startsWith(start)).map((start) => line.slice(start.length)),
    );
}
