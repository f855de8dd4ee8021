import { z } from "zod";
import { textSchema } from "@/lib/protocols/text-schema";

const MAX_CONSENT_LENGTH = 50_000;

function markdownSchema(maxLength: number): z.ZodString {
  return textSchema(maxLength).overwrite((text) => text.replace(/\r\n?/g, "\n"));
}

const termsSchema = z.strictObject({
  name: textSchema(100).describe("For leads. Participants do not see it."),
  consent: markdownSchema(MAX_CONSENT_LENGTH).describe("Markdown. A change makes the next version."),
  itemsEach: z.int().min(1).max(100).describe("How many items each observer rates."),
  prompt: markdownSchema(10_000).nullable().describe("Markdown, for authors. Null is the protocol's own."),
  minWords: z.int().min(1).max(1000),
  holdsTexts: z.boolean().describe("Whether an author's text waits for a lead to open it to observers."),
  cap: z.int().min(1).max(1_000_000).nullable().describe("The most participants."),
  needsProlificId: z.boolean(),
  completionCode: textSchema(100).nullable().describe("Null gives each participant a code of their own."),
  returnUrl: textSchema(2000)
    .refine((url) => /^https?:\/\//i.test(url) && URL.canParse(url), "Give a whole address, with https://.")
    .nullable(),
  asksDemographics: z.boolean(),
  asksBigFive: z.boolean(),
  modelId: textSchema(100).nullable().describe("The model that asks authors follow-up questions."),
});

export type LinkTerms = z.infer<typeof termsSchema>;

export const newLinkSchema = termsSchema.partial().extend({
  role: z.enum(["author", "observer"]),
  name: termsSchema.shape.name,
  consent: termsSchema.shape.consent,
});

export const linkChangeSchema = termsSchema.extend({ state: z.enum(["open", "paused", "closed"]) }).partial();

export type NewLink = z.infer<typeof newLinkSchema>;
export type LinkChange = z.infer<typeof linkChangeSchema>;
