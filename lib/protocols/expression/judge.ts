import type { InquiryAnswers, InquiryKind, InquiryQuestion, InquiryResult, InquirySubject } from "../inquiry";
import { NO } from "./fields";
import type { JudgeRating } from "./judge-files";
import {
  CHANNELS_REPLY,
  CHANNELS_SYSTEM,
  EMOTION_REPLY,
  EMOTION_SYSTEM,
  PROMPT_VERSION,
  SYSTEM_PROMPT_FILES,
  userMessage,
} from "./judge-prompts";
import { CHANNELS_SCHEMA, EMOTION_SCHEMA, readChannelsReply, readEmotionReply } from "./judge-replies";
import { briefOf } from "./protocol";
import type { Rating } from "./rating";
import { SOUND } from "./vocabulary";

/** A track with this share of silence, or more, supports no emotion. */
const SILENT_SHARE = 0.98;
const AS_THE_BENCHMARK = { temperature: 0, video: { fps: 8 } };

/** Neither call depends on the other's answer, and the item lends them nothing but its brief. */
function questions({ item, materials }: InquirySubject): InquiryQuestion[] {
  const brief = briefOf(item.metadata);
  if (!item.video || brief.length === 0) return [];
  const { duration } = item.video;
  return [
    {
      ...AS_THE_BENCHMARK,
      key: "emotion",
      system: materials[SYSTEM_PROMPT_FILES[0]] ?? EMOTION_SYSTEM,
      user: userMessage(brief, EMOTION_REPLY),
      schema: EMOTION_SCHEMA,
      read: (reply) => readEmotionReply(reply, duration),
    },
    {
      ...AS_THE_BENCHMARK,
      key: "channels",
      system: materials[SYSTEM_PROMPT_FILES[1]] ?? CHANNELS_SYSTEM,
      user: userMessage(brief, CHANNELS_REPLY),
      schema: CHANNELS_SCHEMA,
      read: (reply) => readChannelsReply(reply, duration),
    },
    { key: "silence", measure: "silence" },
  ];
}

export const judge: InquiryKind = {
  key: "judge",
  name: "Model judge",
  about: "Rates each video in two independent calls, told only the target emotion's name and definition.",
  promptVersion: PROMPT_VERSION,
  materials: SYSTEM_PROMPT_FILES,
  needs: "videos that play",
  quotesNoRecord: true,
  questions,
};

function ratingOf(item: string, answers: InquiryAnswers, withoutSound: boolean): JudgeRating | undefined {
  const { silence } = answers;
  // These are the values that the replies' readers made.
  const { emotion, channels } = answers as Partial<Record<"emotion" | "channels", Rating>>;
  if (!emotion || !channels || silence === undefined) return undefined;
  const values = { ...emotion.values, ...channels.values };
  const evidence = { ...emotion.evidence, ...channels.evidence };
  const extras = { silent_share: silence };
  const { [SOUND]: soundValue, ...seen } = values;
  const { [SOUND]: soundEvidence, ...seenEvidence } = evidence;
  // What a model says of sound that it was not given is no rating.
  if (withoutSound)
    return { item, values: seen, evidence: seenEvidence, extras: { ...extras, frames_only: true } };
  if (typeof silence === "number" && silence < SILENT_SHARE) return { item, values, evidence, extras };
  return { item, values: { ...seen, [SOUND]: NO }, evidence: seenEvidence, extras };
}

/** Of the videos on which both calls and the measure of silence are in. */
export function judgedRatings({ answers, withoutSound = false }: InquiryResult): JudgeRating[] {
  return Object.entries(answers).flatMap(([item, given = {}]) => ratingOf(item, given, withoutSound) ?? []);
}
