import { isExpectedError } from "@/lib/platform/errors";
import { CallFailed } from "@/lib/platform/models/back-off";
import { exchangeOf } from "@/lib/protocols/exchanges";
import { DEFAULT_SETTINGS } from "@/lib/protocols/protocol";
import { answererFor } from "../tracer/answer";
import { estimateTracerAnswers, type MeasuredClip } from "../tracer/estimate";
import { observerAndReasoner, type TracerSetup } from "../tracer/tracer";
import { type Answerer, type AnswerSetup, hasPicture, requireVideo, type ShownClip } from "./answerer";
import type { ModelSettings } from "./settings";

/** With the built-in prompts: a project's own were tuned on its answers, and would not compare with others'. */
function tracerSetupOf({ protocol, language, settings, model, observer }: AnswerSetup): TracerSetup {
  return {
    tracing: exchangeOf(protocol).tracing(language, {}),
    stages: observerAndReasoner(
      { model: { ...observer, frameSize: settings.frameSize }, effort: settings.observerEffort },
      { model, effort: settings.effort },
    ),
  };
}

function tracedClip({ video, duration, cues, questions }: ShownClip, settings: ModelSettings): MeasuredClip {
  const lastMoment = Math.max(1, ...[...cues, ...questions].map(({ end }) => end ?? 0));
  const isWhole = settings.evidence === "video";
  return {
    duration: duration ?? lastMoment,
    cues,
    file: video && !isWhole ? { hash: video.hash } : undefined,
    video: video && isWhole ? video : undefined,
    frameCount: settings.frames ?? undefined,
    width: video?.width ?? null,
    height: video?.height ?? null,
  };
}

export const throughTracer: Answerer = {
  promptVersion: (protocol) => exchangeOf(protocol).tracing(DEFAULT_SETTINGS, {}).promptVersion,

  estimate(setup, clips) {
    const asked = clips.map(({ clip, open }) => ({
      clip: tracedClip(clip, setup.settings),
      lines: open.map(({ question }) => question),
    }));
    return estimateTracerAnswers(tracerSetupOf(setup), asked);
  },

  open(setup, clip, step) {
    if (hasPicture(setup.settings.evidence)) requireVideo(clip);
    const tracer = { ...tracerSetupOf(setup), askOf: setup.askOf };
    const trace = answererFor(tracer, tracedClip(clip, setup.settings), clip.questions, step);
    return Promise.resolve(async (question) => {
      const { answer, faults, warnings, calls } = await trace(question).catch((error: unknown) => {
        // A question that TRACER cannot take up keeps no other on its clip from being asked.
        throw isExpectedError(error) && error.code === "invalid"
          ? new CallFailed(error.message, false)
          : error;
      });
      const note = [...faults, ...warnings].join(" ") || undefined;
      return { text: answer ? JSON.stringify(answer) : "", note, calls };
    });
  },
};
