import type { Cue } from "@/lib/formats/cue";
import { db } from "@/lib/platform/database/client";
import type { Media, Model } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import { ExpectedError } from "@/lib/platform/errors";
import type { Ask } from "@/lib/platform/models/ask";
import type { Reply } from "@/lib/platform/models/outcome";
import type { ModelRequest, Part } from "@/lib/platform/models/request";
import type { Protocol, ProtocolSettings } from "@/lib/protocols/protocol";
import type { AskedLine } from "@/lib/protocols/tracing";
import type { Estimate } from "../runs/estimate";
import type { StepAtWork } from "../runs/step";
import type { QaLine } from "./benchmarks";
import type { Evidence, KeptCall, ModelSettings } from "./settings";

/** All that a model under test can be told of a clip. It has no place for an answer, a draft or a correction. */
export interface ShownClip {
  /** Null where there is none, or where the evidence setting gives no picture. */
  video: (Media & { duration: number }) | null;
  duration: number | null;
  /** Empty where the evidence setting withholds them. */
  cues: readonly Cue[];
  questions: readonly AskedLine[];
}

export interface GivenAnswer {
  text: string;
  note?: string;
  calls?: KeptCall[];
}

export interface AnswerSetup {
  protocol: Protocol;
  language: ProtocolSettings;
  settings: ModelSettings;
  model: Model;
  /** The model itself, where no other was chosen. */
  observer: Model;
}

/** A clip's questions that are still open, each with the length in tokens that its answer may have. */
export interface ClipToAsk {
  clip: ShownClip;
  open: { question: AskedLine; answerTokens: number }[];
}

/** One way of having a model answer. */
export interface Answerer {
  promptVersion(protocol: Protocol): string;
  estimate(setup: AnswerSetup, clips: readonly ClipToAsk[]): Estimate;
  /** Does what a clip's questions share, such as decoding its frames. */
  open(
    setup: AnswerSetup & { askOf: (model: Model) => Ask },
    clip: ShownClip,
    step: StepAtWork,
  ): Promise<(question: AskedLine) => Promise<GivenAnswer>>;
}

export function hasFrames(evidence: Evidence): boolean {
  return evidence === "frames" || evidence === "both";
}

export function hasPicture(evidence: Evidence): boolean {
  return hasFrames(evidence) || evidence === "video";
}

export function hasSubtitles(evidence: Evidence): boolean {
  return evidence !== "question" && evidence !== "frames";
}

/** Each key is picked by name, so that neither the reference nor anything else in a line comes along. */
export function questionOf({ task, question, known, answer_template, start, end }: QaLine): AskedLine {
  const isTimed = typeof start === "number" && typeof end === "number";
  return { task, question, known, answer_template, ...(isTimed && { start, end }) };
}

/** The clips that these lines are about, by their keys. */
export async function shownClips(
  benchmarkId: string,
  lines: readonly QaLine[],
  evidence: Evidence,
): Promise<Map<string, ShownClip>> {
  const questions = new Map<string, AskedLine[]>();
  for (const line of lines) questions.set(line.clip, [...(questions.get(line.clip) ?? []), questionOf(line)]);
  const rows = await db().benchmarkClip.findMany({
    where: { benchmarkId, key: { in: [...questions.keys()] } },
  });
  const hashes = rows.flatMap(({ videoHash }) => videoHash ?? []);
  const found = await db().media.findMany({ where: { hash: { in: hashes } } });
  const videos = new Map(found.map((media) => [media.hash, media]));
  return new Map(
    rows.map(({ key, videoHash, cues }): [string, ShownClip] => {
      const media = videos.get(videoHash ?? "");
      const duration = media?.duration ?? null;
      return [
        key,
        {
          video: media && duration && hasPicture(evidence) ? { ...media, duration } : null,
          duration,
          cues: hasSubtitles(evidence) ? fromJson<Cue[]>(cues) : [],
          questions: questions.get(key) ?? [],
        },
      ];
    }),
  );
}

export function requireVideo({ video }: ShownClip): NonNullable<ShownClip["video"]> {
  if (video) return video;
  throw new ExpectedError("invalid", "The benchmark has no video for this clip.");
}

function shown(part: Part): string {
  if ("text" in part) return part.text;
  return "jpeg" in part ? "[image]" : "[video]";
}

export function keptCall({ system, parts }: ModelRequest, reply: Reply): KeptCall {
  return { system, prompt: parts.map(shown).join("\n"), reply: reply.text };
}
