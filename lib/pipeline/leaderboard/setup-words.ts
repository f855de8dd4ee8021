import { counted } from "@/lib/formats/count";
import type { EvaluationView } from "../evaluation/results";
import type { Evidence } from "../evaluation/settings";

export const EVIDENCE_NAMES: Readonly<Record<Evidence, string>> = {
  question: "question only",
  subtitles: "subtitles",
  frames: "frames",
  both: "frames and subtitles",
  video: "video with sound",
};

const METHOD_NAMES: Readonly<Record<EvaluationView["method"], string>> = {
  direct: "direct",
  tracer: "TRACER",
  uploaded: "uploaded answers",
  people: "people",
};

/** All that shapes its answers but the model and the evidence. */
export function methodOf({ method, settings: { observer, effort, enforceShape } }: EvaluationView): string[] {
  const parts = [
    METHOD_NAMES[method],
    observer && `observed by ${observer.name}`,
    effort && `${effort} effort`,
    enforceShape && "shape enforced",
  ];
  return parts.filter((part) => typeof part === "string");
}

/** `direct, 8 frames and subtitles`. */
export function setupOf(evaluation: EvaluationView | null): string {
  if (!evaluation) return "each task's commonest labels, and no text";
  const { evidence, frames } = evaluation.settings;
  const shown =
    evidence && EVIDENCE_NAMES[evidence].replace("frames", frames ? counted(frames, "frame") : "$&");
  return [...methodOf(evaluation), ...(shown ? [shown] : [])].join(", ");
}
