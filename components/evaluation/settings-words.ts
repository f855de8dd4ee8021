import { counted } from "@/lib/formats/count";
import type { EvaluationStatus } from "@/lib/pipeline/evaluation/evaluations";
import type { Evidence } from "@/lib/pipeline/evaluation/settings";

export const EVIDENCE_WORDS: Readonly<Record<Evidence, string>> = {
  both: "Frames and subtitles",
  frames: "Frames only",
  subtitles: "Subtitles only",
  question: "The question only",
  video: "Video with sound, and subtitles",
};

/** A few words for each setting. */
export function describeSettings({ method, settings, sample }: EvaluationStatus): string[] {
  const { model, observer, evidence, frames, frameSize, effort, observerEffort, enforceShape } = settings;
  const parts = [
    method === "uploaded" && `Answers from ${settings.fileName ?? "a file"}`,
    method === "people" && "Answered by people",
    model && `${model.name} (${model.modelId}), ${method === "tracer" ? "through TRACER" : "asked directly"}`,
    observer && `observed by ${observer.name}`,
    evidence && EVIDENCE_WORDS[evidence].toLowerCase(),
    frameSize && `${frames ? counted(frames, "frame") : "a frame a second"} of ${frameSize} px`,
    effort && `${effort} effort`,
    observerEffort && `observing with ${observerEffort} effort`,
    model?.temperature !== undefined && `temperature ${model.temperature}`,
    enforceShape && "shape enforced",
    settings.promptVersion && `prompt ${settings.promptVersion}`,
    sample && `a sample of ${counted(sample.length, "question")}`,
  ];
  return parts.filter((part) => typeof part === "string");
}
