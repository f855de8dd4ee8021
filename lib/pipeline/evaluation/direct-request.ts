import type { JSONSchema7 } from "ai";
import type { Cue } from "@/lib/formats/cue";
import type { ModelRequest, Part } from "@/lib/platform/models/request";
import type { Json } from "@/lib/protocols/protocol";
import type { AskedLine } from "@/lib/protocols/tracing";
import { hasSubtitles } from "./answerer";
import type { Evidence, ModelSettings } from "./settings";

/** Stored with every evaluation. Any change to the words below needs a new one. */
export const DIRECT_PROMPT_VERSION = "direct-1";

const GIVEN: Readonly<Record<Evidence, string>> = {
  question: "You are given the question alone, and nothing of the clip. Give your best answer all the same.",
  subtitles: "You are given the clip's timed subtitles, but no picture and no sound.",
  frames: "You are given frames of the clip, each after its time, but no subtitles and no sound.",
  both: "You are given frames of the clip, each after its time, and its timed subtitles, but no sound.",
  video: "You are given the clip with its sound, and its timed subtitles.",
};

function describeCue({ start, end, speaker, text }: Cue): string {
  const words = `${speaker ? `${speaker}: ` : ""}${text}`.replace(/\s+/g, " ");
  return `[${start.toFixed(1)}–${end.toFixed(1)} s] ${words}`;
}

/** Every key required, and nothing but strings at the ends, which is what all providers accept. */
function schemaOf(template: Json): JSONSchema7 {
  if (Array.isArray(template)) return { type: "array", items: { type: "string" } };
  if (template === null || typeof template !== "object") return { type: "string" };
  const properties = Object.fromEntries(Object.entries(template).map(([key, part]) => [key, schemaOf(part)]));
  return { type: "object", properties, required: Object.keys(template), additionalProperties: false };
}

/** The picture, the subtitles and then the question as it was released. The clip comes first, for providers' caches. */
export function directRequest(
  { question, answer_template }: AskedLine,
  { picture, cues }: { picture: readonly Part[]; cues: readonly Cue[] },
  { evidence, effort, enforceShape }: Pick<ModelSettings, "evidence" | "effort" | "enforceShape">,
): ModelRequest {
  const subtitles = `Subtitles:\n${cues.map(describeCue).join("\n") || "(none)"}`;
  return {
    system: `You answer a question about a video clip. ${GIVEN[evidence]} Reply with one JSON object, in the shape that the question shows.`,
    parts: [...picture, ...(hasSubtitles(evidence) ? [{ text: subtitles }] : []), { text: question }],
    schema: enforceShape ? schemaOf(answer_template) : undefined,
    effort,
  };
}
