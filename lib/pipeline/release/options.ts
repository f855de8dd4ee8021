import { z } from "zod";
import { textSchema } from "@/lib/protocols/text-schema";

const shareSchema = z.number("A share is a number.").min(0, "A share cannot be negative.").max(100);

const splitOptionsSchema = z.object({
  seed: z.int("The seed is a whole number.").default(1),
  shares: z
    .object({ train: shareSchema, validation: shareSchema, test: shareSchema })
    .refine(
      ({ train, validation, test }) => Math.abs(train + validation + test - 100) < 1e-6,
      "The three shares have to add up to 100.",
    )
    .default({ train: 80, validation: 10, test: 10 })
    .describe("Percentages of the clips."),
  ignoreGiven: z.boolean().default(false).describe("Disregard `split` in the clips' metadata."),
  keepFrom: textSchema(100).optional().describe("The id of a release whose clips stay in their splits."),
});

export type SplitOptions = z.infer<typeof splitOptionsSchema>;

export const releasePreviewSchema = z.object({ splits: splitOptionsSchema.optional() });

export const newReleaseSchema = releasePreviewSchema.extend({
  name: textSchema(60).regex(/^\P{Cc}*$/u, "A name is one line of text."),
  licence: textSchema(100)
    .regex(/^\P{Cc}*$/u, "A licence is named in one line.")
    .optional()
    .describe("A Hugging Face identifier such as cc-by-4.0, or the name of another licence."),
  videos: z.boolean().default(false),
  profiles: z.boolean().optional().describe("In a study: include what raters said of themselves."),
});

export type NewRelease = z.infer<typeof newReleaseSchema>;
