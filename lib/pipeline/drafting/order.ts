import { z } from "zod";
import { effortSchema } from "@/lib/platform/models/effort";
import { DRAFTING_METHODS } from "@/lib/protocols/prompt-text";
import { TRACER_STAGES } from "@/lib/protocols/tracing";
import { textSchema } from "@/lib/protocols/text-schema";
import { modelOrderSchema } from "../runs/model-run";
import { promptTextSchema } from "./prompts";

const stageSchema = z.strictObject({ modelId: textSchema(100), effort: effortSchema }).partial();

export const draftingSchema = modelOrderSchema.extend({
  which: z
    .enum(["undrafted", "failed", "all", "compare"])
    .describe("`compare` adds a second pass to drafted clips, and offers one of the two at random."),
  itemIds: z.array(textSchema(100)).optional().describe("Only these, and of these only what `which` takes."),
  method: z.enum(DRAFTING_METHODS).optional().describe("`tracer` unless given."),
  effort: effortSchema.optional().describe("The model's own default unless given."),
  stages: z
    .partialRecord(z.enum(TRACER_STAGES), stageSchema)
    .optional()
    .describe("For TRACER's stages that are to have another model or effort."),
  sound: z.boolean().optional().describe("TRACER observes the video with its sound, in place of frames."),
  builtInPrompts: z.boolean().optional().describe("Leaves the project's own prompts aside."),
});

export type DraftingOrder = z.infer<typeof draftingSchema>;

/** A run's options. They hold the prompts' texts, so that a run that is resumed asks what it began to ask. */
export const draftOptionsSchema = draftingSchema
  .pick({ which: true, method: true, effort: true, stages: true, sound: true })
  .required({ method: true })
  .extend({ prompts: z.record(z.string(), promptTextSchema.optional()) });

export type DraftOptions = z.infer<typeof draftOptionsSchema>;
