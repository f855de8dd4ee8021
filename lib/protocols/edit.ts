import { z } from "zod";
import { conductSchema } from "./care/conduct-schema";
import type { FieldValue } from "./field";
import { personSchema, textSchema } from "./text-schema";
import type { Verdict } from "./verdict";

const MAX_SECONDS = 100 * 3600;
const MAX_ACTIVE_MS = 3600 * 1000;

const reasonSchema = textSchema(2000);
const secondsSchema = z.number().min(-MAX_SECONDS).max(MAX_SECONDS);
const atField = { episodeId: z.uuid(), field: textSchema(100) };

/** The field's own schema is applied once the field is known. */
export const fieldValueSchema: z.ZodType<FieldValue> = z.union([
  z.string(),
  z.array(z.string()),
  z.strictObject({
    start: z.number(),
    end: z.number(),
    kind: z.string().optional(),
    speaker: z.string().optional(),
    text: z.string().optional(),
  }),
  z.strictObject({ person: z.string().optional(), text: z.string().optional() }),
]);

const verdictSchema: z.ZodType<Verdict> = z.union([
  z.object({ kind: z.literal("accepted") }),
  z.object({ kind: z.literal("rejected") }),
  z.object({ kind: z.enum(["corrected", "added"]), value: fieldValueSchema }),
]);

const stretchSchema = z
  .object({ start: secondsSchema, end: secondsSchema })
  .refine(({ start, end }) => start <= end, "It ends before it starts.");

const changeSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("verdict"),
    ...atField,
    verdict: verdictSchema.nullable().describe("Null takes the verdict back."),
    basedOn: z.uuid().nullable().describe("The field's version as it was seen; null where it had none."),
    together: z.literal(true).optional().describe("Accepted with the rest of its component, by one key."),
  }),
  z.object({
    type: z.literal("evidence"),
    ...atField,
    evidence: stretchSchema.safeExtend({ text: textSchema().optional() }),
    cited: z.boolean().describe("False takes it away."),
  }),
  z.object({ type: z.literal("addEpisode"), episodeId: z.uuid() }),
  z.object({ type: z.literal("rejectEpisode"), episodeId: z.uuid(), reason: reasonSchema.nullable() }),
  z.object({ type: z.literal("addPerson"), label: personSchema, id: personSchema.optional() }),
  z.object({ type: z.literal("renamePerson"), id: personSchema, label: personSchema }),
  z.object({ type: z.literal("mergePerson"), id: personSchema, into: personSchema.nullable() }),
  z.object({
    type: z.literal("fixLine"),
    trackId: z.uuid(),
    line: z.int().min(0),
    cue: stretchSchema
      .safeExtend({ text: textSchema(), speaker: personSchema.optional() })
      .nullable()
      .describe("With its times before any shift. Null brings the original back."),
  }),
  z.object({
    type: z.literal("shiftTrack"),
    trackId: z.uuid(),
    offset: secondsSchema.describe("From the original."),
  }),
  z.object({ type: z.literal("unsuitable"), reason: reasonSchema.nullable() }),
  z.object({
    type: z.literal("activity"),
    episodeId: z.uuid(),
    activeMs: z.int().min(0).max(MAX_ACTIVE_MS).describe("Since the last report."),
    anchorPlayed: z.boolean(),
    conduct: conductSchema.optional().describe("How a study's form was filled in, since the last report."),
  }),
  z.object({ type: z.literal("skip"), reason: reasonSchema }),
  z.object({
    type: z.literal("submit"),
    basedOn: z
      .array(z.uuid())
      .describe("Every field's version as it was seen. Where one differs, it is refused."),
  }),
]);

export const editSchema = z.object({
  id: z.uuid().describe("Made by the sender. An edit sent again gets its first outcome again."),
  change: changeSchema,
});

export type Edit = z.infer<typeof editSchema>;
export type Change = Edit["change"];
export type ChangeOf<Type extends Change["type"]> = Extract<Change, { type: Type }>;

export type Outcome =
  /** `overtaken`: a submission that is kept, but verifies nothing, because someone else's came first. */
  | { status: "applied"; overtaken?: true }
  /** The field was changed elsewhere first, and keeps that verdict. */
  | { status: "conflict"; verdict: Verdict | null; version: string }
  | { status: "refused"; message: string };
