import { z } from "zod";
import type { Effort } from "@/lib/platform/models/effort";

/** What goes with a question. `video` is the clip with its sound, and its subtitles. */
export const evidenceSchema = z.enum(["question", "subtitles", "frames", "both", "video"]);
export type Evidence = z.infer<typeof evidenceSchema>;

/** A model as it was when it was chosen. */
export interface ChosenModel {
  id: string;
  name: string;
  /** What its provider calls it. */
  modelId: string;
  temperature?: number;
}

/** Of an evaluation that a model answers here. */
export interface ModelSettings {
  model: ChosenModel;
  /** The model that watches the clip for TRACER, where that is another. */
  observer?: ChosenModel;
  evidence: Evidence;
  /** Null for TRACER's own rate, one a second. */
  frames: number | null;
  frameSize: number;
  effort?: Effort;
  observerEffort?: Effort;
  /** Whether the provider was made to keep to the answer's shape, which hides failures to follow it. */
  enforceShape: boolean;
  promptVersion: string;
}

export type EvaluationSettings = Partial<ModelSettings> & {
  /** Of uploaded answers. */
  fileName?: string;
  fileHash?: string;
};

export interface Judge {
  /** The model's name, or the file's. */
  name: string;
  /** Null for a file. */
  model: ChosenModel | null;
  promptVersion: string | null;
  fileHash?: string;
}

/** One call as it was sent and answered. Pictures and video stand in the prompt as `[image]` and `[video]`. */
export interface KeptCall {
  system: string;
  prompt: string;
  reply: string;
}
