import { extractFrames } from "@/lib/platform/media/frames";
import type { Reply } from "@/lib/platform/models/outcome";
import { faultOfEnding } from "@/lib/platform/models/read-reply";
import type { Part } from "@/lib/platform/models/request";
import { frameOf } from "@/lib/platform/models/tokens";
import { videoPartFor } from "../models/video-part";
import { estimateOf, type PlannedCall, textOf } from "../runs/estimate";
import { decoding, frameParts } from "../tracer/pictures";
import {
  type Answerer,
  type AnswerSetup,
  type ClipToAsk,
  hasFrames,
  hasPicture,
  keptCall,
  requireVideo,
  type ShownClip,
} from "./answerer";
import { DIRECT_PROMPT_VERSION, directRequest } from "./direct-request";
import type { KeptCall } from "./settings";

/** A frame and the sound, as Gemini documents it. */
const VIDEO_TOKENS_A_SECOND = 258 + 32;

async function pictureOf(
  { settings, model }: AnswerSetup,
  clip: ShownClip,
  signal: AbortSignal,
): Promise<{ picture: Part[]; note?: string }> {
  if (!hasPicture(settings.evidence)) return { picture: [] };
  const video = requireVideo(clip);
  if (settings.evidence === "video") {
    const { part, note } = await videoPartFor(model, video, signal);
    return { picture: [part], note };
  }
  const size = settings.frameSize;
  const count = settings.frames ?? model.frameCount;
  const frames = await extractFrames(
    { hash: video.hash },
    {
      duration: video.duration,
      count,
      size,
      signal,
    },
  );
  return { picture: frameParts(frames, size) };
}

function callsFor({ settings, model }: AnswerSetup, { clip, open }: ClipToAsk): PlannedCall[] {
  const count = settings.frames ?? model.frameCount;
  const frames =
    clip.video && hasFrames(settings.evidence)
      ? { ...frameOf(clip.video, settings.frameSize), count }
      : undefined;
  return open.map(({ question, answerTokens }) => ({
    text: textOf(directRequest(question, { picture: [], cues: clip.cues }, settings)),
    frames,
    outputTokens: answerTokens,
  }));
}

/** One call a question. The reply is the answer, whatever it holds: a model is not asked to put it right. */
export const direct: Answerer = {
  promptVersion: () => DIRECT_PROMPT_VERSION,

  estimate(setup, clips) {
    const calls = clips.flatMap((clip) => callsFor(setup, clip));
    const replies = "An answer counts as long as its reference.";
    const estimate = estimateOf(setup.model, { clips: clips.length, calls, replies });
    if (setup.settings.evidence !== "video") return estimate;
    const seconds = clips.reduce((sum, { clip, open }) => sum + (clip.duration ?? 0) * open.length, 0);
    return {
      ...estimate,
      inputTokens: estimate.inputTokens + Math.round(seconds * VIDEO_TOKENS_A_SECOND),
      method: [`A second of video counts as ${VIDEO_TOKENS_A_SECOND} tokens.`, ...estimate.method],
    };
  },

  async open(setup, clip, { signal, note }) {
    const { picture, note: onPicture } = await decoding(() => pictureOf(setup, clip, signal));
    const ask = setup.askOf(setup.model);
    return async (question) => {
      const calls: KeptCall[] = [];
      const { value: reply, warning } = await ask<Reply>({
        request: directRequest(question, { picture, cues: clip.cues }, setup.settings),
        take: (said) => said,
        heard: (sent, said) => calls.push(keptCall(sent, said)),
        signal,
        note,
      });
      const onEnding = reply.finish === "complete" ? undefined : faultOfEnding(reply);
      const notes = [onEnding, warning, onPicture].filter(Boolean);
      return { text: reply.text, note: notes.join(" ") || undefined, calls };
    };
  },
};
