import { z } from "zod";
import type { FieldValue, Person } from "./field";
import { personSchema, textSchema } from "./value";
import type { Annotation, Verdict } from "./verdict";

/** Everything that one person has said about one item. */
export interface Answers {
  annotations: readonly Annotation[];
  /** The drafted roster, then the people that this person added. */
  roster: readonly Person[];
  unsuitable: string | null;
}

const reasonSchema = textSchema(2000);

/** The field's own schema is applied once the field is known. */
const fieldValueSchema: z.ZodType<FieldValue> = z.union([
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

const changeSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("verdict"),
    episodeId: z.uuid(),
    field: textSchema(100),
    verdict: verdictSchema.nullable().describe("Null takes the verdict back."),
    basedOn: z.uuid().nullable().describe("The field's version as it was seen; null where it had none."),
  }),
  z.object({ type: z.literal("addEpisode"), episodeId: z.uuid() }),
  z.object({ type: z.literal("rejectEpisode"), episodeId: z.uuid(), reason: reasonSchema.nullable() }),
  z.object({ type: z.literal("addPerson"), label: personSchema }),
  z.object({ type: z.literal("unsuitable"), reason: reasonSchema.nullable() }),
]);

export const editSchema = z.object({
  id: z.uuid().describe("Made by the sender. An edit sent again gets its first outcome again."),
  change: changeSchema,
});

export type Edit = z.infer<typeof editSchema>;
export type Change = Edit["change"];
export type VerdictChange = Extract<Change, { type: "verdict" }>;

export type Outcome =
  | { status: "applied" }
  /** The field was changed elsewhere first, and keeps that verdict. */
  | { status: "conflict"; verdict: Verdict | null; version: string }
  | { status: "refused"; message: string };

export function withPerson(roster: readonly Person[], label: string): readonly Person[] {
  return roster.some((person) => person.id === label) ? roster : [...roster, { id: label, label }];
}

function changeAnnotation(
  answers: Answers,
  id: string,
  change: (annotation: Annotation) => Annotation,
): Answers {
  return {
    ...answers,
    annotations: answers.annotations.map((each) => (each.id === id ? change(each) : each)),
  };
}

/** What an applied edit does. The browser shows edits through this before the server has seen them. */
export function applyEdit(answers: Answers, { id, change }: Edit): Answers {
  switch (change.type) {
    case "verdict":
      return changeAnnotation(answers, change.episodeId, (annotation) => ({
        ...annotation,
        verdicts: { ...annotation.verdicts, [change.field]: change.verdict ?? undefined },
        versions: { ...annotation.versions, [change.field]: id },
      }));
    case "addEpisode": {
      if (answers.annotations.some((annotation) => annotation.id === change.episodeId)) return answers;
      const added = {
        id: change.episodeId,
        key: "",
        draft: null,
        verdicts: {},
        versions: {},
        rejection: null,
      };
      return { ...answers, annotations: [...answers.annotations, added] };
    }
    case "rejectEpisode":
      return changeAnnotation(answers, change.episodeId, (annotation) => ({
        ...annotation,
        rejection: change.reason,
      }));
    case "addPerson":
      return { ...answers, roster: withPerson(answers.roster, change.label) };
    case "unsuitable":
      return { ...answers, unsuitable: change.reason };
  }
}
