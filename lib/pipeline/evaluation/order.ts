import { z } from "zod";
import { effortSchema } from "@/lib/platform/models/effort";
import { wholeNumber } from "@/lib/platform/models/limits";
import { textSchema } from "@/lib/protocols/text-schema";
import { SPLITS } from "../release/manifest";
import { modelOrderSchema } from "../runs/model-run";
import { evidenceSchema } from "./settings";

export const evaluationNameSchema = textSchema(100);

/** A benchmark by its id, or as a release or one split of it. */
export const benchmarkChoiceSchema = z.object({
  benchmarkId: textSchema(100).optional(),
  releaseId: textSchema(100).optional().describe("In place of benchmarkId."),
  split: z.enum(SPLITS).optional(),
});

export type BenchmarkChoice = z.infer<typeof benchmarkChoiceSchema>;

/** What may differ from one run of an evaluation to the next. */
export const runOrderSchema = z.object({
  limit: modelOrderSchema.shape.limit,
  failed: z.boolean().optional().describe("Takes only the clips that failed in its last run."),
  concurrency: wholeNumber(1, 64).optional().describe("Lowers each model's own limit on calls in flight."),
  judgeId: textSchema(100).optional().describe("The model that rates the texts. Default: the judge so far."),
  replaceRatings: z
    .boolean()
    .optional()
    .describe("Allows another judge, whose ratings replace those so far."),
});

export type RunOrder = z.infer<typeof runOrderSchema>;

export const evaluationOrderSchema = z.object({
  ...benchmarkChoiceSchema.shape,
  modelId: modelOrderSchema.shape.modelId,
  name: evaluationNameSchema.optional(),
  method: z.enum(["direct", "tracer"]).default("direct"),
  evidence: evidenceSchema.default("both"),
  frames: wholeNumber(1, 3600).optional().describe("Default: the model's own, or one a second for TRACER."),
  effort: effortSchema.optional(),
  enforceShape: z.boolean().default(false).describe("Makes the provider keep to the answer's shape."),
  observerId: textSchema(100).optional().describe("The model that watches the clip for TRACER."),
  observerEffort: effortSchema.optional(),
  ...runOrderSchema.shape,
});

export type EvaluationOrder = z.infer<typeof evaluationOrderSchema>;

export const evaluationChangeSchema = z.object({
  name: evaluationNameSchema.optional(),
  isRemoved: z.boolean().optional().describe("Takes it off the leaderboard, or puts it back."),
});

export type EvaluationChange = z.infer<typeof evaluationChangeSchema>;
